package submarine

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"periscope/ai/game"
	"periscope/ai/internal/habits"
	"periscope/ai/internal/memory"
	"periscope/ai/internal/submarine/layouts"
	"periscope/ai/internal/submarine/tactics"
	"periscope/engine"
)

// master is the one player that remembers earlier games, and expects people's habits.
type master struct{ *player }

func (m master) Remember(v game.Variant, opponent game.Opponent) game.Strategy {
	remembering := memory.Memory{Strategy: m.player, Variant: v, Policy: masterPolicy}
	return remembering.Against(opponent, habits.Rules{Size: rules{}.Size(), Pieces: rules{}.Pieces(), Touching: true})
}

// masterPolicy tilts master's usual odds towards the cells that are likely, and that habits have made likelier.
// It keeps some of their randomness, which makes any one layout a poor way to beat it.
func masterPolicy(_ game.Pacer, view engine.PublicView, chances []float64) ([]float64, error) {
	// These powers were chosen with "lab people". Higher ones gain more on habits, and lose more on uniform fleets.
	const powerOfChance, powerOfGain = 3, 2
	p := layouts.PositionOf(view.Seen)
	var seeker tactics.Seeker
	usual, counts := seeker.Odds(p), layouts.CachedCount(p)
	odds := make([]float64, view.Seen.Size.Area())
	for slot := range p.Open().All() {
		i := view.Seen.Size.Index(layouts.CellAt(slot))
		odds[i] = usual[slot]
		if chances != nil && odds[i] > 0 {
			gain := chances[i] / counts.Chance(slot)
			odds[i] *= math.Pow(chances[i], powerOfChance) * math.Pow(gain, powerOfGain)
		}
	}
	floats.Scale(1/floats.Sum(odds), odds)
	return odds, nil
}
