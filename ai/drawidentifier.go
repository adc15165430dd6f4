package ai

import (
	"context"
	"math/rand/v2"

	"periscope/ai/internal/identifier/packing"
	"periscope/engine"
	"periscope/engine/identifier"
	"periscope/engine/polyomino"
)

// CheckFeasible accepts rules only once it has found a legal board. It refuses
// a fleet that cannot exist or fit as invalid_parameters, with the reason, and
// one that its work budget cannot settle as too_complex. A Random fleet's
// shapes need not have been drawn yet.
func CheckFeasible(ctx context.Context, rules identifier.Rules) error {
	return packing.Check(ctx, rules)
}

// DrawRules completes p, drawing shapes that fit if the fleet is Random. It
// refuses what CheckFeasible refuses.
func DrawRules(ctx context.Context, p identifier.Params, rng *rand.Rand) (identifier.Rules, error) {
	var (
		shapes []polyomino.Shape
		err    error
	)
	if p.Fleet == identifier.Random {
		shapes, err = packing.Shapes(ctx, p, rng)
	} else {
		err = CheckFeasible(ctx, identifier.Rules{Params: p})
	}
	if err != nil {
		return identifier.Rules{}, err
	}
	return identifier.NewRules(p, shapes)
}

// drawIdentifierBoard chooses shapes first and positions second, as people do.
func drawIdentifierBoard(ctx context.Context, rules identifier.Rules, rng *rand.Rand) (engine.CellSet, error) {
	return packing.Board(ctx, rules, rng)
}
