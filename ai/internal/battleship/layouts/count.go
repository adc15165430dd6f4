package layouts

import (
	"errors"

	"periscope/ai/game"
	"periscope/engine"
)

// A budget limits each counting method.
type budget struct {
	// listing is in steps of about 10 ns, sweep in 8-byte words of memory, and sample in particles.
	listing, sweep, sample int
}

var budgets = [...]budget{
	game.Quick:    {listing: 3_000_000, sweep: 1_000_000, sample: 8_000},
	game.Thorough: {listing: 50_000_000, sweep: 6_000_000, sample: 100_000},
}

// AlwaysExact reports whether Count is exact at any effort, with no budget. That holds
// for games whose board and fleet are no larger than classic's.
func (p Position) AlwaysExact() bool {
	const area, ships, cells = 100, 5, 17
	return p.Touching && p.Size.Area() <= area && p.Afloat.Len() <= ships && p.Afloat.Cells() <= cells
}

// Count counts a position's layouts exactly if the effort's budget allows, and otherwise
// estimates them. A count of zero is always exact: if a sample finds no layout, and no
// search proves that there is none, Count returns too_complex.
func Count(pacer game.Pacer, p Position, effort game.Effort) (*Counts, error) {
	if p.countsAsDifference() {
		return countByDifference(pacer, p, Count)
	}
	counts := &Counts{Exact: true}
	if p.tooFewShips() || p.Cramped() != 0 {
		return counts, nil
	}
	if p.AlwaysExact() {
		return counts, countByListing(pacer, p, unlimited, counts)
	}
	for _, b := range budgets[effort:] {
		// A short listing is quicker than any sweep, and a long one slower than most.
		err := countByListing(pacer, p, b.listing/40, counts)
		if errors.Is(err, errOverBudget) {
			err = countBySweep(pacer, p, b.sweep, counts)
		}
		if errors.Is(err, errOverBudget) {
			err = countByListing(pacer, p, b.listing, counts)
		}
		if errors.Is(err, errOverBudget) {
			err = estimate(pacer, p, b.sample, counts)
		}
		if !errors.Is(err, errOverBudget) {
			return counts, err
		}
	}
	return nil, engine.Errorf(engine.TooComplex, "the search found no layout that fits this board, "+
		"and reached its limit before it could rule one out: check the marks and the ships afloat")
}

// countsAsDifference reports whether countByDifference applies, and is quicker than trying each
// ship over the hit. It cannot handle one-cell ships, as one on the hit would have been sunk.
func (p Position) countsAsDifference() bool {
	return p.Hits.Len() == 1 && p.AlwaysExact() && p.Afloat.Len() >= 3 && p.Afloat.Count(1) == 0
}

type countFunc func(game.Pacer, Position, game.Effort) (*Counts, error)

// countByDifference counts a position with one hit as all the layouts that fit its
// misses, less those that avoid the hit.
func countByDifference(pacer game.Pacer, p Position, count countFunc) (*Counts, error) {
	unmarked := p
	unmarked.Hits = engine.CellSet{}
	counts, err := count(pacer, unmarked, game.Quick)
	if err != nil {
		return nil, err
	}
	unmarked.Free = p.Free.Minus(p.Hits)
	avoiding, err := count(pacer, unmarked, game.Quick)
	if err != nil {
		return nil, err
	}
	counts.Layouts -= avoiding.Layouts
	for slot, n := range &avoiding.Covering {
		counts.Covering[slot] -= n
	}
	// The subtraction does not tell which ship was hit, so Unhit is approximated.
	rough := approximation{board: p.board()}
	layouts := rough.coverHits(rough.free, p.Afloat)
	for length, n := range rough.Unhit {
		counts.Unhit[length] = 0
		if n > 0 {
			counts.Unhit[length] = n / layouts * counts.Layouts
		}
	}
	return counts, nil
}

// tooFewShips is a quick test for impossible positions. It looks for a hit that no ship can
// cover, or for more hits that each need a ship of their own than there are ships.
func (p Position) tooFewShips() bool {
	b, needed := p.board(), 0
	var buffer [maxOver]*ship
	apart := b.hits
	for slot := range b.hits.all {
		over := b.over(buffer[:0], b.free, p.Afloat, slot)
		if len(over) == 0 {
			return true
		}
		if apart.first() == slot {
			needed++
			for _, s := range over {
				apart = apart.minus(s.cells)
			}
		}
	}
	return needed > p.Afloat.Len()
}
