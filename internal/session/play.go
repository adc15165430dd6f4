package session

import (
	"context"
	"time"

	"periscope/ai/referee"
	"periscope/engine"
	"periscope/internal/record"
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
	var (
		deadline = time.Now().Add(wait)
		key      = action.key(seat.Player)
		outcome  = Outcome{Seat: seat}
	)
	g, spoken, err := s.commit(ctx, seat.Game, func(d *record.Draft) error {
		if action.Key != "" {
			version, same := d.FindByKey(key)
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
		event.Key, outcome.Version = key, d.Version()+1
		if err := s.add(ctx, d, event); err != nil {
			return err
		}
		return s.answerAtOnce(ctx, d)
	})
	if err != nil {
		return Outcome{}, s.interrupted(err)
	}
	talkWait := time.Until(deadline)
	if action.Kind != 0 {
		g = s.Await(ctx, g, time.Until(deadline), func(g *record.Game) bool { return !g.ComputerToMove() })
		talkWait = min(time.Until(deadline), talkGrace)
	}
	outcome.Game = s.awaitTalk(ctx, g, spoken, talkWait)
	return outcome, nil
}

// commit is update for moves. It also closes a game that they end, and starts the
// talk that they prompt from a player that is not built in, closing spoken after it.
func (s *Service) commit(ctx context.Context, g *record.Game, change func(*record.Draft) error) (_ *record.Game, spoken <-chan struct{}, _ error) {
	var prompt int
	g, err := s.update(ctx, g, func(d *record.Draft) error {
		if err := change(d); err != nil {
			return err
		}
		if prompt = s.promptForSlowTalk(d); prompt > 0 {
			return nil
		}
		return s.closeIfQuiet(d)
	})
	if err == nil && prompt > 0 {
		spoken = s.startTalk(g, prompt)
	}
	return g, spoken, err
}

// add adds an event together with the talk and conclusions that follow it at once.
func (s *Service) add(ctx context.Context, d *record.Draft, e record.Event) error {
	if err := d.Add(e); err != nil {
		return err
	}
	switch e.Move.Kind {
	case engine.Place:
		// Some fleets fit in only one way.
		return s.conclude(ctx, d, e.Move.Player, true)
	case engine.Shoot:
		if err := s.talkAtOnce(ctx, d); err != nil {
			return err
		}
		return s.conclude(ctx, d, e.Move.Player, true)
	case engine.Answer:
		return s.conclude(ctx, d, e.Move.Player.Other(), false)
	}
	return nil
}

// answerAtOnce plays an instant player's turn in the same commit as
// the move before it. That is quicker than starting a worker.
func (s *Service) answerAtOnce(ctx context.Context, d *record.Draft) error {
	for d.ComputerToMove() && referee.Instant(s.entry(d.Game, d.State.Turn), d.Variant) {
		event, err := s.decide(ctx, d.Game)
		if err == nil {
			err = s.add(ctx, d, event)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
