package mcpserver

import (
	"context"
	"crypto/rand"
	"fmt"
	"strings"

	"periscope/engine"
	"periscope/internal/record"
	"periscope/internal/session"
)

// againstPerson reports whether a person plays the assistant, and does not just watch.
func againstPerson(g *record.Game) bool { return g.Duel() && !g.Computer(engine.Player1) }

// linkFor returns the game's address on the web page. The model reads it, so it never holds a token. While the
// person's seat is vacant it holds the invite.
func linkFor(caller Caller, g *record.Game, seatToken string) string {
	link := caller.Page + "/#game=" + g.ID
	if g.Vacant() {
		link += "&invite=" + session.InviteFor(seatToken)
	}
	return link
}

// newBoardToken returns a token for a board in the chat: the invite, a dot and a random secret. The first such token
// to act takes the person's seat. Drawing a board does not take it, because some hosts load one and never show it.
func newBoardToken(seatToken string) string { return session.InviteFor(seatToken) + "." + rand.Text() }

// inviteIn returns the invite in a board's token, or "".
func inviteIn(boardToken string) string {
	invite, secret, _ := strings.Cut(boardToken, ".")
	if secret == "" {
		return ""
	}
	return invite
}

// opensGuestSeat reports whether a board's token holds the guest's seat, or may still take it.
func opensGuestSeat(g *record.Game, boardToken string) bool {
	if g.Vacant() {
		return record.DigestOf(inviteIn(boardToken)).Is(g.Invite)
	}
	return record.DigestOf(boardToken).Is(g.Guest)
}

// rememberedBoardToken returns the person's token if the caller's connection created the game, or "".
func (s *Server) rememberedBoardToken(caller Caller, g *record.Game) string {
	for _, known := range s.connections.get(caller.connection).series {
		if record.DigestOf(known.seatToken).Is(g.Creator) && opensGuestSeat(g, known.boardToken) {
			return known.boardToken
		}
	}
	return ""
}

// A venue is where the person plays. It decides whether the assistant waits for their move or ends its reply.
type venue string

const (
	// onPage is the web page, which cannot send a message to the chat.
	onPage venue = "page"
	// onNewBoard is a board in the chat, which the assistant shows again after each turn.
	onNewBoard venue = "board"
	// onSameBoard is a board in the chat that must not be shown again: either it has just been, or a new board
	// could not get the person's token.
	onSameBoard venue = "same-board"
)

// noteVenue records that the person acted on a board. A host's claim to support apps does not prove that they see one.
func (s *Server) noteVenue(ctx context.Context, g *record.Game, where venue) {
	// If this fails, the assistant is told to wait for the move, which works too.
	_, _ = s.config.Count(ctx, venueCounter(g, where), 1, s.config.TTL)
}

func (s *Server) venueOf(ctx context.Context, caller Caller, g *record.Game) venue {
	switch {
	case !caller.hasApps:
		return onPage
	case !againstPerson(g) || g.Vacant():
		return onNewBoard
	}
	for _, where := range []venue{onNewBoard, onSameBoard} {
		if moves, _ := s.config.Count(ctx, venueCounter(g, where), 0, s.config.TTL); moves > 0 {
			return where
		}
	}
	return onPage
}

// venueCounter names a counter that all replicas, and all games of a series, share.
func venueCounter(g *record.Game, where venue) string {
	return fmt.Sprintf("mcp-%s:%x", where, g.Creator)
}
