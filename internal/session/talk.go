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
	// talkGrace is how much longer than the move a reply waits for talk.
	talkGrace = 300 * time.Millisecond
	// finalTalkGrace is how long a game that is over waits for a model's last words.
	finalTalkGrace = 5 * time.Second
	// maxTalking keeps a fast player from piling calls up on a slow model.
	maxTalking = 4
	// recentLines is how much of the talk a speaker is given.
	recentLines = 8
)

// speak asks p for a few words on the shot or the message at a version.
// It returns no text if the player fails, as a game does not need talk.
func (s *Service) speak(ctx context.Context, g *record.Game, p engine.Player, version int) record.Event {
	prompt, number := g.Log[version-1], g.Count(record.Shot, version)
	entry := s.entry(g, p)
	text, err := ask(ctx, s, g, entry, "talk", func(given resources) (string, error) {
		scene := ai.Scene{View: g.View(p).PublicView, Setting: setting(g, "talk", p, number)}
		if prompt.Type == record.Shot {
			scene.Cell, scene.Hit = prompt.Cell(), prompt.Result == record.Hit
		}
		if !entry.BuiltIn() {
			scene.Conversation = conversation(g, version)
		}
		given.addTo(&scene.Setting)
		scene.History = history(g, version, entry)
		return referee.Talk(ctx, entry, scene)
	})
	if prompt.Type == record.Talk {
		// A failed move is logged too, but after the end an answer is the only call.
		s.logFailure(ctx, g, p, err)
	}
	return record.Event{Type: record.Talk, Move: engine.Move{Player: p}, Text: clip(text, maxRemark), AfterShot: number}
}

// conversation returns the last lines up to a version. If that is itself a
// message, it asks for a reply.
func conversation(g *record.Game, version int) *ai.Conversation {
	var lines []ai.Line
	for e, text := range g.Messages() {
		lines = append(lines, ai.Line{Player: e.Player, Text: text})
	}
	n := g.Count(record.Talk, version)
	return &ai.Conversation{Lines: lines[max(0, n-recentLines):n], Reply: g.Log[version-1].Type == record.Talk}
}

// talkAtOnce adds a built-in Player 2's words on the draft's last event, a shot.
// It answers the other's shots, and in a rematch its own winning one, after
// which it may say that it knew the fleet.
func (s *Service) talkAtOnce(ctx context.Context, d *record.Draft) error {
	const p = engine.Player2
	prompted := d.Log[d.Version()-1].Player != p || d.Series != nil && d.State.End == engine.FleetDestroyed
	if !d.Talk || !prompted || !d.Computer(p) || !s.entry(d.Game, p).BuiltIn() {
		return nil
	}
	if event := s.speak(ctx, d.Game, p, d.Version()); event.Text != "" {
		return d.Add(event)
	}
	return nil
}

// promptForSlowTalk returns the version in a draft that a player who is
// not built in should answer in words, or 0.
func (s *Service) promptForSlowTalk(d *record.Draft) int {
	if len(d.Events) == 0 || !d.Talk || d.Rules == nil {
		return 0
	}
	prompt, most := d.Log[d.Base()], maxTalking
	switch prompt.Type {
	case record.Shot:
	case record.Talk:
		// A question is answered even when remarks on shots are being dropped.
		most *= 2
	default:
		return 0
	}
	p := prompt.Player.Other()
	if !d.Computer(p) || s.entry(d.Game, p).BuiltIn() || s.talks(d.ID, 0) >= most || talkLeft(d.Game, p) < maxRemark {
		return 0
	}
	return d.Base() + 1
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
		event := s.speak(s.ctx, g, g.Log[version-1].Player.Other(), version)
		s.talks(g.ID, -1)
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
			return s.closeIfQuiet(d)
		})
	})
	if !started {
		return nil
	}
	s.talking[g.ID]++
	return done
}

// awaitTalk returns the game with the talk in progress, if that comes within wait.
func (s *Service) awaitTalk(ctx context.Context, g *record.Game, spoken <-chan struct{}, wait time.Duration) *record.Game {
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

// closeIfQuiet adds the Finished event to a game that is over, unless a model is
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
