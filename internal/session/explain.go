package session

import (
	"context"
	"fmt"

	"periscope/ai"
	"periscope/ai/game"
	"periscope/ai/referee"
	"periscope/engine"
	"periscope/internal/record"
)

const (
	// maxExplanation limits the bytes of one explanation, and maxExplanations the total in a game.
	maxExplanation  = 4 << 10
	maxExplanations = 16 << 10
)

// A Question selects the shot to explain: by its number, counted from 1, or as a player's last.
// If neither is set, it is the computer's last shot, or Player 2's if both are computers.
type Question struct {
	Shot   int
	Player engine.Player
}

var noExplanation = map[ai.Locale]string{
	ai.English:  "The player gave no explanation for this move. You can ask again.",
	ai.Japanese: "この手について説明を得られませんでした。もう一度お尋ねください。",
}

// Explain returns the reason for a computer's shot. It is stored with the game,
// so the player is asked only once for each shot and language.
func (s *Service) Explain(ctx context.Context, seat Seat, q Question) (record.Explanation, error) {
	if err := seat.CheckToken(); err != nil {
		return record.Explanation{}, err
	}
	g := seat.Game
	version, err := q.find(g)
	if err != nil {
		return record.Explanation{}, err
	}
	if kept, found := g.Explanation(g.Count(record.Shot, version)); found {
		return kept, nil
	}
	// The call is billed even if the client disconnects, so let it finish and store the answer.
	ctx, release := s.untilClosed(context.WithoutCancel(ctx))
	defer release()
	explanation, err, _ := s.explaining.Do(fmt.Sprint(g.ID, version, g.Language()), func() (any, error) {
		return s.explain(ctx, g, version)
	})
	return explanation.(record.Explanation), s.interrupted(err)
}

// find returns the version of the shot that q asks about.
func (q Question) find(g *record.Game) (version int, _ error) {
	p := q.Player
	switch {
	case q.Shot > 0:
		if version = g.ShotVersion(q.Shot); version == 0 {
			return 0, engine.Errorf(engine.WrongPhase, "there is no shot %d: the game has had %d", q.Shot, g.Shots())
		}
		p = g.Log[version-1].Player
	case p == engine.Nobody && g.Computer(engine.Player1) && (!g.Computer(engine.Player2) || !g.Duel()):
		p = engine.Player1
	case p == engine.Nobody:
		p = engine.Player2
	}
	if version == 0 {
		version = g.Last(p, record.Shot)
	}
	switch {
	case !g.Computer(p):
		return 0, engine.Errorf(engine.WrongPhase,
			"Player %d is a person: only a computer player explains its moves", p)
	case version == 0:
		return 0, engine.Errorf(engine.WrongPhase, "Player %d has not shot yet: ask again once it has", p)
	}
	return version, nil
}

// explain asks whoever chose the shot at a version why, and stores the answer.
func (s *Service) explain(ctx context.Context, g *record.Game, version int) (record.Explanation, error) {
	shot := g.Log[version-1]
	p := shot.Player
	number := g.Count(record.Shot, version)
	explanation := record.Explanation{Player: p, Shot: number, Locale: g.Language(), Source: g.Source(shot)}
	entry := s.entry(g, p)
	if shot.Fallback() != "" {
		entry = s.solver
	}
	if entry.IsModel() && !roomForExplanation(g) {
		return explanation, talkLimit("this game has reached its limit of %d KiB of explanations", maxExplanations>>10)
	}
	if err := s.admit(searchFor(g.Header, game.Moving, "analysis")); err != nil && entry.BuiltIn() {
		return explanation, err
	}
	text, err := ask(ctx, s, g, entry, "analysis", func(given resources) (string, error) {
		scene := sceneBefore(g, version, entry)
		given.addTo(&scene.Setting)
		return referee.Explain(ctx, entry, scene)
	})
	if err != nil && s.logFailure(ctx, g, p, err) == "" {
		return explanation, err
	}
	if text == "" {
		explanation.Text, explanation.Source = noExplanation[explanation.Locale], "fallback"
		return explanation, nil
	}
	explanation.Text = clip(text, maxExplanation)
	// Return the answer even if it cannot be stored.
	_, _ = s.update(ctx, g, func(d *record.Draft) error {
		if d.Language() != explanation.Locale || !roomForExplanation(d.Game) {
			return nil
		}
		if stored, found := d.Explanation(number); found {
			explanation = stored
			return nil
		}
		move := engine.Move{Player: p}
		return d.Add(record.Event{Type: record.Explained, Move: move, Text: explanation.Text, AfterShot: number})
	})
	return explanation, nil
}

func roomForExplanation(g *record.Game) bool {
	used := 0
	for _, e := range g.Explanations {
		used += storedSize(e.Text)
	}
	return used < maxExplanations
}

// sceneBefore is the game as its shooter saw it just before the shot at a version.
func sceneBefore(g *record.Game, version int, entry ai.Entry) ai.Scene {
	shot := g.Log[version-1]
	p := shot.Player
	seen, incoming := g.SeenAt(p, version-1), g.SeenAt(p.Other(), version-1)
	view := engine.PublicView{
		Rules: g.Rules, You: p, Status: engine.Status{Phase: engine.Battle, Turn: p},
		Seen: seen, Incoming: incoming, Shots: seen.Known().Len(), OpponentShots: incoming.Known().Len(),
	}
	scene := ai.Scene{
		View: view, Cell: shot.Cell(), Hit: g.State.Side(p).Seen.Hits.Has(shot.Cell()),
		Source: g.Source(shot), Setting: setting(g, "move", p, view.Shots),
	}
	scene.History = history(g, p, version-1, entry)
	return scene
}
