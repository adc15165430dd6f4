package session

import (
	"cmp"
	"context"

	"github.com/google/uuid"

	"periscope/engine"
	"periscope/internal/record"
)

// A Seat is a game, and who is looking at it.
type Seat struct {
	Game *record.Game
	// Player is Nobody for a spectator, and for the creator of a game in which Player 1 is a computer.
	Player  engine.Player
	Creator bool
	// HasKey is set if the request has the API key.
	HasKey bool
	Presence
}

// Credentials are a seat and its secrets, which are given out once.
type Credentials struct {
	Seat
	Token, Invite string
}

// Open loads a game for the holder of a token, or for a spectator without one.
func (s *Service) Open(ctx context.Context, id, token string) (Seat, error) {
	g, err := s.loadCurrent(ctx, id)
	if err != nil {
		return Seat{}, err
	}
	s.startWorker(g)
	if s.keepWaiting(ctx, g) {
		return s.Open(ctx, id, token)
	}
	seat, err := seatOf(g, token)
	if err == nil {
		s.noteRequest(ctx, seat)
	}
	return seat, err
}

// OpenToLeave is Open for a request to delete the game. It neither renews a wait nor seats a stranger.
func (s *Service) OpenToLeave(ctx context.Context, id, token string) (Seat, error) {
	g, err := s.loadCurrent(ctx, id)
	if err == nil && inLobby(g) {
		// A merge could otherwise seat the person just after they were told that they had left.
		if err = s.excludeMerges(ctx, g.ID); err == nil {
			g, err = s.loadCurrent(ctx, id)
		}
	}
	if err != nil {
		return Seat{}, err
	}
	seat, err := seatOf(g, token)
	// After a merge, the emptied game's creator is a guest. They may not know that yet, so treat them as a creator.
	if merged := uuid.MustParse(id).String() != g.ID; merged && seat.Player != engine.Nobody {
		seat.Creator = true
	}
	return seat, err
}

// loadCurrent loads the game that a client names, as it stands now.
func (s *Service) loadCurrent(ctx context.Context, id string) (*record.Game, error) {
	parsed, err := uuid.Parse(id)
	if err != nil {
		return nil, errNoGame
	}
	g, err := s.loadOrMerged(ctx, parsed.String())
	if err != nil {
		return nil, err
	}
	return s.catchUp(ctx, g)
}

// catchUp stores the events that the passing of time has made due.
func (s *Service) catchUp(ctx context.Context, g *record.Game) (*record.Game, error) {
	if g.Offering() != engine.Nobody {
		return s.lapseOffer(ctx, g), nil
	}
	return s.enforceClock(ctx, g)
}

func seatOf(g *record.Game, token string) (Seat, error) {
	switch digest := record.DigestOf(token); {
	case token == "":
		return Seat{Game: g}, nil
	case digest.Is(g.Creator):
		return creatorsSeat(g), nil
	case digest.Is(g.Guest):
		return Seat{Game: g, Player: g.GuestSeat()}, nil
	}
	return Seat{}, engine.Errorf(Unauthorized,
		"that token is not for this game: use the one from creating or joining it")
}

func creatorsSeat(g *record.Game) Seat {
	if g.Computer(engine.Player1) {
		return Seat{Game: g, Creator: true}
	}
	return Seat{Game: g, Player: g.CreatorSeat(), Creator: true}
}

// side returns the token holder's player, or Player 1 for a creator who has a computer play for them.
func (seat Seat) side() engine.Player { return cmp.Or(seat.Player, engine.Player1) }

// HearsTalk reports whether the seat may read the game's messages.
func (seat Seat) HearsTalk() bool {
	return seat.Player != engine.Nobody || seat.Creator || !seat.Game.PrivateTalk()
}

// CheckToken refuses someone who showed no token.
func (seat Seat) CheckToken() error {
	if seat.Player == engine.Nobody && !seat.Creator {
		return engine.Errorf(Unauthorized, `send your seat's token as "Authorization: Bearer TOKEN"`)
	}
	return nil
}

// CheckPlayer refuses someone who does not play in the game.
func (seat Seat) CheckPlayer() error {
	if seat.Player == engine.Nobody && seat.Creator {
		return engine.Errorf(Unauthorized, "a computer plays Player 1 in this game, so the creator's token has no seat")
	}
	return seat.CheckToken()
}

// TextState returns the game as a language model in this seat would be given it.
func (seat Seat) TextState() (string, error) {
	if err := seat.CheckPlayer(); err != nil {
		return "", err
	}
	if seat.Game.Rules == nil {
		return "", seat.Game.NotReady()
	}
	return seat.Game.Rules.TextState(seat.Game.View(seat.Player)), nil
}
