package bench

import (
	"context"
	"flag"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"periscope/ai"
	"periscope/bench/internal/journal"
	"periscope/bench/internal/report"
	"periscope/engine"
	"periscope/llm"
)

func TestInterruptedRunResumesWithoutPayingAgain(t *testing.T) {
	ctx, interrupt := context.WithCancel(t.Context())
	whole, model := &scripted{}, &scripted{choose: func(v engine.View) engine.Move {
		if v.Shots == 9 {
			interrupt()
		}
		return firstOpen(v)
	}}
	c, smooth := newConfig(t, 3, model, "llm"), newConfig(t, 3, whole, "llm")
	if err := Run(ctx, c); err == nil || !strings.Contains(err.Error(), "resumes") {
		t.Fatalf("error = %v", err)
	}
	mustRun(t, c)
	mustRun(t, smooth)
	wantSame(t, c, smooth, report.SummaryFile, report.GamesFile)
	if got, want := model.calls.Load(), whole.calls.Load(); got != want {
		t.Errorf("%d calls, want %d", got, want)
	}
}

func TestJournalCutAnywhereResumesToTheSameGames(t *testing.T) {
	whole := &scripted{}
	smooth := newConfig(t, 1, whole, "llm")
	mustRun(t, smooth)
	saved := read(t, smooth, journal.FileName)
	for _, cut := range []int{0, 5, 100, len(saved) / 3, len(saved) * 2 / 3, len(saved) - 1} {
		model := &scripted{}
		c := newConfig(t, 1, model, "llm")
		write(t, c.Out, journal.FileName, saved[:cut])
		mustRun(t, c)
		mustRun(t, c)
		wantSame(t, c, smooth, report.GamesFile)
		kept := 0
		for line := range strings.Lines(saved[:cut]) {
			if strings.HasPrefix(line, `{"call"`) && strings.HasSuffix(line, "\n") {
				kept++
			}
		}
		if got, want := int(model.calls.Load()), int(whole.calls.Load())-kept; got != want {
			t.Errorf("cut at %d: %d calls, want %d", cut, got, want)
		}
	}
}

func TestMoreGamesAndPlayersExtendARun(t *testing.T) {
	model, whole := &scripted{}, &scripted{}
	c, atOnce := newConfig(t, 1, model, "llm"), newConfig(t, 3, whole, "llm", "hunt")
	mustRun(t, c)
	c.Games, c.Players = atOnce.Games, atOnce.Players
	mustRun(t, c)
	mustRun(t, atOnce)
	wantSame(t, c, atOnce, report.SummaryFile, report.GamesFile)
	if got, want := model.calls.Load(), whole.calls.Load(); got != want {
		t.Errorf("%d calls, want %d", got, want)
	}
}

func TestFolderWithADifferentRunIsRefusedAndLeftAlone(t *testing.T) {
	first := newConfig(t, 2, &scripted{}, "llm", "random")
	mustRun(t, first)
	before := read(t, first, journal.FileName) + read(t, first, report.SummaryFile)
	for want, change := range map[string]func(*Config){
		`seed: "1" there, "2" here`:                     func(c *Config) { c.Seed = "2" },
		`game: "submarine" there, "identifier" here`:    func(c *Config) { c.Parameters = smallIdentifier },
		`llm's prompt: "plain" there, "hinted" here`:    func(c *Config) { c.Models[0].Prompt = llm.Hinted },
		`llm's temperature: "" there`:                   func(c *Config) { c.Models[0].Temperature = new(0.5) },
		`"random" played there but is not in --players`: func(c *Config) { c.Players = []string{"llm"} },
		"--games: 2 there, 1 here":                      func(c *Config) { c.Games = 1 },
	} {
		c := withModel(first, &scripted{})
		change(&c)
		mustFail(t, c, want)
		if read(t, c, journal.FileName)+read(t, c, report.SummaryFile) != before {
			t.Fatalf("%s: the folder changed", want)
		}
	}
}

func TestUnfinishedRunCanBeCutShort(t *testing.T) {
	c := newConfig(t, 5, &scripted{}, "llm")
	c.TokenBudget, c.Concurrency = 500, 1
	mustRun(t, c)
	c.TokenBudget, c.Games = 0, 1
	if s := mustRun(t, c); !s.Complete || s.Reference.Games != 1 {
		t.Errorf("complete %v, with %d games of the solver's", s.Complete, s.Reference.Games)
	}
}

func TestModelThatNeverAnsweredCanBeCorrected(t *testing.T) {
	c := newConfig(t, 1, rejected(ai.ProviderError), "llm")
	c.Models[0].ID = "misspelt"
	mustFail(t, c, "llm stopped")
	if got := mustRun(t, withModel(c, &scripted{})).Players[0].Settings["model"]; got != "scripted" {
		t.Errorf("model = %q", got)
	}
}

func TestFilesThatAreNoJournalAreLeftAlone(t *testing.T) {
	const header = `{"format":1,"run":{"game":"submarine","seed":"1","boards":"drawn"}}` + "\n"
	for _, tc := range []struct{ name, text, want string }{
		{report.SummaryFile, "{}", "no moves.jsonl to resume from"},
		{journal.FileName, "my notes", "not a benchmark's journal"},
		{journal.FileName, "{}\n", "line 1 of"},
		{journal.FileName, `{"format":4,"run":[]}` + "\n", "has format 4"},
		{journal.FileName, header + `{"game":{"player":"x","game":-1}}` + "\n", "line 2 of"},
		{journal.FileName, header + "{\"bo\n{}\n", "line 2 of"},
	} {
		c := newConfig(t, 1, nil, "random")
		write(t, c.Out, tc.name, tc.text)
		if mustFail(t, c, tc.want); read(t, c, tc.name) != tc.text {
			t.Errorf("%q was changed", tc.text)
		}
	}
}

var update = flag.Bool("update", false, "rewrite the results in testdata from the journals there")

// The journals in testdata were written by the first release, and must never be
// made again. A scripted model played in them.
func TestGoldenRunsStillOpen(t *testing.T) {
	for _, game := range []string{"submarine", "identifier"} {
		model := &scripted{}
		golden, c := Config{Out: filepath.Join("testdata", game)}, newConfig(t, 2, model, "llm", "solver")
		if game == "identifier" {
			c.Parameters = smallIdentifier
		}
		write(t, c.Out, journal.FileName, read(t, golden, journal.FileName))
		mustRun(t, c)
		for _, name := range []string{report.SummaryFile, report.GamesFile, report.SummaryCSV, report.GamesCSV} {
			if *update {
				write(t, golden.Out, name, read(t, c, name))
			}
			if diff := cmp.Diff(read(t, golden, name), read(t, c, name)); diff != "" {
				t.Errorf("%s/%s (-want +got):\n%s", game, name, diff)
			}
		}
		if model.calls.Load() > 0 {
			t.Errorf("%s: saved moves were played again", game)
		}
	}
}
