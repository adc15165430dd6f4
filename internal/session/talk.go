package session

import (
	"context"
	"time"

	"periscope/ai"
	"periscope/ai/referee"
	"periscope/engine"
	"periscope/internal/record"
)

const (
	// talkGrace is how long a response waits for talk once the computer's move is ready.
	talkGrace = 300 * time.Millisecond
	// finalTalkGrace is how long a game that is over waits for a model's last message.
	finalTalkGrace = 5 * time.Second
	// maxTalking limits a game's talk calls in progress, which a fast person could otherwise pile up.
	maxTalking = 4
	// recentLines is how many earlier messages a model is shown.
	recentLines = 8
)

// askForTalk asks p to comment on the shot or the message at a version.
// It returns no text if the player fails: the game goes on without it.
func (s *Service) askForTalk(ctx context.Context, g *record.Game, p engine.Player, version int) record.Event {
	trigger := g.Log[version-1]
	shots := g.Count(record.Shot, version)
	entry := s.entry(g, p)
	text, err := ask(ctx, s, g, entry, "talk", func(given resources) (string, error) {
		scene := ai.Scene{View: g.View(p).PublicView, Setting: setting(g, "talk", p, shots)}
		if trigger.Type == record.Shot {
			scene.Cell, scene.Hit = trigger.Cell(), trigger.Result == record.Hit
		}
		if !entry.BuiltIn() {
			scene.Conversation = conversation(g, version)
		}
		given.addTo(&scene.Setting)
		scene.History = history(g, p, version, entry)
		return referee.Talk(ctx, entry, scene)
	})
	if trigger.Type == record.Talk {
		// A broken model is usually logged when it fails to move, but after the end it only talks.
		s.logFailure(ctx, g, p, err)
	}
	return record.Event{Type: record.Talk, Move: engine.Move{Player: p}, Text: clip(text, maxRemark), AfterShot: shots}
}

// conversation returns the recent messages up to a version.
// It asks for a reply if the event at that version is a message.
func conversation(g *record.Game, version int) *ai.Conversation {
	var lines []ai.Line
	for e, text := range g.Messages() {
		lines = append(lines, ai.Line{Player: e.Player, Text: text})
	}
	n := g.Count(record.Talk, version)
	return &ai.Conversation{Lines: lines[max(0, n-recentLines):n], Reply: g.Log[version-1].Type == record.Talk}
}

// addBuiltInTalk adds a built-in Player 2's comment on the draft's last event, which is a shot.
// It comments on its opponent's shots. In a rematch it also comments on its own winning shot,
// when it may say that it remembered the fleet.
func (s *Service) addBuiltInTalk(ctx context.Context, d *record.Draft) error {
	const p = engine.Player2
	comments := d.Log[d.Version()-1].Player != p || d.Series != nil && d.State.End == engine.FleetDestroyed
	if !d.Talk || !comments || !d.Computer(p) || !s.entry(d.Game, p).BuiltIn() {
		return nil
	}
	if event := s.askForTalk(ctx, d.Game, p, d.Version()); event.Text != "" {
		return d.Add(event)
	}
	return nil
}

// modelTalkTrigger returns the version of the draft's first event, if a model or bot should comment
// on it. Otherwise it returns 0.
func (s *Service) modelTalkTrigger(d *record.Draft) int {
	if len(d.Events) == 0 || !d.Talk || d.Rules == nil {
		return 0
	}
	trigger := d.Log[d.Base()]
	p := trigger.Player.Other()
	if trigger.Type != record.Shot && trigger.Type != record.Talk || !d.Computer(p) || s.entry(d.Game, p).BuiltIn() {
		return 0
	}
	limit := maxTalking
	if trigger.Type == record.Talk {
		limit *= 2 // Answer a message even while comments on shots are being skipped.
	}
	if s.talksInProgress(d.ID) >= limit || talkLeft(d.Game, p) < maxRemark {
		return 0
	}
	return d.Base() + 1
}

func (s *Service) talksInProgress(id string) int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.talking[id]
}

func (s *Service) talkEnded(id string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.talking[id]--
	if s.talking[id] == 0 {
		delete(s.talking, id)
	}
}

// startTalk asks a model for its comment in the background, in parallel with its move.
func (s *Service) startTalk(g *record.Game, version int) (spoken <-chan struct{}) {
	done := make(chan struct{})
	s.mu.Lock()
	defer s.mu.Unlock()
	started := s.spawn(func() {
		defer close(done)
		event := s.askForTalk(s.ctx, g, g.Log[version-1].Player.Other(), version)
		s.talkEnded(g.ID)
		latest, err := s.load(s.ctx, g.ID)
		if err != nil {
			return
		}
		// A message that cannot be stored is dropped.
		_, _ = s.update(s.ctx, latest, func(d *record.Draft) error {
			if event.Text != "" && storedSize(event.Text) <= talkLeft(d.Game, event.Move.Player) {
				if err := d.Add(event); err != nil {
					return err
				}
			}
			return s.closeUnlessTalking(d)
		})
	})
	if !started {
		return nil
	}
	s.talking[g.ID]++
	return done
}

// awaitTalk waits up to wait for spoken, and then returns the game with the new message.
func (s *Service) awaitTalk(
	ctx context.Context, g *record.Game, spoken <-chan struct{}, wait time.Duration,
) *record.Game {
	if spoken == nil || wait <= 0 {
		return g
	}
	select {
	case <-spoken:
		if latest, err := s.load(ctx, g.ID); err == nil {
			return latest
		}
	case <-time.After(wait):
	case <-ctx.Done():
	}
	return g
}

// closeUnlessTalking adds the Finished event to a game that is over, unless a model is
// still writing a message.
func (s *Service) closeUnlessTalking(d *record.Draft) error {
	if d.State.Phase != engine.Finished || d.Closed() || s.talksInProgress(d.ID) > 0 {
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
