package summary

import (
	"gonum.org/v1/gonum/stat"

	"periscope/bench/internal/finding"
	"periscope/bench/internal/journal"
	"periscope/bench/internal/stats"
)

// FirstGames is the number of a player's games that the slower statistics use.
const FirstGames = 200

// fewestToFit is the fewest games from which a weight is fitted.
const fewestToFit = 10

// A LuckFit finds how much of the estimated luck to remove from a player's shots. The estimate
// assumes that a player follows up its hits, so it overcorrects one that does not.
type LuckFit struct {
	shots, luck []float64
	knowledge   finding.Knowledge
}

// Add includes one of the FirstGames.
func (f *LuckFit) Add(g *journal.Game) {
	f.shots = append(f.shots, float64(len(g.Moves)))
	f.luck = append(f.luck, luckOf(g))
	f.knowledge.Add(g)
}

// Weight is 1, unless removing all the luck would add variance. Then it is the weight that
// minimises the variance. Luck has mean zero, so every weight gives the same mean. The exception
// is a player that knows the boards, whose hits are not luck: its weight is 0.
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
