package session

import (
	"context"
	"time"

	"periscope/api/internal/record"
	"periscope/engine"
)

// An Outcome is a seat after its action. What came of the action is read from
// the game's log, so a repeated request gets the same answer.
type Outcome struct {
	Seat
	// Version is the event that the action made.
	Version int
}

// Play makes a person's move, and waits up to wait for a computer's answer.
func (s *Service) Play(ctx context.Context, seat Seat, action Action, wait time.Duration) (Outcome, error) {
	if err := seat.CheckPlayer(); err != nil {
		return Outcome{}, err
	}
	if seat.Game.Params == nil {
		s.noteBusy()
	}
	var (
		deadline = time.Now().Add(wait)
		receipt  = action.receipt(seat.Player)
		outcome  = Outcome{Seat: seat}
	)
	g, spoken, err := s.commit(ctx, seat.Game, func(d *record.Draft) error {
		if action.Key != "" {
			version, same := d.FindByKey(receipt)
			if outcome.Version = version; same {
				return nil
			} else if version > 0 {
				return engine.Errorf(KeyReused, "this Idempotency-Key was used for another move: give each move a new key")
			}
		}
		event, err := s.event(ctx, d.Game, seat.Player, action)
		if err != nil {
			return err
		}
		event.Key, outcome.Version = receipt, d.Version()+1
		if err := s.add(ctx, d, event); err != nil {
			return err
		}
		return s.answerAtOnce(ctx, d)
	})
	if err != nil {
		return Outcome{}, s.interrupted(err)
	}
	if action.Kind != 0 {
		g = s.Await(ctx, g, time.Until(deadline), func(g *record.Game) bool { return !g.ComputerToMove() })
	}
	outcome.Game = s.awaitTalk(ctx, g, spoken, time.Until(deadline))
	return outcome, nil
}

// commit is update for moves. It also starts the talk that they prompt from a
// model, closing spoken when that is over, and closes a game that they end.
func (s *Service) commit(ctx context.Context, g *record.Game, change func(*record.Draft) error) (_ *record.Game, spoken <-chan struct{}, _ error) {
	var prompt int
	g, err := s.update(ctx, g, func(d *record.Draft) error {
		if err := change(d); err != nil {
			return err
		}
		if prompt = s.promptForModel(d); prompt > 0 {
			return nil
		}
		return s.closeIfQuiet(d)
	})
	if err == nil && prompt > 0 {
		spoken = s.startTalk(g, prompt)
	}
	return g, spoken, err
}

// add adds an event together with what built-in players make of it at once.
func (s *Service) add(ctx context.Context, d *record.Draft, e record.Event) error {
	if err := d.Add(e); err != nil {
		return err
	}
	switch e.Move.Kind {
	case engine.Place:
		// Some fleets fit in only one way.
		return s.conclude(ctx, d, e.Move.Player)
	case engine.Shoot:
		if err := s.talkAtOnce(ctx, d); err != nil {
			return err
		}
		return s.conclude(ctx, d, e.Move.Player)
	case engine.Answer:
		return s.conclude(ctx, d, e.Move.Player.Other())
	}
	return nil
}

// answerAtOnce plays a built-in Submarine player's turn in the same commit as
// the move before it. That takes microseconds, less than handing it over would.
func (s *Service) answerAtOnce(ctx context.Context, d *record.Draft) error {
	if d.Params != nil || !d.ComputerToMove() || isModel(d.Game, d.State.Turn) {
		return nil
	}
	event, err := s.decide(ctx, d.Game)
	if err != nil {
		return err
	}
	return s.add(ctx, d, event)
}
