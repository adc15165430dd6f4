package bench

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"time"

	"periscope/ai/game"
	"periscope/bench/internal/journal"
	"periscope/bench/internal/plan"
	"periscope/bench/internal/report"
)

// A folder is where a plan's run is saved.
type folder struct {
	path   string
	plan   *plan.Plan
	config Config
}

// openPlan returns a Config's plan and folder. A run that an earlier release began
// goes on with the positions and the prompt that it began with.
func openPlan(ctx context.Context, c Config, stderr io.Writer) (folder, error) {
	p, err := newPlan(ctx, c, false)
	if err != nil {
		return folder{}, err
	}
	current := chooseFolder(c, p)
	if c.narrows() {
		return current, nil
	}
	older := *p
	older.Selection = journal.Selection{}
	older.PromptVersion = 0
	path := cmp.Or(c.Out, defaultPath(&older))
	if !journal.IsReleased(path) || c.Out == "" && !hasAnsweredIn(path, p) {
		return current, nil
	}
	if p, err = newPlan(ctx, c, true); err != nil {
		return folder{}, err
	}
	fmt.Fprintf(stderr, "An earlier release began the run in %s, so it keeps its prompt and positions. "+
		"For the current test, choose another --out.\n", path)
	return chooseFolder(c, p), nil
}

// hasAnsweredIn reports whether one of the plan's models has answered in a folder, or the plan has none.
func hasAnsweredIn(path string, p *plan.Plan) bool {
	saved, err := journal.Read(path)
	if err != nil {
		return true // Opening the run will report the error.
	}
	defer saved.Close()
	answered := func(who *plan.Player) bool { return who.Model != nil && saved.History(who.Name).Answered() }
	return !p.HasModel() || slices.ContainsFunc(p.Players, answered)
}

func defaultPath(p *plan.Plan) string {
	return filepath.Join("runs", p.Game+"-"+shortHash([]any{p.Run, p.Listed}))
}

// chooseFolder names the default folder after the boards, so that every command
// that plays them shares what has been paid for.
func chooseFolder(c Config, p *plan.Plan) folder {
	f := folder{path: c.Out, plan: p, config: c}
	if c.Out != "" {
		return f
	}
	f.path = defaultPath(p)
	isUsers := func(who *plan.Player) bool { return who.Bot != nil || who.Build != "" }
	if p.HasModel() || !slices.ContainsFunc(p.Players, isUsers) {
		return f
	}
	// With no model to pay again, a program that has changed starts afresh in a folder of its own.
	saved, err := journal.Read(f.path)
	if err != nil {
		return f // There is no run yet, or opening it will report the error.
	}
	defer saved.Close()
	if conflicts := p.Configure(saved); conflicts != nil {
		programs := map[string]any{}
		for _, who := range p.Players {
			if isUsers(who) {
				programs[who.Name] = []any{who.Settings, who.Build}
			}
		}
		f.path += "-" + shortHash(programs)
	}
	return f
}

func shortHash(value any) string {
	sum := sha256.New()
	_ = json.NewEncoder(sum).Encode(value) // The values always encode, and a hash takes every write.
	return fmt.Sprintf("%.4x", sum.Sum(nil))
}

// open locks the folder and returns its journal, ready for the plan to be played.
// It refuses a folder that holds any other run, and leaves that unchanged.
func (f folder) open(stderr io.Writer) (*journal.Journal, error) {
	if err := f.checkNoOrphanedResults(); err != nil {
		return nil, err
	}
	saved, err := journal.Open(f.path)
	if err != nil {
		return nil, err
	}
	err = f.resume(saved)
	if err == nil {
		err = f.register(saved, stderr)
	}
	if err != nil {
		return nil, errors.Join(err, saved.Close())
	}
	return saved, nil
}

// checkNoOrphanedResults protects result files that have no journal to rebuild them from.
func (f folder) checkNoOrphanedResults() error {
	if _, err := os.Stat(filepath.Join(f.path, journal.FileName)); err == nil {
		return nil
	}
	for _, name := range report.FileNames() {
		if _, err := os.Stat(filepath.Join(f.path, name)); err == nil {
			return fmt.Errorf("%s holds %s but no %s to resume from: choose another --out",
				f.path, name, journal.FileName)
		}
	}
	return nil
}

// resume configures the players from a journal, which may be nil. It refuses a
// journal that the plan cannot go on with.
func (f folder) resume(saved *journal.Journal) error {
	conflicts := f.plan.Configure(saved)
	if saved == nil || saved.Run() == nil {
		return nil
	}
	differences, err := f.boardDifferences(saved)
	if err != nil {
		return err
	}
	if differences == nil {
		differences = conflicts
	}
	if differences == nil && f.config.Out != "" {
		differences = f.omissions(saved)
	}
	if differences == nil {
		return nil
	}
	return fmt.Errorf("%s holds a different run: %s. Repeat its flags to resume it, or choose another --out",
		f.path, strings.Join(differences, "; "))
}

// boardDifferences lists whatever makes the plan's boards or positions unlike the saved ones.
func (f folder) boardDifferences(saved *journal.Journal) ([]string, error) {
	p := f.plan
	describe := func(r *journal.Run) map[string]string {
		mode := cmp.Or(r.Mode, journal.Games)
		return map[string]string{"mode": mode, "game": r.Game, "seed": r.Seed, "boards": r.Boards}
	}
	describeTest := func(r *journal.Run) map[string]string {
		return map[string]string{
			"task": r.Task, "split": r.Split, "kinds": strings.Join(r.Kinds, ","), "levels": game.List(r.Levels),
			"prompt_version": strconv.Itoa(max(journal.LivePromptVersion, r.PromptVersion)),
		}
	}
	if found := changes(describe(saved.Run()), describe(&p.Run)); found != nil {
		return found, nil
	}
	if found := changes(describeTest(saved.Run()), describeTest(&p.Run)); found != nil {
		return found, nil
	}
	for i := 1; p.Listed != nil && i <= min(saved.Boards(), p.Length); i++ {
		board, number, err := saved.Source(i)
		if err != nil {
			return nil, err
		}
		isBoard := func(listed journal.Board) bool { return reflect.DeepEqual(board, listed) }
		// A position of chances may come from any listed board, if its own gave none.
		if !isBoard(p.Listed[(number-1)%len(p.Listed)]) &&
			(p.Task != journal.Chances || !slices.ContainsFunc(p.Listed, isBoard)) {
			return []string{fmt.Sprintf("the board of game %d is not the one in %s", number, f.config.Boards)}, nil
		}
	}
	return changes(saved.Run().Parameters, p.Parameters), nil
}

func changes(was, now map[string]string) (found []string) {
	for _, name := range slices.Sorted(maps.Keys(was)) {
		if was[name] != now[name] {
			found = append(found, fmt.Sprintf("%s: %q there, %q here", name, was[name], now[name]))
		}
	}
	return found
}

// omissions lists what the folder's results would lose if they were rewritten.
func (f folder) omissions(saved *journal.Journal) (found []string) {
	p := f.plan
	// A run may be shortened, unless every player has gone past the new end.
	allWentFurther := len(saved.Players()) > 0
	for _, old := range saved.Players() {
		allWentFurther = allWentFurther && saved.Finished(journal.Key{Player: old.Name, Number: p.Length + 1})
		if p.Find(old.Name) == nil {
			found = append(found, fmt.Sprintf("%q played there but is not in --players", old.Name))
		}
	}
	if allWentFurther {
		found = append(found, fmt.Sprintf("--%s: %d there, %d here", p.Unit(), saved.Boards(), p.Length))
	}
	return found
}

// register saves the run if it is new, and each player that has something to play or a changed record.
func (f folder) register(saved *journal.Journal, stderr io.Writer) error {
	p := f.plan
	if saved.Run() == nil {
		if err := saved.Add(journal.Line{Format: p.Format(), Run: &p.Run}); err != nil {
			return err
		}
	}
	for _, who := range p.Players {
		last := saved.History(who.Name)
		record := journal.Player{
			Name: who.Name, Settings: last.Settings, Build: who.Build, Price: who.Price(), Resumes: who.Resumes,
		}
		identified := who.Identified(last.Settings)
		if identified != nil {
			record.Settings = identified
		}
		if len(p.Left(saved, who)) > 0 {
			record.Settings = who.Settings
			record.Date = time.Now().UTC().Format(time.DateOnly)
			record.Version = f.config.Version
			if who.Resumes && who.Model != nil {
				fmt.Fprintf(stderr, "%s goes on with max_tokens %d and a timeout of %v.\n",
					who.Name, who.Model.MaxTokens, who.Model.Timeout)
			}
		} else if identified == nil && last.Build == who.Build && reflect.DeepEqual(last.Price, record.Price) {
			continue
		}
		if err := saved.Add(journal.Line{Player: &record}); err != nil {
			return err
		}
	}
	return nil
}
