package session

import (
	"context"
	"time"

	"periscope/ai/referee"
	"periscope/engine"
	"periscope/internal/record"
)

// An Outcome is a seat after its action. Callers read the action's result from
// the game's log, so a retried request gets the same response.
type Outcome struct {
	Seat
	// Version identifies the action's event.
	Version int
}

// Play makes a person's move, and waits up to wait for a computer's answer.
func (s *Service) Play(ctx context.Context, seat Seat, action Action, wait time.Duration) (Outcome, error) {
	if err := seat.CheckPlayer(); err != nil {
		return Outcome{}, err
	}
	deadline := time.Now().Add(wait)
	key := action.key(seat.Player)
	outcome := Outcome{Seat: seat}
	g, spoken, err := s.commit(ctx, seat.Game, func(d *record.Draft) error {
		if action.Key != "" {
			version, same := d.FindByKey(key)
			if same {
				outcome.Version = version
				return nil
			}
			if version > 0 {
				return engine.Errorf(KeyReused,
					"this Idempotency-Key was used for another move: give each move a new key")
			}
		}
		event, err := s.event(ctx, d.Game, seat.Player, action)
		if err != nil {
			return err
		}
		event.Key = key
		outcome.Version = d.Version() + 1
		if err := s.add(ctx, d, event); err != nil {
			return err
		}
		return s.addInstantReply(ctx, d)
	})
	if err != nil {
		return Outcome{}, s.interrupted(err)
	}
	talkWait := time.Until(deadline)
	if action.Kind != message {
		g = s.Await(ctx, g, time.Until(deadline), func(g *record.Game) bool { return !g.ComputerToMove() })
		talkWait = min(time.Until(deadline), talkGrace)
	}
	outcome.Game = s.awaitTalk(ctx, g, spoken, talkWait)
	return outcome, nil
}

// commit is update for a player's action. It closes the game if the action ended it, or else starts
// a model's talk about it. The channel is nil, or is closed once that talk has been stored.
func (s *Service) commit(
	ctx context.Context, g *record.Game, change func(*record.Draft) error,
) (_ *record.Game, spoken <-chan struct{}, _ error) {
	var trigger int
	g, err := s.update(ctx, g, func(d *record.Draft) error {
		if err := change(d); err != nil {
			return err
		}
		if trigger = s.modelTalkTrigger(d); trigger > 0 {
			return nil
		}
		return s.closeUnlessTalking(d)
	})
	if err == nil && trigger > 0 {
		spoken = s.startTalk(g, trigger)
	}
	return g, spoken, err
}

// add adds an event, and any built-in talk, guess or challenge that follows from it immediately.
func (s *Service) add(ctx context.Context, d *record.Draft, e record.Event) error {
	if err := d.Add(e); err != nil {
		return err
	}
	switch e.Move.Kind {
	case engine.Place:
		// If the shapes fit the board in only one way, the opponent's board is already known.
		return s.conclude(ctx, d, e.Move.Player, true)
	case engine.Shoot:
		if err := s.addBuiltInTalk(ctx, d); err != nil {
			return err
		}
		return s.conclude(ctx, d, e.Move.Player, true)
	case engine.Answer:
		return s.conclude(ctx, d, e.Move.Player.Other(), false)
	}
	return nil
}

// addInstantReply plays an instant player's turn in the same commit as
// the move before it. That is quicker than starting a worker.
func (s *Service) addInstantReply(ctx context.Context, d *record.Draft) error {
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
