package journal

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"math"
	"slices"

	"periscope/engine"
)

func (j *Journal) readerAt(offset int64) *bufio.Reader {
	return bufio.NewReader(io.NewSectionReader(j.file, offset, math.MaxInt64-offset))
}

// lines calls visit with each whole line, until it returns an error. What is
// left over is a line that a crash cut short.
func (j *Journal) lines(visit func(data []byte) error) (leftOver []byte, err error) {
	reader := j.readerAt(0)
	for {
		data, err := reader.ReadBytes('\n')
		if errors.Is(err, io.EOF) {
			return data, nil
		}
		if err == nil {
			err = visit(data)
		}
		if err != nil {
			return nil, err
		}
	}
}

func (j *Journal) load() error {
	number := 0
	leftOver, err := j.lines(func(data []byte) error {
		number++
		var l Line
		err := json.Unmarshal(data, &l)
		if l.Format > Format {
			return fmt.Errorf("%s has format %d and this release reads format %d: upgrade, or choose another --out",
				j.file.Name(), l.Format, Format)
		}
		if err == nil {
			err = j.index(l, len(data))
		}
		if err != nil {
			return fmt.Errorf("line %d of %s is damaged (%w): delete from that line to the end, or choose another --out",
				number, j.file.Name(), err)
		}
		return nil
	})
	j.torn = len(leftOver) > 0
	if start := []byte(`{"format":`); j.torn && number == 0 && !bytes.HasPrefix(leftOver, start) && !bytes.HasPrefix(start, leftOver) {
		return fmt.Errorf("%s is not a benchmark's journal: choose another --out", j.file.Name())
	}
	return err
}

// index adds the next line to what is held in memory.
func (j *Journal) index(l Line, length int) error {
	offset := j.size
	j.size += int64(length)
	switch {
	case (j.run == nil) != (l.Run != nil):
		return errors.New("the run is described on the first line and no other")
	case l.Run != nil:
		j.run = l.Run
	case l.Player != nil:
		j.indexPlayer(*l.Player)
	case l.Board != nil:
		j.boards = append(j.boards, offset)
	case l.Call != nil:
		return j.indexCall(*l.Call)
	case l.Step != nil:
		return j.indexStep(*l.Step)
	case l.Game != nil:
		return j.indexGame(l.Game, offset)
	default:
		return errors.New("it holds nothing known")
	}
	return nil
}

func (j *Journal) indexPlayer(p Player) {
	h := j.players[p.Name]
	if h == nil {
		h = &history{replies: map[int][]Call{}}
		j.players[p.Name] = h
	}
	if !maps.Equal(h.Settings, p.Settings) {
		clear(h.replies) // They came from another model or prompt.
	}
	h.Player = p
}

func (j *Journal) indexCall(c Call) error {
	if err := j.checkKey(c.Key); err != nil || !c.Answered() {
		return err
	}
	replies := j.players[c.Player].replies
	replies[c.Number] = append(replies[c.Number], c)
	return nil
}

func (j *Journal) checkKey(key Key) error {
	if j.players[key.Player] == nil || key.Number < 1 || key.Number > len(j.boards) {
		return errors.New("its player or its board is not on an earlier line")
	}
	return nil
}

func (j *Journal) indexStep(s Step) error {
	if err := j.checkKey(s.Key); err != nil {
		return err
	}
	game := j.unfinished[s.Key]
	if game == nil {
		game = &Game{Key: s.Key}
		j.unfinished[s.Key] = game
	}
	game.Apply(s)
	h := j.players[s.Player]
	h.played = true
	delete(h.replies, s.Number)
	return game.checkCells()
}

func (j *Journal) indexGame(g *Game, offset int64) error {
	if err := j.checkKey(g.Key); err != nil {
		return err
	}
	if g.Placement == nil || len(g.Rows) == 0 {
		return errors.New("its game lacks a board")
	}
	h := j.players[g.Player]
	h.games = append(h.games, make([]int64, max(0, g.Number-len(h.games)))...)
	h.games[g.Number-1], h.played = offset, true
	delete(j.unfinished, g.Key)
	return g.checkCells()
}

func (g *Game) checkCells() error {
	largest := engine.Size{Width: engine.MaxSide, Height: engine.MaxSide}
	if slices.ContainsFunc(g.Moves, func(m Move) bool { return !largest.Contains(m.Cell()) }) ||
		slices.ContainsFunc(g.Attack, func(c Cell) bool { return !largest.Contains(c.Cell()) }) {
		return errors.New("a move is off the board")
	}
	return nil
}

func (j *Journal) lineAt(offset int64) (Line, error) {
	var l Line
	data, err := j.readerAt(offset).ReadBytes('\n')
	if err == nil {
		err = json.Unmarshal(data, &l)
	}
	return l, err
}

// Calls visits every request to a model, in the order in which they ended.
func (j *Journal) Calls(visit func(*Call) error) error {
	_, err := j.lines(func(data []byte) error {
		if !bytes.HasPrefix(data, []byte(`{"call":`)) {
			return nil
		}
		var l Line
		if err := json.Unmarshal(data, &l); err != nil {
			return err
		}
		return visit(l.Call)
	})
	return err
}
