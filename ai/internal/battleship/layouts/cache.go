package layouts

import (
	lru "github.com/hashicorp/golang-lru/v2"

	"periscope/ai/game"
)

type cacheKey struct {
	Position
	effort game.Effort
}

// cache holds one entry for all rotations and reflections of a position, and 10 MB when full.
var cache, _ = lru.New[cacheKey, *Counts](4096)

// CachedCount is Count with a cache. The caller may modify the result, which is the same
// whether or not it was cached.
func CachedCount(pacer game.Pacer, p Position, effort game.Effort) (*Counts, error) {
	if p.countsAsDifference() {
		// The position without the hit was probably cached at the previous shot.
		return countByDifference(pacer, p, CachedCount)
	}
	if p.AlwaysExact() {
		effort = game.Quick
		if p.Afloat.Len() <= 2 {
			return Count(pacer, p, effort)
		}
	}
	canonical, transform := p.canonical()
	key := cacheKey{canonical, effort}
	cached, found := cache.Get(key)
	if !found {
		var err error
		if cached, err = Count(pacer, canonical, effort); err != nil {
			return nil, err
		}
		cache.Add(key, cached)
	}
	counts := &Counts{Layouts: cached.Layouts, Unhit: cached.Unhit, Exact: cached.Exact}
	for c := range p.Free.All() {
		counts.Covering[SlotOf(c)] = cached.Covering[SlotOf(transform.Cell(c, p.Size))]
	}
	return counts, nil
}
