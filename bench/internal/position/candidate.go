package position

import (
	"context"
	"math/rand/v2"
	"slices"

	"periscope/ai"
	"periscope/ai/game"
	"periscope/bench/internal/duel"
	"periscope/bench/internal/journal"
	"periscope/bench/internal/stats"
	"periscope/engine"
)

// tangledBelow is the skill under which a cell counts as the wrong one.
const tangledBelow = 90

// A Candidate is a position that may be asked, with its posterior.
type Candidate struct {
	Duel     duel.Duel
	Analysis game.Analysis
	Kind     string
}

// settled reports whether the game is one of guessing, and one board is left.
func (c Candidate) settled() bool {
	_, guesses := c.Duel.Variant.(game.Deducer)
	return guesses && !c.Analysis.Solution.Empty()
}

// Position returns c as a question: on the chances of the cells or, with none, on the best move.
func (c Candidate) Position(cells ...engine.Cell) *Position {
	own := c.Duel.Side(engine.Player2)
	saved := journal.Position{
		Kind: c.Kind, Board: c.Duel.Board(), Own: c.Duel.Layout(own.Ships, own.Fleet),
		Shots: journal.CellsOf(own.Seen.Known()), Attack: journal.CellsOf(c.Duel.Side(engine.Player1).Seen.Known()),
	}
	for _, cell := range cells {
		saved.Cells = append(saved.Cells, journal.CellOf(cell))
	}
	SetFigures(&saved, c.Analysis)
	return newPosition(saved, c.Duel)
}

// SetFigures gives a position, whose kind and cells are set, all that follows from its posterior.
func SetFigures(saved *journal.Position, a game.Analysis) {
	saved.Heat = journal.Heat(a)
	saved.Layouts = a.Layouts
	saved.Rewards, saved.Chances = nil, nil
	for _, cell := range saved.Cells {
		saved.Chances = append(saved.Chances, stats.Round(a.ChanceAt(cell.Cell())))
	}
	if saved.Cells != nil {
		return
	}
	for cell := range a.Seen.Open().All() {
		reward := 0.0
		if saved.Kind != Declare {
			reward = stats.Round(a.Skill(cell))
		}
		saved.Rewards = append(saved.Rewards, reward)
	}
}

// selected reports whether c is of a kind and a level that the selection allows.
func (c Candidate) selected(s journal.Selection) bool {
	return (s.Kinds == nil || slices.Contains(s.Kinds, c.Kind)) &&
		(s.Levels == nil || slices.Contains(s.Levels, LevelOf(c.Analysis.Layouts)))
}

func (c Candidate) classify(ctx context.Context, rng *rand.Rand) (string, error) {
	a := c.Analysis
	if c.settled() {
		return Declare, nil
	}
	if _, sinks := c.Duel.Variant.(game.Sinker); sinks && slices.Max(a.Worth) >= 1 {
		return Certain, nil
	}
	if player := densityOf(c.Duel); player != nil {
		move, err := player.Move(game.Unpaced(ctx), viewOf(c.Duel), rng)
		if err != nil || a.Skill(move.Cell) < tangledBelow {
			return Tangled, err
		}
	}
	if BesideHits(a.Seen).Empty() {
		return Search, nil
	}
	return Follow, nil
}

// densityOf returns the game's player that counts each ship on its own, or nil.
func densityOf(d duel.Duel) game.Strategy {
	definition, err := ai.Games().Find(d.Variant.Rules().Game())
	if err != nil {
		return nil
	}
	return definition.Strategy("density")
}

func viewOf(d duel.Duel) engine.PublicView {
	return d.View(d.Variant.Rules(), engine.Player2).PublicView
}
