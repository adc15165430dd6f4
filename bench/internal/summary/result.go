package summary

import (
	"cmp"
	"strings"

	"periscope/bench/internal/journal"
	"periscope/bench/internal/stats"
)

// A Result is a game with its figures: a line of games.jsonl.
type Result struct {
	Format        int      `json:"format"`
	Shots         int      `json:"shots"`
	AdjustedShots *float64 `json:"adjusted_shots,omitempty"`
	// Score is Identifier's: the queries, or the number of cells on the board
	// unless the guess was right. A wild guess then costs more than any search.
	Score  *float64 `json:"score,omitempty"`
	Regret float64  `json:"regret"`
	// Lost is the shots that the choices lost. See journal.Game.ShotsLost.
	Lost *float64 `json:"shots_lost,omitempty"`
	journal.Game
}

// Grade computes a game's measures, given the player's LuckFit.Weight.
func Grade(game journal.Game, ranking Measure, luckWeight float64) *Result {
	r := &Result{Format: journal.GamesFormat, Shots: len(game.Moves), Game: game}
	for _, m := range game.Moves {
		r.Regret += m.Regret
	}
	if game.Guess != nil {
		r.Regret += game.Guess.Regret
	}
	r.Regret = stats.Round(r.Regret)
	if lost := game.ShotsLost(); lost != nil {
		r.Lost = new(stats.Round(*lost))
	}
	switch {
	case ranking == AdjustedShots:
		r.AdjustedShots = new(stats.Round(float64(r.Shots) - luckWeight*luckOf(&game)))
	case ranking == Score && r.solved():
		r.Score = new(float64(r.Shots))
	case ranking == Score:
		r.Score = new(float64(r.area()))
	}
	return r
}

// WithoutHeat returns r without the heat maps, which only a replay needs.
func (r Result) WithoutHeat() Result {
	r.Moves = append([]journal.Move{}, r.Moves...)
	for i := range r.Moves {
		r.Moves[i].Heat = nil
	}
	if r.Guess != nil {
		r.Guess = new(*r.Guess)
		r.Guess.Heat = nil
	}
	return r
}

// Figure returns the measure by which a run is ranked.
func (r *Result) Figure() float64 {
	return *cmp.Or(r.AdjustedShots, r.Score, new(float64(r.Shots)))
}

// possibleShots is the range of lengths that a game on r's board could have.
func (r *Result) possibleShots() stats.Range {
	possible := stats.Range{High: float64(r.area())}
	if r.Guess == nil {
		possible.Low = float64(strings.Count(strings.Join(r.Rows, ""), "#"))
	}
	return possible
}

func (r *Result) area() int { return len(r.Rows) * len(r.Rows[0]) }

func (r *Result) solved() bool { return r.Guess == nil || r.Guess.Correct }

// race returns how a two-sided game would have ended, with the solver shooting at the player's
// fleet. Neither side's shots depend on the other's, so the shot counts decide it for both move
// orders. That is true even if a hit earns another shot, since both need the same number of hits.
func (r *Result) race() (winsFirst, winsSecond, draw bool) {
	if !r.solved() {
		return false, false, false
	}
	ahead, level := r.Shots < len(r.Attack), r.Shots == len(r.Attack)
	if r.Guess != nil {
		return ahead, ahead, level
	}
	return ahead || level, ahead, false
}

// samples gather the measures of several games.
type samples struct{ shots, adjusted, score, regret, lost stats.Sample }

// add includes r's measures, less those of base.
func (s *samples) add(r, base *Result) {
	s.shots.Add(float64(r.Shots - base.Shots))
	s.regret.Add(r.Regret - base.Regret)
	if r.AdjustedShots != nil {
		s.adjusted.Add(*r.AdjustedShots - *base.AdjustedShots)
	}
	if r.Score != nil {
		s.score.Add(*r.Score - *base.Score)
	}
	if r.Lost != nil && base.Lost != nil {
		s.lost.Add(*r.Lost - *base.Lost)
	}
}

// origin is a base of zero, for adding measures that are not differences.
var origin = &Result{AdjustedShots: new(0.0), Score: new(0.0), Lost: new(0.0)}

func (s *samples) measures(shots, regret, lost stats.Range) Measures {
	return Measures{
		Shots: s.shots.Estimate(shots), AdjustedShots: s.adjusted.Estimate(shots),
		Score: s.score.Estimate(shots), Regret: s.regret.Estimate(regret), ShotsLost: s.lost.Estimate(lost),
	}
}
