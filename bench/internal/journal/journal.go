// Package journal keeps a benchmark run in one append-only file of JSON Lines,
// from which the run resumes and every result is worked out.
//
// Start at Line, which lists the records, and then at Open. Opening a journal
// checks each line against those before it (check.go), so a line that was
// doubled, removed or edited is refused. A last line torn by a crash is dropped.
package journal

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"io"
	"math"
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
	// lock is nil if the journal is only read.
	lock *flock.Flock

	mu sync.Mutex
	// size is where the last whole line ends; torn says that more follows.
	size  int64
	torn  bool
	count int
	run   *Run
	// boards holds the offset of each board, or of each position.
	boards     []int64
	players    map[string]*History
	unfinished map[Key]*Game
}

// A History is what the journal knows of one player.
type History struct {
	// Player is the last record of it.
	Player
	// Dates and Versions are those of all its records.
	Dates, Versions []string
	// Played says that some of its moves or answers are saved, so its settings may not change.
	Played bool
	// WasLate says that a timeout has counted against it.
	WasLate bool

	// games holds the offset of each finished game or answer, or 0.
	games []int64
	// replies holds, by game, the answered calls that no step has followed yet.
	replies map[int][]Call
}

// Answered reports whether the player has played, or has replied in a turn that is not finished.
func (h History) Answered() bool { return h.Played || len(h.replies) > 0 }

// Close releases the folder.
func (j *Journal) Close() error {
	if j.lock == nil {
		return j.file.Close()
	}
	return errors.Join(j.file.Close(), j.lock.Unlock())
}

// Folder is the folder that holds the journal.
func (j *Journal) Folder() string { return filepath.Dir(j.file.Name()) }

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
		if h.Played {
			players = append(players, h.Player)
		}
	}
	slices.SortFunc(players, func(a, b Player) int { return cmp.Compare(a.Name, b.Name) })
	return players
}

// History returns a player's history, or an empty one. It must not be called while that player is playing.
func (j *Journal) History(name string) History {
	j.mu.Lock()
	defer j.mu.Unlock()
	if h := j.players[name]; h != nil {
		return *h
	}
	return History{}
}

// Boards is the number of boards or positions saved.
func (j *Journal) Boards() int {
	j.mu.Lock()
	defer j.mu.Unlock()
	return len(j.boards)
}

// Board returns the board of a game from 1 to Boards.
func (j *Journal) Board(number int) (Board, error) {
	l, err := j.boardLine(number)
	if err != nil {
		return Board{}, err
	}
	return *l.Board, nil
}

// Position returns a position from 1 to Boards.
func (j *Journal) Position(number int) (Position, error) {
	l, err := j.boardLine(number)
	if err != nil {
		return Position{}, err
	}
	return *l.Position, nil
}

// Source returns the hidden board of a game or a position, and its game's number.
func (j *Journal) Source(number int) (board Board, game int, err error) {
	l, err := j.boardLine(number)
	switch {
	case err != nil:
		return Board{}, 0, err
	case l.Position != nil:
		return l.Position.Board, l.Position.Source, nil
	}
	return *l.Board, number, nil
}

func (j *Journal) boardLine(number int) (Line, error) {
	j.mu.Lock()
	offset := j.boards[number-1]
	j.mu.Unlock()
	return j.lineAt(offset)
}

// Answer returns the answer to a position, or nil if there is none yet.
func (j *Journal) Answer(key Key) (*Answer, error) {
	l, err := j.finishedLine(key)
	return l.Answer, err
}

func (j *Journal) finishedLine(key Key) (Line, error) {
	if offset := j.offset(key); offset != 0 {
		return j.lineAt(offset)
	}
	return Line{}, nil
}

// Finished reports whether a whole game, or an answer, is saved.
func (j *Journal) Finished(key Key) bool { return j.offset(key) != 0 }

// CountFinished is the number of a player's finished games or answers.
func (j *Journal) CountFinished(player string) (n int) {
	for number := range j.Boards() {
		if j.Finished(Key{player, number + 1}) {
			n++
		}
	}
	return n
}

// Game returns a finished game, or nil if it is not finished.
func (j *Journal) Game(key Key) (*Game, error) {
	l, err := j.finishedLine(key)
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

// Replies returns a model's saved answers in a game's current turn.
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

// Calls visits every request to a model, in the order in which they ended.
func (j *Journal) Calls(visit func(*Call) error) error {
	// Another process may be adding lines that have not been checked.
	left := j.count
	_, err := j.lines(func(data []byte) error {
		left--
		if left < 0 || !bytes.HasPrefix(data, []byte(`{"call":`)) {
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

func (j *Journal) lineAt(offset int64) (Line, error) {
	var l Line
	data, err := j.readerAt(offset).ReadBytes('\n')
	if err == nil {
		err = json.Unmarshal(data, &l)
	}
	return l, err
}

func (j *Journal) readerAt(offset int64) *bufio.Reader {
	return bufio.NewReader(io.NewSectionReader(j.file, offset, math.MaxInt64-offset))
}

// lines calls visit with each whole line, until it returns an error. It returns
// what is left over, which is a line that a crash cut short.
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
