package tactics

import (
	"math"
	"math/rand/v2"
	"testing"

	"periscope/ai/internal/submarine/layouts"
	"periscope/engine/submarine"
)

func TestZonesFollowTheRings(t *testing.T) {
	drawing := [...]string{"0123210", "1456541", "2578752", "3689863", "2578752", "1456541", "0123210"}
	for slot := range layouts.Board.All() {
		if c := layouts.CellAt(slot); zoneOf(slot) != int(drawing[c.Y][c.X]-'0') {
			t.Errorf("%v is in zone %d, want %c", c, zoneOf(slot), drawing[c.Y][c.X])
		}
	}
}

func TestMasterShootsOnlyWhereAShipMayLie(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 0))
	var seeker Seeker
	for range 10 {
		ships := AllPlacements.Draw(rng).Cells()
		for p := (layouts.Position{}); p.Hits != ships; {
			odds, counts := seeker.Odds(p), layouts.Count(p)
			total := 0.0
			for slot, share := range odds {
				total += share
				if share > 0 && (!p.Open().Has(slot) || counts.Covering[slot] == 0) {
					t.Fatalf("%+v: odds of %v on %v", p, share, layouts.CellAt(slot))
				}
			}
			if !(math.Abs(total-1) < 1e-9) {
				t.Fatalf("%+v: the odds sum to %v", p, total)
			}
			slot := odds.Draw(rng)
			p = p.With(slot, ships.Has(slot))
		}
	}
}

func TestPatternsTellClustersApart(t *testing.T) {
	drawing := [...]string{
		"XXb.pXX",
		"XXb....",
		"bb...r.",
		".m..rXr",
		"mXm.rXr",
		"mXXmrXr",
		".mm..r.",
	}
	drawn := map[byte]layouts.Bits{}
	for slot := range layouts.Board.All() {
		c := layouts.CellAt(slot)
		drawn[drawing[c.Y][c.X]] |= 1 << slot
	}
	patterns := shapesOf(drawn['X']).patterns()
	for letter, pattern := range map[byte]int{'b': besideBlock, 'r': besideRun, 'p': endOfPair, 'm': besideIrregular} {
		if got := patterns[pattern] & layouts.Board &^ drawn['X']; got != drawn[letter] {
			t.Errorf("%c matches %x, want %x", letter, got, drawn[letter])
		}
	}
}

// masterOdds asks a seeker that has seen no other position.
func masterOdds(p layouts.Position) Odds { return new(Seeker).Odds(p) }

// eachPosition visits the positions of a few of master's games.
func eachPosition(visit func(layouts.Position)) {
	rng := rand.New(rand.NewPCG(4, 0))
	for range 4 {
		ships := AllPlacements.Draw(rng).Cells()
		for p := (layouts.Position{}); p.Hits != ships; {
			visit(p)
			slot := Master(p, rng)
			p = p.With(slot, ships.Has(slot))
		}
	}
}

func TestASeekerKeepsNoStateThatMatters(t *testing.T) {
	var seeker Seeker
	eachPosition(func(p layouts.Position) {
		if seeker.Odds(p) != masterOdds(p) {
			t.Fatalf("%+v: the odds depend on earlier positions", p)
		}
	})
}

func TestMasterPlaysAlikeOnATurnedBoard(t *testing.T) {
	eachPosition(func(p layouts.Position) {
		odds, hits, misses := masterOdds(p), imagesOf(p.Hits), imagesOf(p.Misses)
		for symmetry := range layouts.Symmetries {
			turned := masterOdds(layouts.Position{Hits: hits[symmetry], Misses: misses[symmetry]})
			for slot := range p.Open().All() {
				if got := turned[layouts.Image(slot, symmetry)]; !(math.Abs(got-odds[slot]) < 1e-9) {
					t.Fatalf("%+v: odds of %v become %v under symmetry %d", p, odds[slot], got, symmetry)
				}
			}
		}
	})
}

// lab relies on this to estimate the end of a game without playing it.
func TestMissesKeepTheLastCellsOddsInProportion(t *testing.T) {
	checked := 0
	eachPosition(func(p layouts.Position) {
		if p.Hits.Len() != submarine.ShipCells-1 {
			return
		}
		missed := p.Open().First()
		next := p.With(missed, false)
		before, after := masterOdds(p), masterOdds(next)
		for slot := range next.Open().All() {
			checked++
			if want := before[slot] / (1 - before[missed]); !(math.Abs(after[slot]-want) < 1e-6) {
				t.Fatalf("%+v: odds of %v after a miss, want %v", p, after[slot], want)
			}
		}
	})
	if checked == 0 {
		t.Error("no game had a choice for its last cell")
	}
}

func TestMastersWeightsFillItsNetworkExactly(t *testing.T) {
	size := 0
	for _, layer := range masterNetwork() {
		size += 4 * len(layer.weights)
	}
	if size != len(masterWeights) {
		t.Errorf("the network takes %d bytes, and master.weights has %d", size, len(masterWeights))
	}
}

func TestAFactorOfZeroRulesAPatternOut(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 0))
	for range 50 {
		fleet := Hider{}.Draw(rng)
		for _, ship := range fleet[:Larger] {
			if ship&Edge == 0 || ship.Neighbours()&fleet.Cells()&^ship != 0 {
				t.Fatalf("in %x a larger ship is off the edge or touches another", fleet)
			}
		}
	}
}
