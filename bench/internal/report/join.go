package report

import (
	"errors"
	"fmt"
	"path/filepath"
	"reflect"
	"slices"

	"periscope/bench/internal/baseline"
	"periscope/bench/internal/journal"
	"periscope/bench/internal/position"
)

// Join returns the results of several runs on the same boards or positions.
func Join(runs []*journal.Journal) (*Results, error) {
	for _, run := range runs {
		if len(run.Players()) == 0 {
			return nil, fmt.Errorf("nobody has played in %s", run.Folder())
		}
	}
	longest := slices.MaxFunc(runs, func(a, b *journal.Journal) int { return a.Boards() - b.Boards() })
	joined := &Results{Run: *longest.Run(), Length: longest.Boards()}
	for _, run := range runs {
		if err := checkComparable(run, longest); err != nil {
			return nil, err
		}
		if run.Run().Boards == journal.Listed {
			joined.Run.Boards = journal.Listed
		}
		joined.Run.PromptVersion = min(joined.Run.PromptVersion, run.Run().PromptVersion)
		joined.Entrants = append(joined.Entrants, entrantsOf(run, runs)...)
	}
	return joined, nil
}

// entrantsOf returns a run's players. A built-in player is taken only from the run
// in which it finished most. Any other name that several runs share gains the folder's name.
func entrantsOf(run *journal.Journal, runs []*journal.Journal) (entrants []*Entrant) {
	for _, p := range run.Players() {
		sharing := slices.DeleteFunc(slices.Clone(runs), func(other *journal.Journal) bool {
			return !slices.ContainsFunc(other.Players(), func(q journal.Player) bool { return q.Name == p.Name })
		})
		byFinished := func(a, b *journal.Journal) int { return a.CountFinished(p.Name) - b.CountFinished(p.Name) }
		builtIn := p.Settings == nil && baseline.Describe(run.Run().Task, p.Name) != ""
		if builtIn && run != slices.MaxFunc(sharing, byFinished) {
			continue
		}
		e := NewEntrant(run, p.Name, run.Boards())
		if !builtIn && len(sharing) > 1 {
			e.Name += "@" + label(run, sharing)
		}
		entrants = append(entrants, e)
	}
	return entrants
}

// label is the name of a run's folder, or its whole path if another run's folder has that name.
func label(run *journal.Journal, runs []*journal.Journal) string {
	name := filepath.Base(run.Folder())
	for _, other := range runs {
		if other != run && filepath.Base(other.Folder()) == name {
			return filepath.ToSlash(run.Folder())
		}
	}
	return name
}

// checkComparable refuses a run unless the longest run starts with the same boards or positions.
func checkComparable(run, longest *journal.Journal) error {
	a, b := run.Run(), longest.Run()
	both := run.Folder() + " and " + longest.Folder()
	switch {
	case run == longest:
		return nil
	case a.Mode != b.Mode:
		return fmt.Errorf("%s cannot be joined: one holds positions and the other whole games", both)
	case a.Task != b.Task && (a.Task == journal.Chances || b.Task == journal.Chances):
		return fmt.Errorf("%s cannot be joined: one asks for chances and the other for a shot", both)
	case a.Game != b.Game:
		return fmt.Errorf("%s cannot be joined: one is of %s and the other of %s", both, a.Game, b.Game)
	}
	unit := "boards"
	if a.Mode == journal.Positions {
		unit = "positions"
	}
	for number := 1; number <= run.Boards(); number++ {
		mine, myErr := question(run, number)
		theirs, theirErr := question(longest, number)
		if err := errors.Join(myErr, theirErr); err != nil {
			return err
		}
		if !reflect.DeepEqual(mine, theirs) {
			return fmt.Errorf("%s (seed %q) and %s (seed %q) are not on the same %s: number %d differs. "+
				"Give each run the same --seed, --split, parameters and --boards",
				run.Folder(), a.Seed, longest.Folder(), b.Seed, unit, number)
		}
	}
	return nil
}

// question returns a board or a position, in a form that can be compared.
func question(run *journal.Journal, number int) (any, error) {
	if run.Run().Mode != journal.Positions {
		return run.Board(number)
	}
	p, err := position.Load(run, number)
	if err != nil {
		return nil, err
	}
	return p.Identity(), nil
}
