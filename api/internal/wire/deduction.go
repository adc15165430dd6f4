package wire

import (
	"periscope/ai/game"
	"periscope/engine"
	"periscope/internal/record"
	"periscope/internal/session"
)

// Deduction is what a game that is won by a guess adds to the view.
type Deduction struct {
	Shapes       *[][]string `json:"shapes"`
	Queries      [2]int      `json:"queries"`
	Goal         *int        `json:"goal"`
	PendingQuery *Cell       `json:"pending_query"`
	Guesses      []Guess     `json:"guesses"`
}

// A Guess is a whole board that a player has guessed.
type Guess struct {
	Player engine.Player `json:"player"`
	Board  []string      `json:"board"`
	Verdict
	Source string `json:"source,omitzero"`
}

// A Verdict compares a guess with the true board, once that is known.
type Verdict struct {
	Correct     *bool     `json:"correct"`
	Solution    *[]string `json:"solution"`
	Differences []Cell    `json:"differences"`
}

func newDeduction(seat session.Seat) *Deduction {
	g := seat.Game
	view := &Deduction{Goal: orNull(g.Goal)}
	if dealer, ok := g.Dealt.(game.Dealer); ok && dealer.Shapes() != nil {
		view.Shapes = new(dealer.Shapes())
	}
	if g.State.Asking {
		view.PendingQuery = new(Cell(g.State.Query))
	}
	// A seat may see both guesses. Its own guess has already shown it the solution,
	// and the opponent's guess is about the seat's own board.
	shown := seat.Player != engine.Nobody || g.State.Phase == engine.Finished
	for i, p := range players {
		side := g.State.Side(p)
		view.Queries[i] = side.Shots
		if version := g.Last(p, record.Guess); version > 0 && shown {
			board := engine.SolutionRows(g.Size(), side.Guess)
			view.Guesses = append(view.Guesses, Guess{p, board, newVerdict(g, p), g.Source(g.Log[version-1])})
		}
	}
	return view
}

func newVerdict(g *record.Game, p engine.Player) Verdict {
	side := g.State.Side(p)
	if side.Verdict != engine.Right && side.Verdict != engine.Wrong {
		return Verdict{}
	}
	ships := g.State.Side(p.Other()).Ships
	return Verdict{new(side.Verdict == engine.Right), solution(g.Size(), ships), Cells(ships.Differences(side.Guess))}
}

func solution(size engine.Size, ships engine.CellSet) *[]string {
	if ships.Empty() {
		return nil
	}
	return new(engine.SolutionRows(size, ships))
}
