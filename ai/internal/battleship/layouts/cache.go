package layouts

import (
	lru "github.com/hashicorp/golang-lru/v2"

	"periscope/ai/game"
)

type cacheKey struct {
	Position
	effort game.Effort
}

// cache holds one entry for all of a position's turns and flips: 10 MB when full.
var cache, _ = lru.New[cacheKey, *Counts](4096)

// Recall is Count, from a bounded cache where it can. The result is the caller's
// own, and does not depend on what the cache holds.
func Recall(pacer game.Pacer, p Position, effort game.Effort) (*Counts, error) {
	if p.countsAsDifference() {
		// The first of its two positions was most likely counted for the last shot.
		return difference(pacer, p, Recall)
	}
	if p.AlwaysExact() {
		effort = game.Quick
		if p.Afloat.Len() <= 2 {
			return Count(pacer, p, effort)
		}
	}
	least, turn := p.canonical()
	known, found := cache.Get(cacheKey{least, effort})
	if !found {
		var err error
		if known, err = Count(pacer, least, effort); err != nil {
			return nil, err
		}
		cache.Add(cacheKey{least, effort}, known)
	}
	counts := &Counts{Layouts: known.Layouts, Unhit: known.Unhit, Exact: known.Exact}
	for c := range p.Free.All() {
		counts.Covering[SlotOf(c)] = known.Covering[SlotOf(turn.of(c, p.Size))]
	}
	return counts, nil
}
