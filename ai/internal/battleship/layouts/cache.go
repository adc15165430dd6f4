package layouts

import (
	"context"
	"slices"

	lru "github.com/hashicorp/golang-lru/v2"

	"periscope/engine"
	"periscope/internal/game"
)

type cacheKey struct {
	Position
	effort game.Effort
}

// cache holds one entry for all of a position's turns and flips: 10 MB when full.
var cache, _ = lru.New[cacheKey, *Counts](4096)

// Forget empties the cache, for measurements.
func Forget() { cache.Purge() }

// Recall is Count, from a bounded cache where it can. The result is the caller's
// own, and does not depend on what the cache holds.
func Recall(ctx context.Context, p Position, effort game.Effort) (*Counts, error) {
	if p.countsAsDifference() {
		// The first of its two positions was most likely counted for the last shot.
		return difference(ctx, p, Recall)
	}
	if p.AlwaysExact() {
		effort = game.Quick
		if p.Afloat.Len() <= 2 {
			return Count(ctx, p, effort)
		}
	}
	least, turn := p.canonical()
	known, found := cache.Get(cacheKey{least, effort})
	if !found {
		var err error
		if known, err = Count(ctx, least, effort); err != nil {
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

// A symmetry is one of the eight turns and flips.
type symmetry struct{ flipX, flipY, transpose bool }

func (s symmetry) of(c engine.Cell, size engine.Size) engine.Cell {
	if s.flipX {
		c.X = size.Width - 1 - c.X
	}
	if s.flipY {
		c.Y = size.Height - 1 - c.Y
	}
	if s.transpose {
		c.X, c.Y = c.Y, c.X
	}
	return c
}

func (s symmetry) image(cells engine.CellSet, size engine.Size) (image engine.CellSet) {
	for c := range cells.All() {
		image = image.With(s.of(c, size))
	}
	return image
}

// canonical returns the least of p's images that are no wider than they are
// high, which suits a sweep, and the symmetry that gives it.
func (p Position) canonical() (least Position, turn symmetry) {
	blocked := p.Size.Cells().Minus(p.Free)
	var leastKey []uint64
	least = p
	least.Size = engine.Size{Width: min(p.Size.Width, p.Size.Height), Height: max(p.Size.Width, p.Size.Height)}
	var buffer [8]uint64
	for i := range 8 {
		s := symmetry{i&1 != 0, i&2 != 0, i&4 != 0}
		if p.Size.Width != p.Size.Height && s.transpose != (p.Size.Width > p.Size.Height) {
			continue
		}
		b, h := s.image(blocked, p.Size), s.image(p.Hits, p.Size)
		key := [8]uint64{b[0], b[1], b[2], b[3], h[0], h[1], h[2], h[3]}
		if leastKey == nil || slices.Compare(key[:], leastKey) < 0 {
			buffer, turn = key, s
			leastKey, least.Free, least.Hits = buffer[:], least.Size.Cells().Minus(b), h
		}
	}
	return least, turn
}
