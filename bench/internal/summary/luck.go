package summary

import (
	"gonum.org/v1/gonum/stat"

	"periscope/bench/internal/finding"
	"periscope/bench/internal/journal"
	"periscope/bench/internal/stats"
)

// FirstGames is how many of a player's games the costlier statistics look at.
const FirstGames = 200

// fewestToFit is the fewest games from which a weight is fitted.
const fewestToFit = 10

// A LuckFit finds how much of its luck to take out of a player's shots. Luck is
// an estimate of what a hit saves, which supposes that the hit is put to use.
type LuckFit struct {
	shots, luck []float64
	knowledge   finding.Knowledge
}

// Add includes one of the FirstGames.
func (f *LuckFit) Add(g *journal.Game) {
	f.shots, f.luck = append(f.shots, float64(len(g.Moves))), append(f.luck, luckOf(g))
	f.knowledge.Add(g)
}

// Weight is 1, unless taking out all luck would add variance. Then it is the
// weight that leaves the least. Luck has a mean of zero, so any weight gives the
// same mean, except for a player that knows the boards: its hits are no luck.
func (f *LuckFit) Weight() float64 {
	if f.knowledge.Findings(nil) != nil {
		return 0
	}
	if len(f.luck) < fewestToFit {
		return 1
	}
	if _, slope := stat.LinearRegression(f.luck, f.shots, nil, false); slope < 0.5 {
		return stats.Round(max(0, slope))
	}
	return 1
}

func luckOf(g *journal.Game) (luck float64) {
	for _, m := range g.Moves {
		luck += m.Luck
	}
	return luck
}
