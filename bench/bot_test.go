package bench

import (
	"context"
	"errors"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"periscope/ai"
	"periscope/bench/internal/journal"
	"periscope/bench/internal/report"
	"periscope/engine"
)

// A program is a custom player that passes for a bot.
type program struct {
	custom
	code string
}

func (program) Fingerprint() string       { return "command" }
func (p program) CodeFingerprint() string { return p.code }
func (program) Timeout() time.Duration    { return time.Second }

func withBot(c Config, code string, move moveFunc) Config {
	c.Roster = ai.Builtins()
	solver, _ := c.Roster.Find("solver")
	bot := program{custom{Player: solver.Player, move: move}, code}
	c.Roster = append(c.Roster, ai.Entry{Name: "bot:mine", Games: solver.Games, Player: bot})
	return c
}

var crashes = always(engine.Move{}, &ai.Failure{Reason: ai.Crashed, Advice: "syntax error"})

func TestBotLosesOnlyTheMovesThatItFails(t *testing.T) {
	asked := 0
	flaky := func(_ context.Context, turn ai.Turn) (engine.Move, error) {
		switch asked++; asked {
		case 2, 3:
			return engine.Move{}, &ai.Failure{Reason: ai.Timeout, Advice: "it hung"}
		case 4:
			return engine.Move{Kind: engine.Shoot, Cell: engine.Cell{X: -1}}, nil
		}
		return firstOpen(turn.View), nil
	}
	for _, c := range []Config{newPositions(t, 6, nil, "bot:mine"), newConfig(t, 1, nil, "bot:mine")} {
		log := &strings.Builder{}
		asked, c.Stderr = 0, log
		p := mustRun(t, withBot(c, "one", flaky)).Players[0]
		logged := strings.Count(log.String(), "it hung")
		if p.LateReplies != 2 || p.OffBoardReplies != 1 || p.Moves != asked || logged != 1 {
			t.Errorf("%d requests, %+v\n%s", asked, p.Conduct, log)
		}
	}
}

func TestBotPlaysOnlyWhenNamedAndStopsIfItCannotStart(t *testing.T) {
	missing := &ai.Failure{Reason: ai.Crashed, Advice: "no such file", Permanent: true}
	c := withBot(newPositions(t, 2, nil), "one", always(engine.Move{}, missing))
	if s := mustRun(t, c); s.Find("bot:mine") != nil {
		t.Error("it played")
	}
	c.Players, c.Out = []string{"bot:mine"}, t.TempDir()
	mustFail(t, c, "bot:mine stopped: crashed: no such file")
}

func TestWhatABotWasNotAskedIsNotScored(t *testing.T) {
	asked := 0
	c := newPositions(t, 10, nil, "bot:mine")
	mustFail(t, withBot(c, "one", func(_ context.Context, turn ai.Turn) (engine.Move, error) {
		if asked++; asked > 3 {
			return engine.Move{}, &ai.Failure{Reason: ai.Crashed, Advice: "left stopped", NotAsked: true}
		}
		return firstOpen(turn.View), nil
	}), "left stopped")
	if s := readSummary(t, c); s.Complete || s.Players[0].Positions != 3 || s.Players[0].Crashes != 0 {
		t.Errorf("complete %v, %+v", s.Complete, s.Players[0].Conduct)
	}
	if p := mustRun(t, withBot(c, "one", nil)).Players[0]; p.Positions != 10 || p.Crashes != 0 {
		t.Errorf("resumed to %+v", p.Conduct)
	}
}

func TestChangedBotIsRefusedInAChosenFolder(t *testing.T) {
	c := newPositions(t, 5, nil, "bot:mine")
	mustRun(t, withBot(c, "good", nil))
	mustRun(t, withBot(c, "good", crashes)) // The same program is not asked again.
	mustFail(t, withBot(c, "broken", crashes), "bot:mine's program has changed")
}

func TestGateAsksAChangedBotAfresh(t *testing.T) {
	t.Chdir(t.TempDir())
	c := Config{Positions: 5, Players: []string{"bot:mine"}, FailIf: []string{"bot:mine.skill<20"}}
	for _, code := range []string{"good", "broken", "mended", "broken", "good"} {
		var move moveFunc
		if code == "broken" {
			move = crashes
		}
		err := Run(t.Context(), withBot(c, code, move))
		if fails := errors.Is(err, ErrFailIf); fails != (code == "broken") || !fails && err != nil {
			t.Errorf("the %s bot: %v", code, err)
		}
	}
	if folders, _ := filepath.Glob("runs/*/" + report.SummaryFile); len(folders) != 3 {
		t.Errorf("want a folder for each program, got %q", folders)
	}
}

func TestGoPlayerInARebuiltProgramIsNotGivenTheOldScore(t *testing.T) {
	t.Chdir(t.TempDir())
	actual := thisBuild
	t.Cleanup(func() { thisBuild = actual })
	built := func(build, folder string, move moveFunc) Config {
		thisBuild = func() string { return build }
		c := withCustom(t, 0, custom{move: move})
		c.Positions, c.Out, c.FailIf = 5, folder, []string{"custom.skill<20"}
		return c
	}
	mustRun(t, built("good", "chosen", nil))
	mustFail(t, built("broken", "chosen", crashes), "custom's Go program has changed")
	vouched := built("tidied", "chosen", crashes)
	vouched.SamePlayers = true
	mustRun(t, vouched)
	mustRun(t, built("tidied", "chosen", crashes))

	if err := Run(t.Context(), built("good", "", nil)); err != nil {
		t.Fatal(err)
	}
	if err := Run(t.Context(), built("broken", "", crashes)); !errors.Is(err, ErrFailIf) {
		t.Errorf("in the default folder: %v", err)
	}
}

// forget removes a setting from a run's journal, as if an older release had written it.
func forget(t *testing.T, c Config, setting string) {
	saved := regexp.MustCompile(`"`+setting+`":"\w+",`).ReplaceAllString(read(t, c, journal.FileName), "")
	write(t, c.Out, journal.FileName, saved)
}

func TestOlderRunOfABotIsReusedOnlyOnTheUsersWord(t *testing.T) {
	c := newPositions(t, 5, nil, "bot:mine")
	mustRun(t, withBot(c, "one", nil))
	forget(t, c, "code_fingerprint")
	mustFail(t, withBot(c, "two", crashes), "bot:mine's program was not recorded")
	vouched := c
	vouched.SamePlayers = true
	mustRun(t, withBot(vouched, "one", crashes))
	if p := mustRun(t, withBot(c, "one", crashes)).Players[0]; p.Positions != 5 || p.Crashes != 0 {
		t.Errorf("the saved answers were not reused: %+v", p.Conduct)
	}
	mustFail(t, withBot(vouched, "two", crashes), "program has changed")
}

func TestGateAsksAfreshWhenAnOlderRunHoldsTheDefaultFolder(t *testing.T) {
	t.Chdir(t.TempDir())
	c := Config{Positions: 5, Players: []string{"bot:mine"}, FailIf: []string{"bot:mine.skill<20"}}
	if err := Run(t.Context(), withBot(c, "good", nil)); err != nil {
		t.Fatal(err)
	}
	folders, _ := filepath.Glob("runs/*")
	forget(t, Config{Out: folders[0]}, "code_fingerprint")
	if err := Run(t.Context(), withBot(c, "broken", crashes)); !errors.Is(err, ErrFailIf) {
		t.Errorf("the broken bot: %v", err)
	}
}
