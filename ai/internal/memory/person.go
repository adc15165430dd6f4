package memory

import (
	"math/rand/v2"

	"periscope/ai/game"
	"periscope/ai/internal/habits"
	"periscope/engine"
)

// A Policy returns the probability of shooting each cell, by Size.Index, given each cell's chance of a hit.
// Nil chances stand for those of a uniform fleet.
type Policy func(pacer game.Pacer, view engine.PublicView, chances []float64) ([]float64, error)

// A choice is the probability of shooting each cell, with a person's habits and without them.
type choice struct{ withHabits, usual []float64 }

func (m Memory) choiceAt(pacer game.Pacer, view engine.PublicView, b *habits.Belief) (c choice, err error) {
	if c.usual, err = m.Policy(pacer, view, nil); err != nil {
		return c, err
	}
	c.withHabits, err = m.Policy(pacer, view, b.Chance)
	return c, err
}

// byHabit reports whether habits decided a shot at the cell with index i.
func (c choice) byHabit(i int) bool { return c.withHabits[i] > 2*c.usual[i] }

func (m Memory) moveByHabits(
	pacer game.Pacer, view engine.PublicView, b *habits.Belief, rng *rand.Rand,
) (engine.Move, error) {
	c, err := m.choiceAt(pacer, view, b)
	if err != nil {
		return engine.Move{}, err
	}
	i := game.Draw(c.withHabits, rng)
	move := engine.Move{Kind: engine.Shoot, Cell: view.Seen.Size.Cells().Nth(i)}
	if c.byHabit(i) {
		move.Basis = engine.FromHabit
	}
	return move, nil
}

// explainByHabits puts the habit that decided a shot, if one did, before the usual explanation.
func (m Memory) explainByHabits(
	pacer game.Pacer, view engine.PublicView, b *habits.Belief, cell engine.Cell, usual game.Phrase,
) (game.Phrase, error) {
	c, err := m.choiceAt(pacer, view, b)
	i := view.Seen.Size.Index(cell)
	if err != nil || !c.byHabit(i) {
		return usual, err
	}
	return game.Paragraph(b.Reason(i, c.usual), usual), nil
}
