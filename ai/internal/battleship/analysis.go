package battleship

import (
	"math"

	"periscope/ai/game"
	"periscope/ai/internal/battleship/layouts"
	"periscope/ai/internal/battleship/luck"
	"periscope/engine"
)

func (v variant) Analyze(pacer game.Pacer, seen engine.Seen, effort game.Effort) (game.Analysis, error) {
	size := v.Size()
	if seen.Size != size {
		return game.Analysis{}, engine.Errorf(engine.InvalidParameters,
			"width and height say %v, and the board is %v", size, seen.Size)
	}
	p := layouts.PositionOf(v.rules, seen)
	counts, err := layouts.CachedCount(pacer, p, effort)
	if err != nil {
		return game.Analysis{}, err
	}
	if counts.Layouts == 0 {
		return game.Analysis{}, v.whyNoLayout(pacer, p, seen)
	}
	open := seen.Open()
	// Chance and Worth share one allocation.
	figures := make([]float64, 2*size.Area())
	a := game.Analysis{
		Seen: seen, Layouts: max(1, math.Round(counts.Layouts)), Exact: counts.Exact,
		Chance: figures[:size.Area():size.Area()], Worth: figures[size.Area():],
		Best: layouts.Best(open, &counts.Covering),
	}
	for c := range seen.Hits.All() {
		a.Chance[size.Index(c)] = 1
	}
	possible := seen.Hits
	for c := range open.All() {
		i := size.Index(c)
		a.Chance[i] = counts.Chance(c)
		if a.Chance[i] > 0 {
			a.Worth[i] = a.Chance[i]
			possible = possible.With(c)
		}
	}
	if a.Exact && possible.Len() == v.ShipCells() {
		a.Solution = possible
	}
	return a, nil
}

// whyNoLayout returns the most specific error for a position that no layout fits.
func (v variant) whyNoLayout(pacer game.Pacer, p layouts.Position, seen engine.Seen) error {
	if err := v.Check(pacer); err != nil {
		return err
	}
	if beside := p.Hits.Minus(p.Free); !beside.Empty() {
		return contradiction("board",
			"the hit at %v touches a sunk ship, and ships may not touch: check the marks", beside.Nth(0))
	}
	if length := p.Cramped(); length != 0 {
		return contradiction("board",
			"the misses leave too little room for the ships afloat of length %d or more: check the marks and afloat",
			length)
	}
	return engine.Errorf(engine.InconsistentBoard,
		"no layout of the ships afloat (%s) fits these %d hits and %d misses: check the marks, "+
			"and that each sunk ship is marked '#'",
		listed(p.Afloat), p.Hits.Len(), seen.Misses.Len())
}

func (v variant) Luck(pacer game.Pacer, a game.Analysis, c engine.Cell, after engine.Seen) (float64, error) {
	return luck.Of(pacer, layouts.PositionOf(v.rules, a.Seen), c, layouts.PositionOf(v.rules, after))
}

func (v variant) Outlook(pacer game.Pacer, seen engine.Seen) (game.Outlook, error) {
	p := layouts.PositionOf(v.rules, seen)
	counts, err := layouts.CachedCount(pacer, p, game.Quick)
	if err != nil {
		return game.Outlook{}, err
	}
	outlook := luck.Outlook(&p, counts)
	outlook.ShootAgain = v.rules.Params().ShootAgain
	return outlook, nil
}
