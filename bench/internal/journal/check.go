package journal

import (
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"

	"periscope/ai/game"
	"periscope/engine"
)

// check refuses a line that cannot follow those before it. Lines of the first
// release have no numbers, so each step is also checked by replaying its game.
func (j *Journal) check(l Line) error {
	switch {
	case (j.run == nil) != (l.Run != nil):
		return errors.New("the run record must be on the first line, and only there")
	case l.Number != 0 && l.Number != j.count+1:
		return fmt.Errorf("it was written as line %d, so a line has been added, removed or moved", l.Number)
	case l.Run != nil, l.Player != nil:
		return nil
	case l.Call != nil:
		return j.checkCall(l.Call)
	}
	ofGames := l.Board != nil || l.Step != nil || l.Game != nil
	ofPositions := l.Position != nil || l.Answer != nil
	switch {
	case !ofGames && !ofPositions:
		return errors.New("unknown record type")
	case ofGames && j.run.Mode == Positions, ofPositions && j.run.Mode != Positions:
		return errors.New("a run cannot hold both positions and whole games")
	case l.Position != nil:
		return l.Position.check(j.run.Task)
	case l.Answer != nil:
		return j.checkAnswer(l.Answer)
	case l.Board != nil:
		_, err := engine.ParseDrawing(l.Board.Rows...)
		return err
	case l.Step != nil:
		return j.checkStep(l.Step)
	}
	return j.checkGame(l.Game)
}

func (j *Journal) checkKey(key Key) error {
	if j.players[key.Player] == nil || key.Number < 1 || key.Number > len(j.boards) {
		return errors.New("it refers to a player or a board that no earlier line defines")
	}
	if j.Finished(key) {
		return errors.New("its game or position is already finished")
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
		return errors.New("the game has no fleet, or has the wrong board")
	}
	steps := j.unfinished[g.Key]
	if steps != nil && (!reflect.DeepEqual(steps.Moves, g.Moves) || !reflect.DeepEqual(steps.Guess, g.Guess)) {
		return errors.New("the game's moves differ from its saved steps")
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
			return 0, fmt.Errorf("move %d has the heat map of another move, so a move is missing", i+1)
		case m.Hit != ships.Has(c), math.Abs(float64(m.Heat[indexIn(open, c)]%BestMark)-100*m.Chance) > 1:
			return 0, fmt.Errorf("move %d has the result or the chance of another cell", i+1)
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

// indexIn is the index of one of a set's cells, in reading order.
func indexIn(set engine.CellSet, c engine.Cell) (before int) {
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

func (p *Position) check(task string) error {
	open, err := p.open()
	switch {
	case err != nil:
		return err
	case p.Source < 1:
		return errors.New("the position has no source game")
	case open.Empty() || len(p.Heat) != open.Len():
		return errors.New("the position does not have one chance for each open cell")
	case task == Chances && (len(p.Cells) == 0 || !game.AreChances(p.Chances, len(p.Cells))):
		return errors.New("the position does not have one chance for each cell that it asks about")
	case task != Chances && (len(p.Rewards) != open.Len() || p.Cells != nil):
		return errors.New("the position does not have one reward for each open cell")
	}
	return nil
}

func (j *Journal) checkAnswer(a *Answer) error {
	if err := j.checkKey(a.Key); err != nil {
		return err
	}
	p, err := j.Position(a.Number)
	if err != nil {
		return err
	}
	if j.run.Task == Chances {
		if a.Error != p.ErrorOf(a.Chances) {
			return errors.New("the saved error does not match the answer")
		}
		return nil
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
		want = p.Rewards[indexIn(open, a.Cell.Cell())]
	case a.Skill == 100 && slices.Equal(a.Guess, p.Rows):
		return nil
	}
	if a.Skill != want {
		return errors.New("the saved skill does not match the answer")
	}
	return nil
}
