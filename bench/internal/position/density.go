package position

import (
	"context"
	"slices"
	"sync"

	"periscope/ai/game"
	"periscope/engine"
)

// A hit factor is how much more a placement counts for each hit that it covers.
const (
	// estimatingFactor gives about the least error on the training set of chances, in all three games.
	estimatingFactor = 2
	// playingFactor is high enough for the likeliest cell to lie beside a hit, as it does for a good player.
	playingFactor = 8
)

// Density estimates the open cells' chances, by Size.Index. It counts each ship's
// placements on their own, as if the other ships were not there.
func Density(ctx context.Context, v game.Variant, seen engine.Seen) []float64 {
	return density(ctx, v, seen, estimatingFactor)
}

func density(ctx context.Context, v game.Variant, seen engine.Seen, hitFactor float64) []float64 {
	size, open := seen.Size, seen.Open()
	chances, weights := make([]float64, size.Area()), make([]float64, size.Area())
	blocked := seen.Misses.Union(seen.Sunk.Cells())
	for _, places := range placements(ctx, v, seen) {
		clear(weights)
		total := 0.0
		for _, cells := range places {
			if !cells.Intersect(blocked).Empty() {
				continue
			}
			weight := 1.0
			for range cells.Intersect(seen.Hits).Len() {
				weight *= hitFactor
			}
			total += weight
			for c := range cells.Intersect(open).All() {
				weights[size.Index(c)] += weight
			}
		}
		for i, weight := range weights {
			if weight > 0 {
				// The conversion prevents a fused multiply-add, whose result differs between machines.
				chances[i] += float64((1 - chances[i]) * (weight / total))
			}
		}
	}
	return chances
}

// placements lists, for each ship not known to be sunk, the sets of cells that it could cover.
func placements(ctx context.Context, v game.Variant, seen engine.Seen) (ships [][]engine.CellSet) {
	if counter, ok := v.(game.Counter); ok {
		return counter.Placements(game.Unpaced(ctx), seen)
	}
	pieces := v.(game.Sinker).Pieces()
	for ship := range seen.Sunk.All() {
		i := slices.Index(pieces, ship.Piece())
		pieces = slices.Delete(pieces, i, i+1)
	}
	for _, piece := range pieces {
		ships = append(ships, placementsOnEmptyBoard(seen.Size, piece))
	}
	return ships
}

// placementCache maps a board's size and a piece to its placements.
var placementCache sync.Map

func placementsOnEmptyBoard(board, piece engine.Size) (places []engine.CellSet) {
	key := [2]engine.Size{board, piece}
	if cached, ok := placementCache.Load(key); ok {
		return cached.([]engine.CellSet)
	}
	for _, ship := range board.Ships(piece) {
		places = append(places, ship.Cells())
	}
	placementCache.Store(key, places)
	return places
}

// Highest returns the open cells that tie for the highest score. Scores are by Size.Index.
func Highest(seen engine.Seen, scores []float64) (best engine.CellSet) {
	most := 0.0
	for c := range seen.Open().All() {
		switch score := scores[seen.Size.Index(c)]; {
		case best.Empty() || score > most:
			most, best = score, engine.SetOf(c)
		case score == most:
			best = best.With(c)
		}
	}
	return best
}
