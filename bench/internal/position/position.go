// Package position chooses the questions of the position test, and scores the
// answers to them. Start at Draw, and at Position.Grade.
//
// Positions come from games of players of mixed skill, at most three from each.
// Only those with an exact posterior are used, which leaves out the openings of
// Identifier and of large Battleship fleets. A position's stake is the best cell's
// chance less the mean chance of its open cells. Its odds of being asked are in
// proportion to its stake and to the square of its number of open cells, times 4
// for a Search position and 2 for a Certain one, which would otherwise be rare.
//
// Those odds were chosen on the stand-ins of ../experiment, which compares them with
// others. Sharper odds save a few calls, but put fewer pairs of players in the order
// of their mean shots, or leave too few Search positions to report on.
package position

import (
	"fmt"
	"slices"

	"periscope/bench/internal/duel"
	"periscope/bench/internal/journal"
	"periscope/engine"
)

// The kinds of position. One that is of several kinds counts as the last of them.
const (
	// Search has no hit to follow, and Follow has an open cell beside one.
	Search = "search"
	Follow = "follow"
	// Tangled is where counting each ship on its own gives the wrong cell.
	Tangled = "tangled"
	// Certain has an open cell that must be a ship.
	Certain = "certain"
	// Declare has one board that fits, which is to be named.
	Declare = "declare"
)

// Kinds lists every kind.
var Kinds = []string{Search, Follow, Tangled, Certain, Declare}

// A Position is a saved one, set up again with Player 2 to move.
type Position struct {
	Saved journal.Position
	Duel  duel.Duel
	// skills holds every cell's skill by Size.Index.
	skills []float64
	worst  float64
}

// Load reads a position from a journal, by its number.
func Load(saved *journal.Journal, number int) (*Position, error) {
	record, err := saved.Position(number)
	if err != nil {
		return nil, err
	}
	p, err := replay(saved.Run().Game, record)
	if err != nil {
		return nil, fmt.Errorf("position %d in %s is damaged: %w", number, journal.FileName, err)
	}
	return p, nil
}

func replay(game string, saved journal.Position) (*Position, error) {
	d, err := duel.Open(game, saved.Board, nil)
	if err == nil {
		err = d.Place(saved.Own)
	}
	if err != nil {
		return nil, err
	}
	shots := [...][]journal.Cell{engine.Player1: saved.Attack, engine.Player2: saved.Shots}
	for seat, cells := range shots {
		for _, c := range cells {
			if err := d.Shoot(engine.Player(seat), c.Cell()); err != nil {
				return nil, err
			}
		}
	}
	return newPosition(saved, d), nil
}

func newPosition(saved journal.Position, d duel.Duel) *Position {
	d.Turn = engine.Player2
	seen := d.Seen()
	p := &Position{Saved: saved, Duel: d, worst: slices.Min(saved.Rewards)}
	p.skills = slices.Repeat([]float64{p.worst}, seen.Size.Area())
	for i, c := range slices.Collect(seen.Open().All()) {
		p.skills[seen.Size.Index(c)] = saved.Rewards[i]
	}
	return p
}

// View is what the player is shown.
func (p *Position) View() engine.View { return p.Duel.View(p.Duel.Variant.Rules(), engine.Player2) }

// Skills returns every cell's skill, by Size.Index. It must not be changed.
func (p *Position) Skills() []float64 { return p.skills }

// Worst is the skill of the worst open cell, and of any answer that is not a legal move.
func (p *Position) Worst() float64 { return p.worst }

// Skill scores a shot at any cell, legal or not.
func (p *Position) Skill(c engine.Cell) float64 {
	if size := p.Duel.Seen().Size; size.Contains(c) {
		return p.skills[size.Index(c)]
	}
	return p.worst
}

// Score scores a legal move. A guess made while several boards fit scores as
// the worst cell even if it is right, because that is luck.
func (p *Position) Score(m engine.Move) float64 {
	switch {
	case m.Kind == engine.Shoot:
		return p.Skill(m.Cell)
	case m.Kind == engine.Guess && p.Saved.Kind == Declare && m.Board == p.Duel.Hidden():
		return 100
	}
	return p.worst
}

// Grade returns a player's answer as it is saved. An answer that was rejected scores as the worst cell.
func (p *Position) Grade(key journal.Key, move engine.Move, conduct journal.Conduct) *journal.Answer {
	answer := &journal.Answer{Key: key, Skill: p.Score(move)}
	switch {
	case conduct.Rejected != nil:
		answer.Skill = p.worst
		answer.Cell = conduct.FirstTry
		answer.Rejected = conduct.Rejected[0]
		answer.Detail = conduct.Detail
		if conduct.Mistakes != nil {
			answer.Mistake = conduct.Mistakes[0]
		}
	case move.Kind == engine.Shoot:
		answer.Cell = new(journal.CellOf(move.Cell))
	case move.Kind == engine.Guess:
		answer.Guess = engine.SolutionRows(p.Duel.Seen().Size, move.Board)
	}
	return answer
}

// BesideHits returns the open cells that share an edge with a hit on a ship
// that is not known to be sunk.
func BesideHits(seen engine.Seen) (beside engine.CellSet) {
	for hit := range seen.Hits.Minus(seen.Sunk.Cells()).All() {
		for _, step := range [...]engine.Cell{{X: 1}, {X: -1}, {Y: 1}, {Y: -1}} {
			if c := (engine.Cell{X: hit.X + step.X, Y: hit.Y + step.Y}); seen.Size.Contains(c) {
				beside = beside.With(c)
			}
		}
	}
	return beside.Intersect(seen.Open())
}
