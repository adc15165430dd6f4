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
	leftOver, err := j.lines(func(data []byte) error {
		var l Line
		err := json.Unmarshal(data, &l)
		if l.Format > PositionsFormat {
			return fmt.Errorf("%s has format %d and this release reads up to format %d: upgrade, or choose another --out",
				j.file.Name(), l.Format, PositionsFormat)
		}
		if err == nil {
			err = j.check(l)
		}
		if err != nil {
			return fmt.Errorf("line %d of %s is damaged (%w): delete from that line to the end, or choose another --out",
				j.count+1, j.file.Name(), err)
		}
		j.index(l, len(data))
		return nil
	})
	j.torn = len(leftOver) > 0
	if start := []byte(`{"format":`); j.torn && j.count == 0 && !bytes.HasPrefix(leftOver, start) && !bytes.HasPrefix(start, leftOver) {
		return fmt.Errorf("%s is not a benchmark's journal: choose another --out", j.file.Name())
	}
	return err
}

// index adds the next line to what is held in memory.
func (j *Journal) index(l Line, length int) {
	offset := j.size
	j.size, j.count = j.size+int64(length), j.count+1
	switch {
	case l.Run != nil:
		j.run = l.Run
	case l.Player != nil:
		j.indexPlayer(*l.Player)
	case l.Board != nil, l.Position != nil:
		j.boards = append(j.boards, offset)
	case l.Call != nil:
		j.indexCall(*l.Call)
	case l.Step != nil:
		j.indexStep(*l.Step)
	case l.Game != nil:
		j.indexFinished(l.Game.Key, offset)
	case l.Answer != nil:
		j.indexFinished(l.Answer.Key, offset)
	}
}

func (j *Journal) indexPlayer(p Player) {
	h := j.players[p.Name]
	if h == nil || !h.Played && !p.Resumes && !maps.Equal(h.Settings, p.Settings) {
		// Any replies so far came from another model or prompt.
		h = &History{replies: map[int][]Call{}}
		j.players[p.Name] = h
	}
	h.Player = p
	if p.Date != "" && !slices.Contains(h.Dates, p.Date) {
		h.Dates = append(h.Dates, p.Date)
	}
	if p.Version != "" && !slices.Contains(h.Versions, p.Version) {
		h.Versions = append(h.Versions, p.Version)
	}
}

func (j *Journal) indexCall(c Call) {
	h := j.players[c.Player]
	h.WasLate = h.WasLate || c.Late
	if c.Answered() && !c.Probe {
		h.replies[c.Number] = append(h.replies[c.Number], c)
	}
}

func (j *Journal) indexStep(s Step) {
	game := j.unfinished[s.Key]
	if game == nil {
		game = &Game{Key: s.Key}
		j.unfinished[s.Key] = game
	}
	game.Apply(s)
	h := j.players[s.Player]
	h.Played = true
	delete(h.replies, s.Number)
}

func (j *Journal) indexFinished(key Key, offset int64) {
	h := j.players[key.Player]
	h.games = append(h.games, make([]int64, max(0, key.Number-len(h.games)))...)
	h.games[key.Number-1], h.Played = offset, true
	delete(j.unfinished, key)
	delete(h.replies, key.Number)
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
	// Another process may be adding lines that have not been checked.
	left := j.count
	_, err := j.lines(func(data []byte) error {
		if left--; left < 0 || !bytes.HasPrefix(data, []byte(`{"call":`)) {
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
