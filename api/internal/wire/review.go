package wire

import (
	"periscope/ai/grade"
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
// out its fallbacks, which the solver chose.
type PlayerGrade struct {
	Player       engine.Player      `json:"player"`
	Shots        int                `json:"shots"`
	Hits         int                `json:"hits"`
	ExpectedHits float64            `json:"expected_hits"`
	Luck         float64            `json:"luck"`
	BestMoves    int                `json:"best_moves"`
	Regret       float64            `json:"regret"`
	Fallbacks    int                `json:"fallbacks"`
	Accuracy     *float64           `json:"accuracy"`
	Grades       map[grade.Mark]int `json:"grades"`
}

// A GradedShot is a shot, and the posterior just before it.
type GradedShot struct {
	Shot
	Number     int        `json:"number"`
	Grade      grade.Mark `json:"grade"`
	Chance     float64    `json:"chance"`
	BestChance float64    `json:"best_chance"`
	Regret     float64    `json:"regret"`
	Stake      float64    `json:"stake"`
	Skill      *float64   `json:"skill"`
	Luck       float64    `json:"luck"`
	Posterior
}

// NewReview describes a game's grades.
func NewReview(g *record.Game, grades []session.Grade) Review {
	review := Review{ID: g.ID, Game: g.Name()}
	for _, graded := range grades {
		review.Shots = append(review.Shots, newGradedShot(g, graded))
	}
	for i, p := range players {
		review.Players[i] = newPlayerGrade(g, p, grades)
	}
	return review
}

func newGradedShot(g *record.Game, graded session.Grade) GradedShot {
	shot := GradedShot{
		Shot:       newShot(g, graded.Entry),
		Number:     graded.Number,
		Grade:      graded.Mark,
		Chance:     graded.Chance,
		BestChance: graded.BestChance,
		Regret:     graded.Regret,
		Stake:      graded.Before.Stake(),
		Luck:       graded.Luck,
		Posterior:  newPosterior(graded.Before),
	}
	if shot.Stake > 0 {
		shot.Skill = new(graded.Before.Skill(graded.Cell))
	}
	return shot
}

func newPlayerGrade(g *record.Game, p engine.Player, grades []session.Grade) PlayerGrade {
	var total grade.Total
	for _, graded := range grades {
		if graded.Entry.Player == p {
			total.Add(graded.Shot, graded.Entry.Fallback() != "")
		}
	}
	side := g.State.Side(p)
	player := PlayerGrade{
		Player:       p,
		Shots:        side.Shots,
		Hits:         side.Seen.Hits.Len(),
		ExpectedHits: total.ExpectedHits,
		Luck:         total.Luck,
		BestMoves:    total.BestMoves,
		Regret:       total.Regret,
		Fallbacks:    total.Fallbacks,
		Grades:       total.Marks(),
	}
	if accuracy, defined := total.Accuracy(); defined {
		player.Accuracy = &accuracy
	}
	return player
}

// A ReviewedGame is an uploaded game with its review.
type ReviewedGame struct {
	Review Review `json:"review"`
	Game   *Game  `json:"game"`
}

func (r ReviewedGame) history() (session.Seat, int) { return r.Game.seat, 2 }
