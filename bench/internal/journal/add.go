package journal

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
)

// Sync flushes the journal to the disk, for play that was paid for.
func (j *Journal) Sync() error { return j.file.Sync() }

// CopyTo replaces the journal in a folder with a copy of this one, once the copy is whole.
func (j *Journal) CopyTo(folder string) error {
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return err
	}
	file, err := os.Create(filepath.Join(folder, "."+FileName+".tmp"))
	if err != nil {
		return err
	}
	defer os.Remove(file.Name())
	_, err = io.Copy(file, j.readerAt(0))
	if err = errors.Join(err, file.Sync(), file.Close()); err != nil {
		return err
	}
	return os.Rename(file.Name(), filepath.Join(folder, FileName))
}

// Add appends a line.
func (j *Journal) Add(l Line) error {
	data, err := json.Marshal(l)
	if err != nil {
		return err
	}
	j.mu.Lock()
	defer j.mu.Unlock()
	// The number is spliced in, so that the rest is encoded outside the lock.
	data = fmt.Appendf(data[:len(data)-1], `,"line":%d}`+"\n", j.count+1)
	if j.torn {
		if err := j.file.Truncate(j.size); err != nil {
			return err
		}
	}
	_, err = j.file.WriteAt(data, j.size)
	j.torn = err != nil
	if j.torn {
		return err
	}
	j.index(l, len(data))
	return nil
}

// index adds the next line to what is held in memory.
func (j *Journal) index(l Line, length int) {
	offset := j.size
	j.size += int64(length)
	j.count++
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
	h.games[key.Number-1] = offset
	h.Played = true
	delete(j.unfinished, key)
	delete(h.replies, key.Number)
}
