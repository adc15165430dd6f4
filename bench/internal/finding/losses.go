package finding

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"periscope/ai/grade"
	"periscope/bench/internal/journal"
	"periscope/bench/internal/stats"
)

// LosesShots is the code of the finding that says where a player's shots were lost.
const LosesShots = "loses_shots"

// tolerableLoss is in shots a game. Battleship's solver loses a little less.
const tolerableLoss = 1.5

// The causes of a loss that are not among the grader's reasons.
const (
	fallback grade.Reason = "fallback"
	// nearlyBest is for shots that lost too little to be given a reason.
	nearlyBest grade.Reason = "nearly_best"
)

var causes = map[grade.Reason]string{
	grade.NoShipFits:    "shooting where no ship afloat fits",
	grade.OffLine:       "shooting beside a line of hits instead of along it",
	grade.UnfinishedHit: "leaving a hit unfinished",
	grade.SpentHit:      "shooting beside hits that are no longer a lead",
	grade.OffPattern:    "leaving its own search pattern",
	grade.LessLikely:    "choosing less likely cells",
	grade.RulesOutLess:  "choosing cells where a miss rules out less",
	fallback:            "giving no legal move",
	nearlyBest:          "choosing cells that are nearly best",
}

// Losses adds up the shots that a player's choices lost, by their reasons. The zero value is empty.
type Losses struct {
	// excess holds each game's loss less tolerableLoss.
	excess   stats.Sample
	byReason map[grade.Reason]float64
}

// Add includes a finished game, if it was graded in shots.
func (l *Losses) Add(g *journal.Game) {
	lost := g.ShotsLost()
	if lost == nil {
		return
	}
	l.excess.Add(*lost - tolerableLoss)
	if l.byReason == nil {
		l.byReason = map[grade.Reason]float64{}
	}
	for _, m := range g.Moves {
		switch {
		case *m.Cost == 0:
		case m.Fallback:
			l.byReason[fallback] += *m.Cost
		default:
			l.byReason[cmp.Or(m.Reason, nearlyBest)] += *m.Cost
		}
	}
}

// ByReason returns the mean shots lost in a game for each reason that occurred.
func (l *Losses) ByReason() map[grade.Reason]float64 {
	means := map[grade.Reason]float64{}
	for reason, sum := range l.byReason {
		means[reason] = stats.Round(sum / float64(l.excess.Len()))
	}
	return means
}

// Findings names the chief causes, if the player loses significantly more than is tolerable.
func (l *Losses) Findings() []Finding {
	const mostNamed, leastShown = 3, 0.05
	if !l.excess.Above(habitAlpha) {
		return nil
	}
	means := l.ByReason()
	reasons := slices.SortedFunc(maps.Keys(means), func(a, b grade.Reason) int {
		return cmp.Or(cmp.Compare(means[b], means[a]), cmp.Compare(a, b))
	})
	total := 0.0
	var chief []string
	for _, reason := range reasons {
		total += means[reason]
		if len(chief) < mostNamed && means[reason] >= leastShown {
			chief = append(chief, fmt.Sprintf("%.1f by %s", means[reason], causes[reason]))
		}
	}
	detail := fmt.Sprintf("It loses %.1f shots a game against the best known play, chiefly %s. "+
		"A good player loses under %.1f.", total, strings.Join(chief, "; "), tolerableLoss)
	return []Finding{{LosesShots, detail}}
}
