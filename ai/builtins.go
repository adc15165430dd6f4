package ai

import (
	"context"
	"fmt"
	"slices"

	"periscope/ai/game"
	"periscope/engine"
)

// Builtins returns the players that the games define. Players of one name in several games share an entry.
func Builtins() Roster {
	var roster Roster
	for _, d := range games {
		for _, p := range d.Players {
			i := slices.IndexFunc(roster, func(e Entry) bool { return e.Name == p.Name })
			if i < 0 {
				i = len(roster)
				roster = append(roster, Entry{Name: p.Name, Description: p.Description, Player: builtin(p.Name)})
			}
			roster[i].Games = append(roster[i].Games, d.Name)
		}
	}
	return roster
}

// A builtin is a Player that passes each request to the strategy of this name in the game being played.
type builtin string

func (b builtin) strategy(rules engine.Rules, history *History) (game.Strategy, error) {
	for _, d := range games {
		variant := d.VariantOf(rules)
		strategy := d.Strategy(string(b))
		if variant == nil || strategy == nil {
			continue
		}
		if r, ok := strategy.(game.Rememberer); ok && history != nil {
			forgotten := max(0, len(history.Fleets)-MaxRememberedFleets)
			return r.Remember(variant, game.Opponent{Person: history.Person, Fleets: history.Fleets[forgotten:]}), nil
		}
		return strategy, nil
	}
	return nil, fmt.Errorf("ai: %s does not play rules of type %T", string(b), rules)
}

func (b builtin) Place(ctx context.Context, turn Turn) (Decision, error) {
	strategy, err := b.strategy(turn.View.Rules, turn.History)
	if err != nil {
		return Decision{}, err
	}
	move, err := strategy.Place(turn.PacerFor(ctx), turn.View.Rules, turn.Rand)
	move.Player = turn.View.You
	return Decision{move}, err
}

func (b builtin) Move(ctx context.Context, turn Turn) (Decision, error) {
	strategy, err := b.strategy(turn.View.Rules, turn.History)
	if err != nil {
		return Decision{}, err
	}
	move, err := strategy.Move(turn.PacerFor(ctx), turn.View.PublicView, turn.Rand)
	move.Player = turn.View.You
	return Decision{move}, err
}

func (b builtin) Talk(ctx context.Context, scene Scene) (string, error) {
	if scene.Conversation != nil && scene.Conversation.Reply {
		// Built-in players comment on shots, and do not answer messages.
		return "", nil
	}
	strategy, err := b.strategy(scene.View.Rules, scene.History)
	if err != nil {
		return "", err
	}
	words, err := strategy.Talk(scene.PacerFor(ctx), scene.View, scene.Cell, scene.Hit)
	return words.In(string(scene.Locale)), err
}

func (b builtin) Explain(ctx context.Context, scene Scene) (string, error) {
	strategy, err := b.strategy(scene.View.Rules, scene.History)
	if err != nil {
		return "", err
	}
	words, err := strategy.Explain(scene.PacerFor(ctx), scene.View, scene.Cell)
	return words.In(string(scene.Locale)), err
}

func (builtin) Conclude(ctx context.Context, turn Turn) (Decision, bool, error) {
	v, err := games.Of(turn.View.Rules)
	deducer, ok := v.(game.Deducer)
	if !ok {
		return Decision{}, false, err
	}
	move, forced, err := deducer.Conclusion(turn.PacerFor(ctx), turn.View.Seen)
	if !forced {
		return Decision{}, false, err
	}
	move.Player = turn.View.You
	return Decision{move}, true, nil
}
