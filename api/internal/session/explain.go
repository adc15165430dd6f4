package session

import (
	"context"

	"periscope/ai"
	"periscope/api/internal/record"
	"periscope/engine"
	"periscope/internal/game"
	"periscope/internal/referee"
)

// An Explanation is Player 2's reason for its last shot, and who wrote it.
type Explanation struct{ Text, Source string }

var noExplanation = map[ai.Locale]string{
	ai.English:  "The player gave no explanation for this move. You can ask again.",
	ai.Japanese: "この手について説明を得られませんでした。もう一度お尋ねください。",
}

// Explain asks whoever chose Player 2's last shot why. Nothing is stored.
func (s *Service) Explain(ctx context.Context, seat Seat) (Explanation, error) {
	const p = engine.Player2
	g := seat.Game
	if err := seat.CheckToken(); err != nil {
		return Explanation{}, err
	}
	version := g.Last(p, record.Shot)
	switch {
	case !g.Computer(p):
		return Explanation{}, engine.Errorf(engine.WrongPhase, "Player 2 is a person: only a computer player explains its moves")
	case version == 0:
		return Explanation{}, engine.Errorf(engine.WrongPhase, "Player 2 has not shot yet: ask again once it has")
	}
	shot := g.Log[version-1]
	scene := sceneBefore(g, version)
	ctx, release := s.untilClosed(ctx)
	defer release()

	entry := s.entry(g, p)
	if shot.Fallback() != "" {
		entry = s.solver
	}
	if err := s.admit(searchFor(g.Header, game.Moving, "analysis")); err != nil && entry.BuiltIn() {
		return Explanation{}, err
	}
	text, err := ask(ctx, s, g, entry, "analysis", func(ctx context.Context, meter ai.Meter) (string, error) {
		scene.Meter = meter
		return referee.Explain(ctx, entry, scene)
	})
	if err != nil && s.logFailure(ctx, g, p, err) == "" {
		return Explanation{}, s.interrupted(err)
	}
	if text == "" {
		return Explanation{noExplanation[g.Locale], "fallback"}, nil
	}
	return Explanation{text, scene.Source}, nil
}

// sceneBefore is the game as its shooter saw it just before the shot at a version.
func sceneBefore(g *record.Game, version int) ai.Scene {
	shot := g.Log[version-1]
	p := shot.Player
	seen, incoming := g.SeenAt(p, version-1), g.SeenAt(p.Other(), version-1)
	view := engine.PublicView{
		Rules: g.Rules, You: p, Status: engine.Status{Phase: engine.Battle, Turn: p},
		Seen: seen, Incoming: incoming, Shots: seen.Known().Len(), OpponentShots: incoming.Known().Len(),
	}
	return ai.Scene{
		View: view, Cell: shot.Cell(), Hit: g.State.Side(p).Seen.Hits.Has(shot.Cell()),
		Source: g.Source(shot), Setting: setting(g, "move", p, view.Shots),
	}
}
