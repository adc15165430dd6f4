package layouts

import (
	"math/rand/v2"

	"periscope/engine"
	"periscope/engine/polyomino"
)

// enumerate visits every layout, straight from the rules.
func enumerate(p Position, visit func(cells engine.CellSet, layout []engine.Ship)) {
	type place struct {
		ship          engine.Ship
		cells, barred engine.CellSet
	}
	lengths, places := p.Afloat.Lengths(), map[int][]place{}
	for length := range p.Afloat.Kinds {
		for _, s := range p.Size.Ships(engine.Size{Width: length, Height: 1}) {
			cells, barred := s.Cells(), s.Cells()
			if !p.Touching {
				barred = polyomino.Halo(cells)
			}
			if cells.Minus(p.Free).Empty() && !cells.Minus(p.Hits).Empty() {
				places[length] = append(places[length], place{s, cells, barred})
			}
		}
	}
	var next func(layout []engine.Ship, from int, cells, barred engine.CellSet)
	next = func(layout []engine.Ship, from int, cells, barred engine.CellSet) {
		n := len(layout)
		if n == len(lengths) {
			if p.Hits.Minus(cells).Empty() {
				visit(cells, layout)
			}
			return
		}
		if n == 0 || lengths[n] != lengths[n-1] {
			from = 0
		}
		for i, s := range places[lengths[n]][from:] {
			if s.cells.Intersect(barred).Empty() {
				next(append(layout, s.ship), from+i+1, cells.Union(s.cells), barred.Union(s.barred))
			}
		}
	}
	next(make([]engine.Ship, 0, len(lengths)), 0, engine.CellSet{}, engine.CellSet{})
}

func plainCount(p Position) Counts {
	counts := Counts{Exact: true}
	enumerate(p, func(cells engine.CellSet, layout []engine.Ship) {
		counts.Layouts++
		for _, s := range layout {
			if p.Hits.Empty() || s.Cells().Intersect(p.Hits).Empty() {
				counts.Unhit[s.Piece().Width]++
			}
		}
		for c := range cells.All() {
			counts.Covering[SlotOf(c)]++
		}
	})
	return counts
}

// randomPosition makes a position of any size, fleet and rule that has few
// enough layouts to enumerate. Its marks are random, so some have none.
func randomPosition(rng *rand.Rand) Position {
	p := Position{Size: engine.Size{Width: 5 + rng.IntN(4), Height: 5 + rng.IntN(4)}, Touching: rng.IntN(2) == 0}
	if rng.IntN(4) == 0 {
		p.Size = engine.Size{Width: 5 + rng.IntN(11), Height: 5 + rng.IntN(11)}
	}
	longest := 1 + rng.IntN(MaxLength)
	for range 1 + rng.IntN(7) {
		p.Afloat += one(1 + rng.IntN(longest))
	}
	p.Free = p.Size.Cells()
	// Putting no miss on one real layout keeps most positions possible.
	var spared engine.CellSet
	for _, length := range p.Afloat.Lengths() {
		if s, _ := anyPlace(maskOf(p.Free.Minus(polyomino.Halo(spared))), length, rng); s != nil {
			spared = spared.Union(s.cells.cells())
		}
	}
	for {
		work := 1.0
		for length := range p.Afloat.Kinds {
			work *= choose(maskOf(p.Free).places(length), p.Afloat.Count(length))
		}
		water := p.Free.Minus(spared)
		if work < 30_000 || water.Empty() {
			break
		}
		p.Free = p.Free.Minus(engine.SetOf(water.Nth(rng.IntN(water.Len()))))
	}
	for range rng.IntN(3) * rng.IntN(4) {
		from := spared
		if from.Empty() || rng.IntN(8) == 0 {
			from = p.Free
		}
		p.Hits = p.Hits.With(from.Nth(rng.IntN(from.Len())))
	}
	return p
}
