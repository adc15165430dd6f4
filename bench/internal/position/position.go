// Package position chooses the questions of the position test, and scores the answers to them.
//
// Start at Position and its Grade. shots.go draws the positions of the task "shot", and chances.go
// those of the task "chances". split.go assigns each to the training or the test set. Every position
// has an exact posterior, which leaves out the openings of Identifier and of large Battleship fleets.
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
	p, err := Open(saved.Run().Game, record)
	if err != nil {
		return nil, fmt.Errorf("position %d in %s is damaged: %w", number, journal.FileName, err)
	}
	return p, nil
}

// Open sets a saved position up again.
func Open(gameName string, saved journal.Position) (*Position, error) {
	if saved.Shown != nil {
		d, err := duel.OpenShown(gameName, saved.Board, *saved.Shown)
		if err != nil {
			return nil, err
		}
		return newPosition(saved, d), nil
	}
	d, err := duel.Open(gameName, saved.Board, nil)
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
	p := &Position{Saved: saved, Duel: d}
	if len(saved.Rewards) != seen.Open().Len() || saved.Rewards == nil {
		return p
	}
	p.worst = slices.Min(saved.Rewards)
	p.skills = slices.Repeat([]float64{p.worst}, seen.Size.Area())
	for i, c := range slices.Collect(seen.Open().All()) {
		p.skills[seen.Size.Index(c)] = saved.Rewards[i]
	}
	return p
}

// View is what the player is shown.
func (p *Position) View() engine.View { return p.Duel.View(p.Duel.Variant.Rules(), engine.Player2) }

// Cells returns the cells whose chances are asked, or nil if a move is.
func (p *Position) Cells() (cells []engine.Cell) {
	for _, c := range p.Saved.Cells {
		cells = append(cells, c.Cell())
	}
	return cells
}

// ExportID is the position's id in the export that it was read from, or 0.
func (p *Position) ExportID() int {
	if p.Saved.Shown == nil {
		return 0
	}
	return p.Saved.Source
}

// Level is that of the position's layouts, or 0 if they were not saved.
func (p *Position) Level() int { return LevelOf(p.Saved.Layouts) }

// LevelOf returns the least n for which 10^n is at least the number of layouts.
func LevelOf(layouts float64) (level int) {
	for reach := 1.0; reach < layouts; reach *= 10 {
		level++
	}
	return level
}

// Identity is the question in words. Two runs ask the same question if they agree on it.
func (p *Position) Identity() string {
	v, seen := p.Duel.Variant, p.Duel.Seen()
	parameters := journal.Describe(v.Params())
	return fmt.Sprintln(v.Rules().Game(), parameters, p.Saved.Shapes, p.Afloat(), seen.Rows(), p.Saved.Cells)
}

// Afloat returns the lengths of the ships not yet sunk, in a game that announces sinkings.
func (p *Position) Afloat() []int {
	if rules, ok := p.Duel.Variant.Rules().(interface{ Afloat(engine.Seen) []int }); ok {
		return rules.Afloat(p.Duel.Seen())
	}
	return nil
}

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

// Grade returns a player's answer as it is saved. An answer that was rejected scores worst.
func (p *Position) Grade(key journal.Key, reply duel.Reply, conduct journal.Conduct) *journal.Answer {
	answer := &journal.Answer{Key: key, Skill: p.worst}
	switch {
	case conduct.Rejected != nil:
		answer.Cell = conduct.FirstTry
		answer.Rejected = conduct.Rejected[0]
		answer.Detail = conduct.Detail
		if conduct.Mistakes != nil {
			answer.Mistake = conduct.Mistakes[0]
		}
	case p.Saved.Cells != nil:
		answer.Chances = reply.Chances
	case reply.Kind == engine.Shoot:
		answer.Skill = p.Score(reply.Move)
		answer.Cell = new(journal.CellOf(reply.Cell))
	case reply.Kind == engine.Guess:
		answer.Skill = p.Score(reply.Move)
		answer.Guess = engine.SolutionRows(p.Duel.Seen().Size, reply.Board)
	}
	if p.Saved.Cells != nil {
		answer.Error = p.Saved.ErrorOf(answer.Chances)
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

// Run counts the cells of a set that follow c in one direction, without a break.
func Run(set engine.CellSet, c, step engine.Cell) (length int) {
	for set.Has(engine.Cell{X: c.X + (length+1)*step.X, Y: c.Y + (length+1)*step.Y}) {
		length++
	}
	return length
}
