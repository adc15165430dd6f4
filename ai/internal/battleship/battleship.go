// Package battleship connects Battleship's rules and solver to the shared code. Start at [Definition].
//
// Below it, layouts counts or samples the fleets that fit a position, tactics has each player's way to shoot
// and to hide, and luck estimates the shots still needed.
package battleship

import (
	"fmt"
	"math/rand/v2"

	"periscope/ai/game"
	"periscope/ai/internal/battleship/layouts"
	"periscope/engine"
	"periscope/engine/battleship"
)

// Definition describes the game.
var Definition = &game.Definition{
	Name:  battleship.Name,
	Title: title,
	Parameters: []game.Parameter{
		game.SinkerMode(),
		game.Width(classic.Width, battleship.MinSide),
		game.Height(classic.Height, battleship.MinSide),
		{
			Name: "ships", Kind: game.Integers, Default: classic.Ships, Min: 1, Max: battleship.MaxLength,
			Help: "The length of each ship.", Placeholder: "LENGTH",
		},
		{
			Name: "touching", Kind: game.Flag, Default: classic.Touching,
			Help: "Whether ships may touch, even at a corner.",
		},
		{
			Name: "shoot_again", Kind: game.Flag, Default: classic.ShootAgain,
			Help: "Whether a hit earns another shot.",
		},
		{
			Name: "afloat", Kind: game.Integers, PositionOnly: true,
			Help: "The lengths not yet sunk.", Placeholder: "LENGTH",
		},
	},
	Presets: presets(),
	Players: players,
	NewVariant: func(p game.Params) (game.Variant, error) {
		v, err := newVariant(p, classic)
		return withMode(v.rules), err
	},
	ReadPosition: readPosition,
	VariantOf: func(r engine.Rules) game.Variant {
		if own, ok := r.(rules); ok {
			return withMode(own)
		}
		return nil
	},
}

const title = "Battleship"

var classic = battleship.Presets()[0].Params

func newVariant(p game.Params, defaults battleship.Params) (variant, error) {
	alone, err := game.IsSingle(p)
	if err != nil {
		return variant{}, err
	}
	r, err := battleship.New(battleship.Params{
		Width:      game.Get(p, "width", defaults.Width),
		Height:     game.Get(p, "height", defaults.Height),
		Ships:      game.Get(p, "ships", defaults.Ships),
		Touching:   game.Get(p, "touching", defaults.Touching),
		ShootAgain: game.Get(p, "shoot_again", defaults.ShootAgain),
		Single:     alone,
	})
	return variant{r}, err
}

func paramsOf(p battleship.Params) game.Params {
	params := game.Params{
		"width": p.Width, "height": p.Height, "ships": p.Ships, "touching": p.Touching, "shoot_again": p.ShootAgain,
	}
	if p.Single {
		params["mode"] = "single"
	}
	return params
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

// A single is the variant for one player, who seeks a fleet that is dealt.
type single struct {
	variant
	game.FleetDealer
}

// withMode returns the variant that has these rules: a duel or a single.
func withMode(r rules) game.Variant {
	if duel := (variant{r}); duel.Duel() {
		return duel
	}
	v := &single{variant: variant{r}}
	v.Of = v
	return v
}

func (v variant) Rules() engine.Rules { return v.rules }
func (v variant) Params() game.Params { return paramsOf(v.rules.Params()) }
func (v variant) Duel() bool          { return !v.Single() }

func (v variant) Describe(seen engine.Seen) string {
	ships := game.List(v.rules.Params().Ships)
	return fmt.Sprintf("%s, %v, ships %s, afloat %s", title, v.Size(), ships, game.List(v.Afloat(seen)))
}

// opening returns the position before the first shot.
func (v variant) opening() layouts.Position {
	return layouts.PositionOf(v.rules, engine.Seen{Size: v.Size()})
}

func (v variant) Check(pacer game.Pacer) error { return layouts.Fit(pacer, v.opening()) }

func (v variant) RandomPlacement(pacer game.Pacer, rng *rand.Rand) (engine.Move, error) {
	return placeMove(layouts.Draw(pacer, v.opening(), rng))
}

// placeMove turns the result of drawing a fleet into a move.
func placeMove(fleet engine.Fleet, err error) (engine.Move, error) {
	return engine.Move{Kind: engine.Place, Board: fleet.Cells(), Fleet: fleet}, err
}

// Cost is Long for moves if the board is so crowded that a layout is hard to find. It is Long for a full count
// if ships may not touch, or the board or the fleet is larger than classic's.
func (v variant) Cost(work game.Work) game.Cost {
	p := v.opening()
	if work == game.Moving && p.Crowded() || work == game.Counting && !p.AlwaysExact() {
		return game.Long
	}
	return game.Short
}
