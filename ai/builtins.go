package ai

import (
	"context"
	"fmt"

	"periscope/ai/game"
	"periscope/engine"
)

// Builtins returns the players that need no model.
func Builtins() Roster {
	roster := Roster{
		{Name: "solver", Description: "Plays from the exact chance of every cell. The benchmark's reference."},
		{Name: "master", Description: "Tilts the solver's chances against common hiding habits, and hides its own fleet well."},
		{Name: "density", Description: "Counts where each ship could lie on its own, and shoots where most could."},
		{Name: "hunt", Description: "Shoots beside a hit if it can, and otherwise at random."},
		{Name: "random", Description: "Shoots at random."},
	}
	for i, e := range roster {
		roster[i].Player = builtin(e.Name)
		for _, d := range game.All() {
			if d.Players[e.Name] != nil {
				roster[i].Games = append(roster[i].Games, d.Name)
			}
		}
	}
	return roster
}

// A builtin hands each request to the game's own player of this name.
type builtin string

func (b builtin) strategy(rules engine.Rules, history *History) (game.Strategy, error) {
	for _, d := range game.All() {
		s := d.Players[string(b)]
		if s == nil || d.Of(rules) == nil {
			continue
		}
		if r, ok := s.(game.Rememberer); ok && history != nil && len(history.Fleets) > 0 {
			return r.Remember(history.Fleets[max(0, len(history.Fleets)-MaxRememberedFleets):]), nil
		}
		return s, nil
	}
	return nil, fmt.Errorf("ai: %s does not play rules of type %T", string(b), rules)
}

func (b builtin) decide(turn Turn, choose func(game.Strategy) (engine.Move, error)) (Decision, error) {
	s, err := b.strategy(turn.View.Rules, turn.History)
	if err != nil {
		return Decision{}, err
	}
	move, err := choose(s)
	if err != nil {
		return Decision{}, err
	}
	move.Player = turn.View.You
	return Decision{Move: move, Source: string(b)}, nil
}

func (b builtin) say(scene Scene, choose func(game.Strategy) (game.Phrase, error)) (string, error) {
	s, err := b.strategy(scene.View.Rules, scene.History)
	if err != nil {
		return "", err
	}
	words, err := choose(s)
	return words.In(string(scene.Locale)), err
}

func (b builtin) Place(ctx context.Context, turn Turn) (Decision, error) {
	return b.decide(turn, func(s game.Strategy) (engine.Move, error) { return s.Place(ctx, turn.View.Rules, turn.Rand) })
}

func (b builtin) Move(ctx context.Context, turn Turn) (Decision, error) {
	return b.decide(turn, func(s game.Strategy) (engine.Move, error) { return s.Move(ctx, turn.View.PublicView, turn.Rand) })
}

func (b builtin) Talk(ctx context.Context, scene Scene) (string, error) {
	if scene.Conversation != nil && scene.Conversation.Reply {
		return "", nil
	}
	return b.say(scene, func(s game.Strategy) (game.Phrase, error) { return s.Talk(ctx, scene.View, scene.Cell, scene.Hit) })
}

func (b builtin) Explain(ctx context.Context, scene Scene) (string, error) {
	return b.say(scene, func(s game.Strategy) (game.Phrase, error) { return s.Explain(ctx, scene.View, scene.Cell) })
}

func (b builtin) Conclude(ctx context.Context, turn Turn) (Decision, bool, error) {
	v, err := game.Of(turn.View.Rules)
	deducer, ok := v.(game.Deducer)
	if !ok {
		return Decision{}, false, err
	}
	move, forced, err := deducer.Conclusion(ctx, turn.View.Seen)
	if !forced {
		return Decision{}, false, err
	}
	move.Player = turn.View.You
	return Decision{Move: move, Source: string(b)}, true, nil
}
