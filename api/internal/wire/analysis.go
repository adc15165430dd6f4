package wire

import (
	"cmp"
	"slices"

	"periscope/api/internal/record"
	"periscope/api/internal/session"
	"periscope/engine"
	"periscope/internal/game"
)

// A Position is a request for an analysis.
type Position struct {
	Variant game.Variant
	Seen    engine.Seen
	Effort  game.Effort
}

// ReadPosition reads a request for an analysis.
func ReadPosition(body []byte) (position Position, err error) {
	var (
		choice gameChoice
		board  []string
	)
	err = read(body, func(o *object) {
		choice.read(o, true)
		o.require("board")
		board, _ = o.board()
		if exact, _ := o.flag("exact"); exact {
			position.Effort = game.Thorough
		}
	})
	if err = cmp.Or(err, choice.check()); err != nil {
		return position, err
	}
	drawing, err := engine.ParseDrawing(board...)
	if err != nil {
		return position, game.Invalid("board", "cannot be read: %v", err)
	}
	position.Variant, position.Seen, err = game.Position(choice.game, choice.params, drawing)
	return position, err
}

// Posterior is what an analysis and a graded shot share.
type Posterior struct {
	Layouts       float64     `json:"layouts"`
	Exact         bool        `json:"exact"`
	Probabilities [][]float64 `json:"probabilities"`
	Best          []Cell      `json:"best"`
}

func newPosterior(a game.Analysis) Posterior {
	return Posterior{a.Layouts, a.Exact, slices.Collect(slices.Chunk(a.Chance, a.Seen.Size.Width)), Cells(a.Best)}
}

// An Analysis is the answer to a Position.
type Analysis struct {
	Posterior
	Solution *[]string `json:"solution"`
}

// NewAnalysis describes a posterior.
func NewAnalysis(a game.Analysis) Analysis {
	return Analysis{newPosterior(a), solution(a.Seen.Size, a.Solution)}
}

// A Review grades a finished game.
type Review struct {
	ID      string         `json:"id"`
	Game    string         `json:"game"`
	Players [2]PlayerGrade `json:"players"`
	Shots   []GradedShot   `json:"shots"`
}

// A PlayerGrade sums up one player's shots.
type PlayerGrade struct {
	Player    engine.Player `json:"player"`
	Shots     int           `json:"shots"`
	Hits      int           `json:"hits"`
	BestMoves int           `json:"best_moves"`
	Regret    float64       `json:"regret"`
}

// A GradedShot is a shot, and the posterior just before it.
type GradedShot struct {
	Shot
	Chance     float64 `json:"chance"`
	BestChance float64 `json:"best_chance"`
	Regret     float64 `json:"regret"`
	Posterior
}

// NewReview describes a game's grades.
func NewReview(g *record.Game, grades []session.Grade) Review {
	review := Review{ID: g.ID, Game: g.Name()}
	for i, p := range players {
		side := g.State.Side(p)
		review.Players[i] = PlayerGrade{Player: p, Shots: side.Shots, Hits: side.Seen.Hits.Len()}
	}
	for _, grade := range grades {
		a, cell := grade.Before, grade.Shot.Cell()
		// Once the board is known no cell is better than another.
		best := cell
		if !a.Best.Empty() && !a.Best.Has(cell) {
			best = a.Best.Nth(0)
		}
		size := a.Seen.Size
		shot := GradedShot{newShot(g, grade.Shot), a.Chance[size.Index(cell)], a.Chance[size.Index(best)], a.Regret(cell), newPosterior(a)}
		review.Shots = append(review.Shots, shot)
		total := &review.Players[shot.Player-engine.Player1]
		total.Regret += shot.Regret
		if best == cell {
			total.BestMoves++
		}
	}
	return review
}
