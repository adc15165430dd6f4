package bench

import (
	"context"
	"strings"
	"testing"

	"periscope/ai"
	"periscope/engine"
)

// A program is a custom player that has a bot's fingerprint.
type program struct {
	custom
	fingerprint string
}

func (p program) Fingerprint() string { return p.fingerprint }

func withBot(c Config, fingerprint string, move func(context.Context, ai.Turn) (engine.Move, error)) Config {
	c.Roster = ai.Builtins()
	solver := c.Roster[0]
	c.Roster = append(c.Roster, ai.Entry{Name: "bot:mine", Games: solver.Games, Player: program{custom{Player: solver.Player, move: move}, fingerprint}})
	return c
}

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
		if p.LateReplies != 2 || p.OffBoardReplies != 1 || p.Moves != asked || strings.Count(log.String(), "it hung") != 1 {
			t.Errorf("%d requests, %+v\n%s", asked, p.Conduct, log)
		}
		const stale = "If its code has changed"
		if mustRun(t, withBot(c, "one", flaky)); strings.Count(log.String(), stale) != 1 {
			t.Errorf("want %q from the second run only:\n%s", stale, log)
		}
		mustFail(t, withBot(c, "another", flaky), "played as another program")
	}
}

func TestBotPlaysOnlyWhenNamedAndStopsIfItCannotStart(t *testing.T) {
	c := withBot(newPositions(t, 2, nil), "one", always(engine.Move{}, &ai.Failure{Reason: ai.Crashed, Advice: "no such file", Permanent: true}))
	if s := mustRun(t, c); s.Find("bot:mine") != nil {
		t.Error("it played")
	}
	c.Players, c.Out = []string{"bot:mine"}, t.TempDir()
	mustFail(t, c, "bot:mine stopped: crashed: no such file")
}
