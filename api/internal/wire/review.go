package wire

import (
	"periscope/ai/grade"
	"periscope/engine"
	"periscope/internal/record"
	"periscope/internal/session"
)

// A Review grades a finished game. Here and below, figures in shots are absent from a game that is
// won by a guess.
type Review struct {
	ID      string         `json:"id"`
	Game    string         `json:"game"`
	Par     float64        `json:"par,omitzero"`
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
	Cost         *float64           `json:"cost,omitzero"`
	Luck         float64            `json:"luck"`
	Foresight    *float64           `json:"foresight,omitzero"`
	Needed       *float64           `json:"needed,omitzero"`
	BestMoves    int                `json:"best_moves"`
	Regret       float64            `json:"regret"`
	Fallbacks    int                `json:"fallbacks"`
	Accuracy     *float64           `json:"accuracy"`
	Grades       map[grade.Mark]int `json:"grades"`
}

// A Choice is the grade of a cell, whatever its result.
type Choice struct {
	Grade       grade.Mark   `json:"grade"`
	Cost        *float64     `json:"cost,omitzero"`
	Reason      grade.Reason `json:"reason,omitzero"`
	Recommended []Cell       `json:"recommended"`
	Chance      float64      `json:"chance"`
	BestChance  float64      `json:"best_chance"`
	Regret      float64      `json:"regret"`
	Stake       float64      `json:"stake"`
	Skill       *float64     `json:"skill"`
}

// NewChoice describes the grade of a cell.
func NewChoice(graded *grade.Shot) *Choice {
	choice := &Choice{
		Grade:       graded.Mark,
		Reason:      graded.Reason,
		Recommended: Cells(graded.Recommended),
		Chance:      graded.Chance,
		BestChance:  graded.BestChance,
		Regret:      graded.Regret,
		Stake:       graded.Before.Stake(),
	}
	if graded.InShots {
		choice.Cost = &graded.Cost
	}
	if choice.Stake > 0 {
		choice.Skill = new(graded.Before.Skill(graded.Cell))
	}
	return choice
}

// A GradedShot is a shot, and the posterior just before it.
type GradedShot struct {
	Shot
	Number int `json:"number"`
	Choice
	Luck      float64  `json:"luck"`
	Foresight *float64 `json:"foresight,omitzero"`
	WinChance *float64 `json:"win_chance,omitzero"`
	Posterior
}

// NewReview describes a game's grades.
func NewReview(g *record.Game, grades grade.Review) Review {
	review := Review{ID: g.ID, Game: g.Name(), Par: grades.Par}
	number := 0
	for _, entry := range g.Log {
		if entry.Type != record.Shot {
			continue
		}
		graded := grades.Shots[number]
		number++
		if graded != nil {
			review.Shots = append(review.Shots, newGradedShot(newShot(g, entry), number, graded))
		}
	}
	for i, p := range players {
		review.Players[i] = newPlayerGrade(g, p, &grades.Players[i], grades.Par > 0)
	}
	return review
}

func newGradedShot(played Shot, number int, graded *grade.Shot) GradedShot {
	shot := GradedShot{
		Shot:      played,
		Number:    number,
		Choice:    *NewChoice(graded),
		Luck:      graded.Luck,
		WinChance: graded.WinChance,
		Posterior: newPosterior(graded.Before),
	}
	if graded.InShots {
		shot.Foresight = &graded.Foresight
	}
	return shot
}

func newPlayerGrade(g *record.Game, p engine.Player, total *grade.Total, inShots bool) PlayerGrade {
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
	if inShots {
		player.Cost = &total.Cost
		player.Foresight = &total.Foresight
		player.Needed = &total.Needed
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
