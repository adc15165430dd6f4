package battleship

import (
	"fmt"
	"math/rand/v2"

	"periscope/ai/game"
	"periscope/ai/internal/battleship/layouts"
	"periscope/ai/internal/battleship/tactics"
	"periscope/engine"
)

// A player has a way to shoot, a way to hide its fleet, and a sentence that explains how it shoots.
type player struct {
	shoot  tactics.Shooter
	hide   func(game.Pacer, layouts.Position, *rand.Rand) (engine.Fleet, error)
	method func(p layouts.Position, open engine.CellSet) game.Phrase
}

var players = []game.Player{
	{Name: game.Solver, Strategy: &player{tactics.Solver, layouts.Draw, solverMethod}},
	{Name: "master", Strategy: master{&player{tactics.Master, tactics.Hide, masterMethod}}},
	{Name: "density", Strategy: &player{tactics.Density, layouts.Draw, densityMethod}},
	{Name: "hunt", Strategy: &player{tactics.Hunt, layouts.Draw, huntMethod}},
	{Name: "random", Strategy: &player{tactics.Random, layouts.Draw, randomMethod}},
}

func variantOf(r engine.Rules) (variant, error) {
	own, ok := r.(rules)
	if !ok {
		return variant{}, fmt.Errorf("a Battleship player was given rules of type %T", r)
	}
	return variant{own}, nil
}

func (p *player) Place(pacer game.Pacer, r engine.Rules, rng *rand.Rand) (engine.Move, error) {
	v, err := variantOf(r)
	if err != nil {
		return engine.Move{}, err
	}
	return placeMove(p.hide(pacer, v.opening(), rng))
}

func (p *player) Move(pacer game.Pacer, view engine.PublicView, rng *rand.Rand) (engine.Move, error) {
	v, err := variantOf(view.Rules)
	if err != nil {
		return engine.Move{}, err
	}
	position, open := layouts.PositionOf(v.rules, view.Seen), view.Seen.Open()
	if open.Empty() {
		return engine.Move{}, engine.Errorf(engine.WrongPhase, "every cell has been shot")
	}
	best, err := p.shoot(pacer, position, open)
	if engine.CodeOf(err) == engine.TooComplex {
		// Sampling found no layout, but the game must go on.
		best, err = tactics.Density(pacer, position, open)
	}
	if err != nil {
		return engine.Move{}, err
	}
	return engine.Move{Kind: engine.Shoot, Cell: game.AnyOf(best, rng)}, nil
}
