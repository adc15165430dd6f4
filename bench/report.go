package bench

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"runtime"
	"slices"

	"periscope/ai"
	"periscope/bench/internal/journal"
	"periscope/bench/internal/summary"
)

// maxRuns bounds the journals that are open at once.
const maxRuns = 200

// A ReportConfig says which runs to join. Its other fields mean what Config's do.
type ReportConfig struct {
	// Runs are folders that Run has written.
	Runs    []string
	Out     string
	Replay  string
	FailIf  []string
	Version string
	Stdout  io.Writer
}

// A savedRun is a folder that is only read.
type savedRun struct {
	folder string
	*journal.Journal
}

// Report writes one summary and report from runs on the same boards or
// positions. It calls no player, and changes no journal.
func Report(config ReportConfig) (err error) {
	if len(config.Runs) == 0 || len(config.Runs) > maxRuns || config.Out == "" {
		return fmt.Errorf("give the folders of 1 to %d runs, and --out", maxRuns)
	}
	w := &results{folder: config.Out, version: config.Version, cores: runtime.GOMAXPROCS(0)}
	if w.replay, err = parseReplay(config.Replay); err != nil {
		return err
	}
	var runs []savedRun
	for _, folder := range config.Runs {
		if slices.ContainsFunc(runs, func(r savedRun) bool { return sameFolder(r.folder, folder) }) {
			continue
		}
		saved, err := journal.Read(folder)
		if errors.Is(err, fs.ErrNotExist) {
			return fmt.Errorf("%s has no %s: give folders that periscope bench wrote", folder, journal.FileName)
		} else if err != nil {
			return err
		}
		defer saved.Close()
		runs = append(runs, savedRun{folder, saved})
	}
	if err := w.join(runs); err != nil {
		return err
	}
	conditions, err := parseConditions(config.FailIf, w.competitors(), summary.Ranking(w.run))
	if err == nil {
		err = makeReportFolder(config.Out, runs)
	}
	if err != nil {
		return err
	}
	s, err := w.publish(cmp.Or(config.Stdout, io.Discard))
	if err != nil {
		return err
	}
	return conditions.check(s)
}

func sameFolder(a, b string) bool {
	first, firstErr := os.Stat(a)
	second, secondErr := os.Stat(b)
	return firstErr == nil && secondErr == nil && os.SameFile(first, second)
}

// makeReportFolder keeps a run's results from being replaced by those of others.
func makeReportFolder(out string, runs []savedRun) error {
	_, err := os.Stat(filepath.Join(out, journal.FileName))
	if rebuilds := len(runs) == 1 && sameFolder(out, runs[0].folder); err == nil && !rebuilds {
		return fmt.Errorf("%s holds a run: choose another --out", out)
	}
	return os.MkdirAll(out, 0o777)
}

func (w *results) join(runs []savedRun) error {
	for _, r := range runs {
		if len(r.Players()) == 0 {
			return fmt.Errorf("nobody has played in %s", r.folder)
		}
	}
	longest := slices.MaxFunc(runs, func(a, b savedRun) int { return a.Boards() - b.Boards() })
	w.run, w.length = *longest.Run(), longest.Boards()
	for _, r := range runs {
		if err := checkComparable(r, longest); err != nil {
			return err
		}
		if r.Run().Boards == journal.Listed {
			w.run.Boards = journal.Listed
		}
		w.addEntrants(r, runs)
	}
	return nil
}

// addEntrants adds a run's players. A built-in player appears once, from the
// longest run. Any other name that several runs have gains its run's.
func (w *results) addEntrants(r savedRun, runs []savedRun) {
	for _, p := range r.Players() {
		others := slices.DeleteFunc(slices.Clone(runs), func(other savedRun) bool {
			return !slices.ContainsFunc(other.Players(), func(q journal.Player) bool { return q.Name == p.Name })
		})
		e := newEntrant(r.Journal, p.Name, r.Boards())
		if _, builtIn := ai.Builtins().Find(p.Name); builtIn {
			if r != slices.MaxFunc(others, func(a, b savedRun) int { return a.CountFinished(p.Name) - b.CountFinished(p.Name) }) {
				continue
			}
		} else if len(others) > 1 {
			e.Name += "@" + r.label(others)
		}
		w.entrants = append(w.entrants, e)
	}
}

// label is the name of r's folder, or its whole path if another has that name.
func (r savedRun) label(runs []savedRun) string {
	name := filepath.Base(r.folder)
	if slices.ContainsFunc(runs, func(other savedRun) bool { return other != r && filepath.Base(other.folder) == name }) {
		return filepath.ToSlash(filepath.Clean(r.folder))
	}
	return name
}

// checkComparable refuses a run whose boards or positions are not the first of another's.
func checkComparable(r, longest savedRun) error {
	a, b := r.Run(), longest.Run()
	unit := "boards"
	if a.Mode == journal.Positions {
		unit = "positions"
	}
	switch {
	case r == longest:
		return nil
	case a.Mode != b.Mode:
		return fmt.Errorf("%s and %s cannot be joined: one holds positions and the other whole games", r.folder, longest.folder)
	case a.Game != b.Game:
		return fmt.Errorf("%s and %s cannot be joined: one is of %s and the other of %s", r.folder, longest.folder, a.Game, b.Game)
	}
	for number := 1; number <= r.Boards(); number++ {
		mine, myErr := r.question(number)
		theirs, theirErr := longest.question(number)
		if err := errors.Join(myErr, theirErr); err != nil {
			return err
		}
		if !reflect.DeepEqual(mine, theirs) {
			return fmt.Errorf("%s (seed %q) and %s (seed %q) are not on the same %s: number %d differs. Give each run the same --seed, parameters and --boards",
				r.folder, a.Seed, longest.folder, b.Seed, unit, number)
		}
	}
	return nil
}

// question returns a board or a position, in a form that can be compared.
func (r savedRun) question(number int) (any, error) {
	if r.Run().Mode != journal.Positions {
		return r.Board(number)
	}
	p, err := r.Position(number)
	// Rounding may differ between machines.
	p.Rewards, p.Heat, p.Kind = nil, nil, ""
	return p, err
}
