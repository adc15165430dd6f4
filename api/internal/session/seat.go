package session

import (
	"context"
	"crypto/rand"

	"github.com/google/uuid"

	"periscope/api/internal/record"
	"periscope/engine"
)

// A Seat is a game, and who is looking at it.
type Seat struct {
	Game *record.Game
	// Player is Nobody for a spectator, as is the creator of a game in which
	// Player 1 is a computer.
	Player  engine.Player
	Creator bool
}

// Credentials are a seat and its secrets, which are given out once.
type Credentials struct {
	Seat
	Token, Invite string
}

// Open loads a game for the holder of a token, or for a spectator without one.
func (s *Service) Open(ctx context.Context, id, token string) (Seat, error) {
	parsed, err := uuid.Parse(id)
	if err != nil {
		return Seat{}, errNoGame
	}
	g, err := s.load(ctx, parsed.String())
	if err != nil {
		return Seat{}, err
	}
	s.startWorker(g)
	switch digest := record.DigestOf(token); {
	case token == "":
		return Seat{Game: g}, nil
	case digest.Is(g.Creator):
		return creatorsSeat(g), nil
	case digest.Is(g.Guest):
		return Seat{Game: g, Player: engine.Player2}, nil
	}
	return Seat{}, engine.Errorf(Unauthorized, "that token is not for this game: use the one from creating or joining it")
}

func creatorsSeat(g *record.Game) Seat {
	if g.Computer(engine.Player1) {
		return Seat{Game: g, Creator: true}
	}
	return Seat{Game: g, Player: engine.Player1, Creator: true}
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

// Join gives Player 2's seat to the holder of the invite.
func (s *Service) Join(ctx context.Context, g *record.Game, invite string) (Credentials, error) {
	if g.Computer(engine.Player2) {
		return Credentials{}, engine.Errorf(SeatTaken, `a computer plays Player 2: create a game with "opponent": "human" to get an invite`)
	}
	if !record.DigestOf(invite).Is(g.Invite) {
		return Credentials{}, engine.Errorf(Unauthorized, "that invite is not for this game: ask its creator for theirs")
	}
	token := rand.Text()
	g, err := s.update(ctx, g, func(d *record.Draft) error {
		if !d.Vacant() {
			return engine.Errorf(SeatTaken, "the invite has been used: play on with the token that it gave, or watch without one")
		}
		return d.Add(record.Event{Type: record.Joined, Move: engine.Move{Player: engine.Player2}, Token: record.DigestOf(token)})
	})
	return Credentials{Seat: Seat{Game: g, Player: engine.Player2}, Token: token}, err
}

// Delete removes a game for its creator.
func (s *Service) Delete(ctx context.Context, seat Seat) error {
	if !seat.Creator {
		return engine.Errorf(Unauthorized, `only its creator may delete a game: send their token as "Authorization: Bearer TOKEN"`)
	}
	return s.storeError(ctx, s.config.Store.Delete(ctx, seat.Game))
}
