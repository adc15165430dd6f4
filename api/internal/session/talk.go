package session

import (
	"context"
	"time"

	"periscope/ai"
	"periscope/api/internal/record"
	"periscope/engine"
	"periscope/internal/referee"
)

const (
	// talkGrace is how much longer than the move a reply waits for talk.
	talkGrace = 300 * time.Millisecond
	// finalTalkGrace is how long a game that is over waits for a model's last words.
	finalTalkGrace = 5 * time.Second
	// maxTalking keeps a fast player from piling calls up on a slow model.
	maxTalking  = 4
	maxMessages = 250
)

func message(g *record.Game, p engine.Player, text string) (record.Event, error) {
	said := 0
	for e := range g.Messages() {
		if e.Player == p {
			said++
		}
	}
	if said >= maxMessages {
		return record.Event{}, engine.Errorf(engine.InvalidParameters, "a seat may say %d things in a game, and you have", maxMessages)
	}
	return record.Event{Type: record.Talk, Move: engine.Move{Player: p}, Text: text, AfterShot: g.Shots()}, nil
}

// prompts reports whether an event is one that Player 2 answers in words.
func prompts(g *record.Game, e record.Entry) bool {
	return g.Talk && g.Computer(engine.Player2) && e.Type == record.Shot && e.Player == engine.Player1
}

// speak asks Player 2 for a few words on the shot at a version. It returns no
// text if the player fails, as a game does not need talk.
func (s *Service) speak(ctx context.Context, g *record.Game, version int) record.Event {
	shot, number := g.Log[version-1], g.Count(record.Shot, version)
	event := record.Event{Type: record.Talk, Move: engine.Move{Player: engine.Player2}, AfterShot: number}
	entry := s.entry(g, engine.Player2)
	event.Text, _ = ask(ctx, s, g, entry, "talk", func(ctx context.Context, meter ai.Meter) (string, error) {
		scene := ai.Scene{
			View: g.View(engine.Player2).PublicView, Cell: shot.Cell(), Hit: shot.Result == record.Hit,
			Setting: setting(g, "talk", engine.Player2, number),
		}
		scene.Meter = meter
		return referee.Talk(ctx, entry, scene)
	})
	return event
}

// talkAtOnce adds a built-in player's words on the draft's last event.
func (s *Service) talkAtOnce(ctx context.Context, d *record.Draft) error {
	if !prompts(d.Game, d.Log[d.Version()-1]) || !s.entry(d.Game, engine.Player2).BuiltIn() {
		return nil
	}
	if event := s.speak(ctx, d.Game, d.Version()); event.Text != "" {
		return d.Add(event)
	}
	return nil
}

// promptForSlowTalk returns the version in a draft that a player who is
// not built in should answer in words, or 0.
func (s *Service) promptForSlowTalk(d *record.Draft) int {
	if len(d.Events) > 0 && prompts(d.Game, d.Log[d.Base()]) && !s.entry(d.Game, engine.Player2).BuiltIn() && s.talks(d.ID, 0) < maxTalking {
		return d.Base() + 1
	}
	return 0
}

// talks adds to, and returns, the number of a game's talk calls in progress here.
func (s *Service) talks(id string, change int) int {
	s.mu.Lock()
	defer s.mu.Unlock()
	n := s.talking[id] + change
	if n == 0 {
		delete(s.talking, id)
	} else {
		s.talking[id] = n
	}
	return n
}

// startTalk asks a model for its words beside its move.
func (s *Service) startTalk(g *record.Game, version int) (spoken <-chan struct{}) {
	done := make(chan struct{})
	s.mu.Lock()
	defer s.mu.Unlock()
	started := s.spawn(func() {
		defer close(done)
		event := s.speak(s.ctx, g, version)
		s.talks(g.ID, -1)
		latest, err := s.load(s.ctx, g.ID)
		if err != nil {
			return
		}
		// A message that is too late, or cannot be stored, is dropped.
		_, _ = s.update(s.ctx, latest, func(d *record.Draft) error {
			if event.Text != "" {
				if err := d.Add(event); err != nil {
					return err
				}
			}
			return s.closeIfQuiet(d)
		})
	})
	if !started {
		return nil
	}
	s.talking[g.ID]++
	return done
}

// awaitTalk gives talk that is nearly there a moment to make the reply.
func (s *Service) awaitTalk(ctx context.Context, g *record.Game, spoken <-chan struct{}, wait time.Duration) *record.Game {
	if spoken == nil || wait <= 0 {
		return g
	}
	select {
	case <-spoken:
		if latest, err := s.load(ctx, g.ID); err == nil {
			return latest
		}
	case <-time.After(min(wait, talkGrace)):
	case <-ctx.Done():
	}
	return g
}

// closeIfQuiet adds the last event to a game that is over, unless a model is
// still writing a message.
func (s *Service) closeIfQuiet(d *record.Draft) error {
	if d.State.Phase != engine.Finished || d.Closed() || s.talks(d.ID, 0) > 0 {
		return nil
	}
	return d.Add(record.Event{Type: record.Finished})
}

// closeAfterTalk closes a game that is over, after a short wait for the last message.
func (s *Service) closeAfterTalk(ctx context.Context, g *record.Game) error {
	g = s.Await(ctx, g, finalTalkGrace, (*record.Game).Closed)
	_, err := s.update(ctx, g, func(d *record.Draft) error {
		if d.Closed() {
			return nil
		}
		return d.Add(record.Event{Type: record.Finished})
	})
	return err
}
