package bench

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"periscope/bench/internal/report"
	"periscope/llm"
)

func joined(t *testing.T, runs ...Config) (Config, error) {
	config := ReportConfig{Out: filepath.Join(t.TempDir(), "joined")}
	for _, c := range runs {
		config.Runs = append(config.Runs, c.Out)
	}
	return Config{Out: config.Out}, Report(config)
}

func TestJoinedRunsGiveTheFiguresOfOneRun(t *testing.T) {
	for _, run := range []func(...string) Config{
		func(players ...string) Config { return newPositions(t, 10, &scripted{}, players...) },
		func(players ...string) Config { return newConfig(t, 2, &scripted{}, players...) },
	} {
		first, second, together := run("llm", "solver"), run("hunt", "solver"), run("llm", "solver", "hunt")
		for _, c := range []Config{first, second, together} {
			mustRun(t, c)
		}
		both, err := joined(t, first, second, first)
		if err != nil {
			t.Fatal(err)
		}
		wantSame(t, both, together, report.SummaryFile, report.SummaryCSV)
	}
}

func TestOneNameInTwoRunsIsTwoPlayers(t *testing.T) {
	monday, friday := newPositions(t, 5, &scripted{}, "llm", "hunt"), newPositions(t, 8, &scripted{}, "llm", "hunt")
	monday.Out, friday.Out = filepath.Join(monday.Out, "monday"), filepath.Join(friday.Out, "friday")
	mustRun(t, monday)
	mustRun(t, friday)
	both, err := joined(t, monday, friday)
	if err != nil {
		t.Fatal(err)
	}
	s := readSummary(t, both)
	p := s.Pairs[1]
	if len(s.Players) != 3 || p.A != "llm@monday" || p.B != "llm@friday" || p.Shared != 5 ||
		s.Find("hunt").Positions != 8 || *s.Find("llm@friday").Usage.Cost != 8*200e-6 || !s.Complete {
		t.Errorf("%+v", s)
	}
}

func TestRunsOnOtherQuestionsAreNotJoined(t *testing.T) {
	first, reseeded := newPositions(t, 3, nil, "hunt"), newPositions(t, 3, nil, "hunt")
	games := newConfig(t, 1, nil, "hunt")
	reseeded.Seed = "2"
	for _, c := range []Config{first, reseeded, games} {
		mustRun(t, c)
	}
	for want, other := range map[string]Config{
		"not on the same positions": reseeded, "the other whole games": games, "has no moves.jsonl": {Out: t.TempDir()},
	} {
		out, err := joined(t, first, other)
		if _, made := os.Stat(out.Out); err == nil || !strings.Contains(err.Error(), want) || made == nil {
			t.Errorf("error = %v, want one that says %q, and no folder", err, want)
		}
	}
	err := Report(ReportConfig{Runs: []string{first.Out}, Out: games.Out})
	if err == nil || !strings.Contains(err.Error(), "holds a run") {
		t.Errorf("error = %v", err)
	}
}

func TestFailIf(t *testing.T) {
	c := newPositions(t, 10, &scripted{}, "llm", "solver")
	for condition, fails := range map[string]bool{
		"llm.skill<40": true, "LLM.Skill > 40": false, "solver.skill<100": false, "solver.skill<=100": true,
		"llm.first_try_legal<0.9": false, "solver.follow<99": false, "solver.declare<0": true,
	} {
		c.FailIf = []string{"solver.skill<0", condition}
		if err := Run(t.Context(), c); errors.Is(err, ErrFailIf) != fails || !fails && err != nil {
			t.Errorf("%s: %v", condition, err)
		}
	}
	for condition, want := range map[string]string{
		"llm.skill": "in quotes", "hunt.skill<4": "the players are", "llm.shots<4": "figures are",
		"llm.skill<40%": "plain number", "llm.skill<NaN": "plain number",
	} {
		c.FailIf = []string{condition}
		mustFail(t, c, want)
	}
	c.FailIf, c.Positions, c.TokenBudget = []string{"solver.skill<0"}, 20, 1
	if err := Run(t.Context(), c); !errors.Is(err, ErrFailIf) {
		t.Errorf("an incomplete run: %v", err)
	}
}

func TestDryRunCallsAndWritesNothing(t *testing.T) {
	model := &scripted{}
	c := newPositions(t, 10, model, "llm")
	row := func() []string {
		out := &strings.Builder{}
		dry := c
		dry.DryRun, dry.Stdout = true, out
		if err := Run(t.Context(), dry); err != nil {
			t.Fatal(err)
		}
		_, rest, _ := strings.Cut(out.String(), "  llm ")
		return strings.Fields(rest)
	}
	if got := row(); got[1] != "10" || len(got[2]) != 4 {
		t.Errorf("want 10 calls of some hundreds of tokens, got %q", got)
	}
	if written, _ := os.ReadDir(c.Out); len(written) > 0 || model.calls.Load() > 0 {
		t.Errorf("it wrote %v and made %d calls", written, model.calls.Load())
	}
	mustRun(t, c)
	c.Positions = 30
	if got := row(); !slices.Equal(got[:4], []string{"20", "20", "2000", "0.0040"}) {
		t.Errorf("want the 20 calls left, at what the saved ones took, got %q", got)
	}
}

func TestDryRunCountsTheTurnsThatHistoryRepeats(t *testing.T) {
	tokens := func(c Config, history llm.History) (tokens int) {
		out := &strings.Builder{}
		c.DryRun, c.Stdout, c.Models[0].History = true, out, history
		if err := Run(t.Context(), c); err != nil {
			t.Fatal(err)
		}
		_, total, _ := strings.Cut(out.String(), " calls and about ")
		_, _ = fmt.Sscan(total, &tokens)
		return tokens
	}
	games, positions := newConfig(t, 1, nil, "llm"), newPositions(t, 10, nil, "llm")
	none, some, all := tokens(games, 0), tokens(games, 5), tokens(games, llm.AllTurns)
	if none == 0 || some < 2*none || all < 2*some {
		t.Errorf("%d tokens with no history, %d with 5 turns and %d with all", none, some, all)
	}
	if none, all := tokens(positions, 0), tokens(positions, llm.AllTurns); none != all {
		t.Errorf("a position has no history, but takes %d tokens instead of %d", all, none)
	}
}

func TestReportReplacesOnlyFilesThatPeriscopeWrote(t *testing.T) {
	for _, run := range []Config{newPositions(t, 3, &scripted{}, "llm"), newConfig(t, 1, &scripted{}, "llm")} {
		mustRun(t, run)
		out := Config{Out: t.TempDir()}
		config := ReportConfig{Runs: []string{run.Out}, Out: out.Out}
		for range 2 {
			if err := Report(config); err != nil {
				t.Fatal(err)
			}
		}
		written, _ := os.ReadDir(out.Out)
		for _, file := range written {
			ours := read(t, out, file.Name())
			write(t, out.Out, file.Name(), "my own work")
			err := Report(config)
			if err == nil || !strings.Contains(err.Error(), file.Name()+" was not written by Periscope") {
				t.Errorf("%s: error = %v", file.Name(), err)
			}
			if read(t, out, file.Name()) != "my own work" {
				t.Errorf("%s was replaced", file.Name())
			}
			write(t, out.Out, file.Name(), ours)
		}
	}
}
