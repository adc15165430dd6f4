package journal

import (
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"

	"periscope/engine"
)

// check refuses a line that cannot follow those before it. Lines of the first
// release have no numbers, so a step is also held against its game.
func (j *Journal) check(l Line) error {
	switch positions := j.run != nil && j.run.Mode == Positions; {
	case (j.run == nil) != (l.Run != nil):
		return errors.New("the run is described on the first line and no other")
	case l.Number != 0 && l.Number != j.count+1:
		return fmt.Errorf("it was written as line %d, so a line has been added, removed or moved", l.Number)
	case l.Run != nil, l.Player != nil:
		return nil
	case l.Call != nil:
		return j.checkCall(l.Call)
	case positions && l.Board == nil && l.Position != nil && l.Position.Source > 0:
		return l.Position.check()
	case positions && l.Board == nil && l.Step == nil && l.Game == nil && l.Answer != nil:
		return j.checkAnswer(l.Answer)
	case positions || l.Position != nil:
	case l.Board != nil:
		_, err := engine.ParseDrawing(l.Board.Rows...)
		return err
	case l.Step != nil:
		return j.checkStep(l.Step)
	case l.Game != nil:
		return j.checkGame(l.Game)
	}
	return errors.New("it holds nothing known")
}

func (j *Journal) checkKey(key Key) error {
	if j.players[key.Player] == nil || key.Number < 1 || key.Number > len(j.boards) {
		return errors.New("its player or its board is not on an earlier line")
	}
	if j.Finished(key) {
		return errors.New("an earlier line has finished its game or position")
	}
	return nil
}

func (j *Journal) checkCall(c *Call) error {
	if err := j.checkKey(c.Key); err != nil || j.run.Mode == Positions {
		return err
	}
	next := 0
	if g := j.Unfinished(c.Key); g.Placement != nil {
		next = len(g.Moves) + 1
	}
	if c.Move != next {
		return fmt.Errorf("it asks for move %d, and its game is at move %d", c.Move, next)
	}
	return nil
}

func (j *Journal) checkStep(s *Step) error {
	if err := j.checkKey(s.Key); err != nil {
		return err
	}
	g := j.Unfinished(s.Key)
	moving := s.Move != nil || s.Guess != nil
	if g.Guess != nil || (g.Placement == nil) != (s.Placement != nil) || moving != (g.Attack != nil) {
		return errors.New("its step is repeated, or one before it is missing")
	}
	board, err := j.Board(s.Number)
	if err != nil {
		return err
	}
	g.Board = board
	g.Apply(*s)
	_, err = g.replay()
	return err
}

func (j *Journal) checkGame(g *Game) error {
	if err := j.checkKey(g.Key); err != nil {
		return err
	}
	board, err := j.Board(g.Number)
	if err != nil {
		return err
	}
	if g.Placement == nil || !slices.Equal(g.Rows, board.Rows) {
		return errors.New("its game lacks a fleet, or is not on the board of its number")
	}
	if steps := j.unfinished[g.Key]; steps != nil && !reflect.DeepEqual([]any{steps.Moves, steps.Guess}, []any{g.Moves, g.Guess}) {
		return errors.New("its moves are not the steps saved before it")
	}
	unhit, err := g.replay()
	if err == nil && g.Guess == nil && unhit > 0 {
		return errors.New("its game lacks its last moves")
	}
	return err
}

// replay checks each move against the board, and returns the ship cells left.
func (g *Game) replay() (unhit int, err error) {
	board, err := engine.ParseDrawing(g.Rows...)
	if err != nil {
		return 0, err
	}
	if own, err := engine.ParseDrawing(g.Placement.Rows...); err != nil || own.Size != board.Size {
		return 0, errors.New("the player's fleet does not fit the board")
	}
	if _, err := openAfter(board.Size, g.Attack); err != nil {
		return 0, err
	}
	ships, open := board.Ships.Union(board.Hits), board.Size.Cells()
	for i, m := range g.Moves {
		switch c := m.Cell(); {
		case !board.Size.Contains(c):
			return 0, fmt.Errorf("move %d is off the board", i+1)
		case !open.Has(c):
			return 0, fmt.Errorf("move %d repeats %v", i+1, c)
		case len(m.Heat) != open.Len():
			return 0, fmt.Errorf("move %d was graded as another move, so one is missing", i+1)
		case m.Hit != ships.Has(c), math.Abs(float64(m.Heat[placeIn(open, c)]%BestMark)-100*m.Chance) > 1:
			return 0, fmt.Errorf("move %d was graded at another cell", i+1)
		}
		open = open.Minus(engine.SetOf(m.Cell()))
	}
	if g.Guess != nil && len(g.Guess.Heat) != open.Len() {
		return 0, errors.New("a move before the guess is missing")
	}
	return ships.Intersect(open).Len(), nil
}

// openAfter returns the cells that some shots leave open.
func openAfter(size engine.Size, shots []Cell) (engine.CellSet, error) {
	seen := engine.Seen{Size: size}
	for _, c := range shots {
		if seen.CheckShot(c.Cell()) != nil {
			return engine.CellSet{}, fmt.Errorf("the shot at %v is off the board or repeated", c.Cell())
		}
		seen = seen.With(c.Cell(), false)
	}
	return seen.Open(), nil
}

// placeIn is the index of one of a set's cells, in reading order.
func placeIn(set engine.CellSet, c engine.Cell) (before int) {
	for other := range set.All() {
		if other == c {
			break
		}
		before++
	}
	return before
}

func (p *Position) open() (engine.CellSet, error) {
	board, err := engine.ParseDrawing(p.Rows...)
	if err != nil {
		return engine.CellSet{}, err
	}
	return openAfter(board.Size, p.Shots)
}

func (p *Position) check() error {
	open, err := p.open()
	if err == nil && (open.Empty() || len(p.Rewards) != open.Len() || len(p.Heat) != open.Len()) {
		return errors.New("its rewards are not those of its open cells")
	}
	return err
}

func (j *Journal) checkAnswer(a *Answer) error {
	if err := j.checkKey(a.Key); err != nil {
		return err
	}
	p, err := j.Position(a.Number)
	if err != nil {
		return err
	}
	open, err := p.open()
	want := slices.Min(p.Rewards)
	switch {
	case err != nil:
		return err
	case a.Rejected != "":
	case a.Cell != nil && !open.Has(a.Cell.Cell()):
		return errors.New("its answer is off the board or at a used cell")
	case a.Cell != nil:
		want = p.Rewards[placeIn(open, a.Cell.Cell())]
	case a.Skill == 100 && slices.Equal(a.Guess, p.Rows):
		return nil
	}
	if a.Skill != want {
		return errors.New("its skill is not that of its answer")
	}
	return nil
}
