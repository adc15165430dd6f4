package bench

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"periscope/bench/internal/journal"
	"periscope/bench/internal/report"
	"periscope/bench/internal/report/page"
	"periscope/bench/internal/summary"
)

const (
	// maxRuns bounds the journals that are open at once.
	maxRuns       = 200
	defaultReplay = "1-200"
)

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

// Report writes one summary and report from runs on the same boards or positions.
// It calls no player, changes no journal, and replaces only files that Periscope wrote.
func Report(config ReportConfig) error {
	if len(config.Runs) == 0 || len(config.Runs) > maxRuns || config.Out == "" {
		return fmt.Errorf("give the folders of 1 to %d runs, and --out", maxRuns)
	}
	replay, err := parseReplay(config.Replay)
	if err != nil {
		return err
	}
	var runs []*journal.Journal
	for _, folder := range config.Runs {
		if slices.ContainsFunc(runs, func(run *journal.Journal) bool { return sameFolder(run.Folder(), folder) }) {
			continue
		}
		saved, err := journal.Read(folder)
		if errors.Is(err, fs.ErrNotExist) {
			return fmt.Errorf("%s has no %s: give folders that periscope bench wrote", folder, journal.FileName)
		} else if err != nil {
			return err
		}
		defer saved.Close()
		runs = append(runs, saved)
	}
	results, err := report.Join(runs)
	if err != nil {
		return err
	}
	results.Replay = replay
	results.Version = config.Version
	results.Cores = runtime.GOMAXPROCS(0)
	conditions, err := parseConditions(config.FailIf, results.Competitors(), summary.Ranking(results.Run))
	if err != nil {
		return err
	}
	if err := makeReportFolder(config.Out, runs, results); err != nil {
		return err
	}
	s, err := results.Write(config.Out, cmp.Or(config.Stdout, io.Discard))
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

// makeReportFolder refuses a folder in which the report would replace a run's results, or the user's files.
func makeReportFolder(out string, runs []*journal.Journal, results *report.Results) error {
	_, err := os.Stat(filepath.Join(out, journal.FileName))
	if rebuilds := len(runs) == 1 && sameFolder(out, runs[0].Folder()); err == nil && !rebuilds {
		return fmt.Errorf("%s holds a run: choose another --out", out)
	}
	if err := results.CheckFolder(out); err != nil {
		return err
	}
	return os.MkdirAll(out, 0o777)
}

func parseReplay(text string) (page.Span, error) {
	text = cmp.Or(text, defaultReplay)
	from, to, isRange := strings.Cut(text, "-")
	if !isRange {
		to = from
	}
	first, firstErr := strconv.Atoi(strings.TrimSpace(from))
	last, lastErr := strconv.Atoi(strings.TrimSpace(to))
	if firstErr != nil || lastErr != nil || first < 1 || last < first {
		return page.Span{}, fmt.Errorf("--replay is %q: give a number or a range, such as 7 or 201-400", text)
	}
	return page.Span{First: first, Last: last}, nil
}
