package journal

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"
)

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
	return load(file, lock)
}

// Read reads a folder's journal as it now stands, without locking or changing it.
func Read(folder string) (*Journal, error) {
	file, err := os.Open(filepath.Join(folder, FileName))
	if err != nil {
		return nil, err
	}
	return load(file, nil)
}

// IsReleased reports whether a folder holds a run that an earlier release began. It reads only the first line.
func IsReleased(folder string) bool {
	file, err := os.Open(filepath.Join(folder, FileName))
	if err != nil {
		return false
	}
	defer file.Close()
	var first Line
	return json.NewDecoder(file).Decode(&first) == nil && first.Run != nil && first.Run.PromptVersion == 0
}

func load(file *os.File, lock *flock.Flock) (*Journal, error) {
	j := &Journal{file: file, lock: lock, players: map[string]*History{}, unfinished: map[Key]*Game{}}
	if err := j.scan(); err != nil {
		return nil, errors.Join(err, j.Close())
	}
	return j, nil
}

// scan checks and indexes every line.
func (j *Journal) scan() error {
	leftOver, err := j.lines(func(data []byte) error {
		var l Line
		err := json.Unmarshal(data, &l)
		if l.Format > PositionsFormat {
			return fmt.Errorf("%s has format %d and this release reads up to format %d: "+
				"upgrade, or choose another --out", j.file.Name(), l.Format, PositionsFormat)
		}
		if err == nil {
			err = j.check(l)
		}
		if err != nil {
			return fmt.Errorf("line %d of %s is damaged (%w): "+
				"delete from that line to the end, or choose another --out", j.count+1, j.file.Name(), err)
		}
		j.index(l, len(data))
		return nil
	})
	j.torn = len(leftOver) > 0
	start := []byte(`{"format":`)
	startsLikeAJournal := bytes.HasPrefix(leftOver, start) || bytes.HasPrefix(start, leftOver)
	if j.count == 0 && !startsLikeAJournal {
		return fmt.Errorf("%s is not a benchmark's journal: choose another --out", j.file.Name())
	}
	return err
}
