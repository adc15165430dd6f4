// Package battleship defines Battleship: its variants, its posterior and its players.
package battleship

import (
	"context"
	"math/rand/v2"

	"periscope/ai/game"
	"periscope/ai/internal/battleship/layouts"
	"periscope/engine"
	"periscope/engine/battleship"
)

// Definition is the game.
var Definition = &game.Definition{
	Name: battleship.Name, Title: "Battleship", Players: players, Presets: presets(),
	Parameters: []game.Parameter{
		{Name: "width", Kind: game.Integer}, {Name: "height", Kind: game.Integer}, {Name: "ships", Kind: game.Integers},
		{Name: "touching", Kind: game.Flag}, {Name: "shoot_again", Kind: game.Flag},
		{Name: "afloat", Kind: game.Integers, PositionOnly: true},
	},
	New:      func(p game.Params) (game.Variant, error) { return parse(p, classic) },
	Position: position,
	Of: func(r engine.Rules) game.Variant {
		if own, ok := r.(rules); ok {
			return variant{own}
		}
		return nil
	},
}

var classic = battleship.Presets()[0].Params

func parse(p game.Params, defaults battleship.Params) (variant, error) {
	r, err := battleship.New(battleship.Params{
		Width: game.Get(p, "width", defaults.Width), Height: game.Get(p, "height", defaults.Height),
		Ships:    game.Get(p, "ships", defaults.Ships),
		Touching: game.Get(p, "touching", defaults.Touching), ShootAgain: game.Get(p, "shoot_again", defaults.ShootAgain),
	})
	return variant{r}, err
}

func paramsOf(p battleship.Params) game.Params {
	return game.Params{"width": p.Width, "height": p.Height, "ships": p.Ships, "touching": p.Touching, "shoot_again": p.ShootAgain}
}

func presets() (all []game.Preset) {
	for _, p := range battleship.Presets() {
		all = append(all, game.Preset{Name: p.Name, Params: paramsOf(p.Params)})
	}
	return all
}

type rules = battleship.Rules

type variant struct{ rules }

var _ game.Sinker = variant{}

func (v variant) Rules() engine.Rules { return v.rules }
func (v variant) Params() game.Params { return paramsOf(v.rules.Params()) }
func (variant) Duel() bool            { return true }

func (v variant) opening() layouts.Position {
	return layouts.PositionOf(v.rules, engine.Seen{Size: v.Size()})
}

func (v variant) Check(ctx context.Context) error { return layouts.Fit(ctx, v.opening()) }

func (v variant) RandomPlacement(ctx context.Context, rng *rand.Rand) (engine.Move, error) {
	return placing(layouts.Draw(ctx, v.opening(), rng))
}

func placing(fleet engine.Fleet, err error) (engine.Move, error) {
	return engine.Move{Kind: engine.Place, Board: fleet.Cells(), Fleet: fleet}, err
}

// Cost is Long for a full count that classic's bounds do not cover, and for the
// moves of a fleet so crowded that a layout is hard to come by. Nothing is Instant.
func (v variant) Cost(work game.Work) game.Cost {
	if p := v.opening(); work == game.Moving && p.Crowded() || work == game.Counting && !p.AlwaysExact() {
		return game.Long
	}
	return game.Short
}
