// Package journal keeps a benchmark run in one append-only file, from which
// the run resumes and every result is worked out.
package journal

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"github.com/gofrs/flock"
)

// FileName is the journal's name in a run's folder.
const FileName = "moves.jsonl"

// A Journal is safe for concurrent use. It holds unfinished games in memory,
// and of the others only their offsets.
type Journal struct {
	file *os.File
	lock *flock.Flock

	mu sync.Mutex
	// size is where the last whole line ends; torn says that more follows.
	size       int64
	torn       bool
	run        *Run
	boards     []int64
	players    map[string]*history
	unfinished map[Key]*Game
}

type history struct {
	Player
	// played says that moves are saved, so the player's settings may not change.
	played bool
	// games holds the offset of each finished game, or 0.
	games []int64
	// replies holds, by game, the answered calls that no step has followed yet.
	replies map[int][]Call
}

// Open locks a folder and reads its journal, making both if need be. The system
// releases the lock when the process ends, however it ends.
func Open(folder string) (*Journal, error) {
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return nil, err
	}
	lock := flock.New(filepath.Join(folder, ".lock"))
	if locked, err := lock.TryLock(); err != nil {
		return nil, fmt.Errorf("locking %s: %w", folder, err)
	} else if !locked {
		return nil, fmt.Errorf("another benchmark is running in %s: wait for it, or choose another --out", folder)
	}
	file, err := os.OpenFile(filepath.Join(folder, FileName), os.O_RDWR|os.O_CREATE, 0o666)
	if err != nil {
		return nil, errors.Join(err, lock.Unlock())
	}
	j := &Journal{file: file, lock: lock, players: map[string]*history{}, unfinished: map[Key]*Game{}}
	if err := j.load(); err != nil {
		return nil, errors.Join(err, j.Close())
	}
	return j, nil
}

// Close releases the folder.
func (j *Journal) Close() error { return errors.Join(j.file.Close(), j.lock.Unlock()) }

// Run returns the run that the folder holds, or nil.
func (j *Journal) Run() *Run {
	j.mu.Lock()
	defer j.mu.Unlock()
	return j.run
}

// Players lists, by name, those of whom some play is saved.
func (j *Journal) Players() []Player {
	j.mu.Lock()
	defer j.mu.Unlock()
	var players []Player
	for _, h := range j.players {
		if h.played {
			players = append(players, h.Player)
		}
	}
	slices.SortFunc(players, func(a, b Player) int { return cmp.Compare(a.Name, b.Name) })
	return players
}

// Boards is the number of boards saved.
func (j *Journal) Boards() int {
	j.mu.Lock()
	defer j.mu.Unlock()
	return len(j.boards)
}

// Board returns the board of a game from 1 to Boards.
func (j *Journal) Board(number int) (Board, error) {
	j.mu.Lock()
	offset := j.boards[number-1]
	j.mu.Unlock()
	l, err := j.lineAt(offset)
	if err != nil {
		return Board{}, err
	}
	return *l.Board, nil
}

// Finished reports whether a whole game is saved.
func (j *Journal) Finished(key Key) bool { return j.offset(key) != 0 }

// Game returns a finished game, or nil if it is not finished.
func (j *Journal) Game(key Key) (*Game, error) {
	offset := j.offset(key)
	if offset == 0 {
		return nil, nil
	}
	l, err := j.lineAt(offset)
	return l.Game, err
}

// Unfinished returns the steps saved of a game, which may be none.
func (j *Journal) Unfinished(key Key) Game {
	j.mu.Lock()
	defer j.mu.Unlock()
	saved := j.unfinished[key]
	if saved == nil {
		return Game{Key: key}
	}
	game := *saved
	game.Moves = slices.Clone(game.Moves)
	return game
}

// Replies returns a model's answers in the turn that a game has got to.
func (j *Journal) Replies(key Key) []Call {
	j.mu.Lock()
	defer j.mu.Unlock()
	return slices.Clone(j.players[key.Player].replies[key.Number])
}

func (j *Journal) offset(key Key) int64 {
	j.mu.Lock()
	defer j.mu.Unlock()
	if h := j.players[key.Player]; h != nil && key.Number <= len(h.games) {
		return h.games[key.Number-1]
	}
	return 0
}

// Add appends a line. A step was paid for, so it is flushed to the disk.
func (j *Journal) Add(l Line) error {
	if err := j.write(l); err != nil || l.Step == nil {
		return err
	}
	return j.file.Sync()
}

func (j *Journal) write(l Line) error {
	data, err := json.Marshal(l)
	if err != nil {
		return err
	}
	data = append(data, '\n')
	j.mu.Lock()
	defer j.mu.Unlock()
	if j.torn {
		if err := j.file.Truncate(j.size); err != nil {
			return err
		}
	}
	_, err = j.file.WriteAt(data, j.size)
	if j.torn = err != nil; j.torn {
		return err
	}
	return j.index(l, len(data))
}
