package wire

import (
	"periscope/ai/game"
	"periscope/engine"
	"periscope/internal/record"
	"periscope/internal/session"
)

// A Review grades a finished game.
type Review struct {
	ID      string         `json:"id"`
	Game    string         `json:"game"`
	Players [2]PlayerGrade `json:"players"`
	Shots   []GradedShot   `json:"shots"`
}

// A PlayerGrade sums up one player's shots. Accuracy and Grades leave
// out those that the solver took in its place.
type PlayerGrade struct {
	Player       engine.Player  `json:"player"`
	Shots        int            `json:"shots"`
	Hits         int            `json:"hits"`
	ExpectedHits float64        `json:"expected_hits"`
	Luck         float64        `json:"luck"`
	BestMoves    int            `json:"best_moves"`
	Regret       float64        `json:"regret"`
	Fallbacks    int            `json:"fallbacks"`
	Accuracy     *float64       `json:"accuracy"`
	Grades       map[string]int `json:"grades"`
}

// A GradedShot is a shot, and the posterior just before it.
type GradedShot struct {
	Shot
	Number     int      `json:"number"`
	Grade      string   `json:"grade"`
	Chance     float64  `json:"chance"`
	BestChance float64  `json:"best_chance"`
	Regret     float64  `json:"regret"`
	Stake      float64  `json:"stake"`
	Skill      *float64 `json:"skill"`
	Luck       float64  `json:"luck"`
	Posterior
}

// The grades of a shot.
const (
	best       = "best"
	good       = "good"
	inaccurate = "inaccurate"
	blunder    = "blunder"
)

// NewReview describes a game's grades.
func NewReview(g *record.Game, grades []session.Grade) Review {
	review := Review{ID: g.ID, Game: g.Name()}
	for _, grade := range grades {
		review.Shots = append(review.Shots, newGradedShot(g, grade))
	}
	for i, p := range players {
		review.Players[i] = newPlayerGrade(g, p, review.Shots)
	}
	return review
}

func newGradedShot(g *record.Game, grade session.Grade) GradedShot {
	a, cell := grade.Before, grade.Shot.Cell()
	chance := a.Chance[a.Seen.Size.Index(cell)]
	shot := GradedShot{
		Shot: newShot(g, grade.Shot), Number: grade.Number, Grade: best, Chance: chance, BestChance: chance,
		Regret: a.Regret(cell), Stake: a.Stake(), Luck: grade.Luck, Posterior: newPosterior(a),
	}
	if shot.Stake > 0 {
		shot.Skill = new(a.Skill(cell))
	}
	// Once the board is known no cell is better than another.
	if !a.Best.Empty() && !a.Best.Has(cell) {
		shot.BestChance, shot.Grade = a.Chance[a.Seen.Size.Index(a.Best.Nth(0))], gradeOf(g.Variant, shot.Regret)
	}
	return shot
}

// gradeOf goes by regret and not by skill, so that a choice on which little
// hangs is never a blunder.
func gradeOf(v game.Variant, regret float64) string {
	if _, inBits := v.(game.Deducer); inBits {
		// A whole bit lies between the chances of 0 and one half.
		regret /= 2
	}
	switch {
	case regret < 0.05:
		return good
	case regret < 0.2:
		return inaccurate
	}
	return blunder
}

func newPlayerGrade(g *record.Game, p engine.Player, shots []GradedShot) PlayerGrade {
	side := g.State.Side(p)
	total := PlayerGrade{Player: p, Shots: side.Shots, Hits: side.Seen.Hits.Len(), Grades: map[string]int{best: 0, good: 0, inaccurate: 0, blunder: 0}}
	var regret, stakes float64
	for _, shot := range shots {
		if shot.Player != p {
			continue
		}
		total.ExpectedHits += shot.Chance
		total.Luck += shot.Luck
		total.Regret += shot.Regret
		if shot.Grade == best {
			total.BestMoves++
		}
		if shot.FallbackReason != "" {
			total.Fallbacks++
			continue
		}
		total.Grades[shot.Grade]++
		regret, stakes = regret+shot.Regret, stakes+shot.Stake
	}
	if stakes > 0 {
		// This is the mean skill weighted by stake, as the position test draws positions.
		total.Accuracy = new(100 * (1 - regret/stakes))
	}
	return total
}

// A ReviewedGame is a saved game, opened.
type ReviewedGame struct {
	Review Review `json:"review"`
	Game   *Game  `json:"game"`
}

func (r ReviewedGame) history() (session.Seat, int) { return r.Game.seat, 2 }
