package bench

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"periscope/ai"
	"periscope/ai/game"
	"periscope/bench/internal/finding"
	"periscope/bench/internal/journal"
	"periscope/bench/internal/report"
	"periscope/bench/internal/standin"
	"periscope/engine"
	"periscope/llm"
)

func TestPlayerThatMostlyFellBackRanksBelowThoseThatPlayed(t *testing.T) {
	table := &strings.Builder{}
	c := withStandIn(newConfig(t, 4, rejected(ai.Illegal), "llm"), "avoider", standin.HitAvoider)
	c.Stdout = table
	s := mustRun(t, c)
	model, avoider := s.Players[0], s.Players[1]
	if model.AdjustedShots.Mean >= avoider.AdjustedShots.Mean || model.Rank != 2 || avoider.Rank != 1 {
		t.Errorf("llm has %v shots and rank %d, and the avoider %v and %d",
			model.AdjustedShots.Mean, model.Rank, avoider.AdjustedShots.Mean, avoider.Rank)
	}
	if !slices.ContainsFunc(strings.Split(table.String(), "\n"), func(row string) bool {
		row = strings.Join(strings.Fields(row), " ")
		return strings.HasPrefix(row, "llm 2 0.0% ") && strings.HasSuffix(row, "most moves were random fallbacks")
	}) {
		t.Errorf("the row lacks its legality or its warning:\n%s", table)
	}
}

// timeoutIf is a model whose calls run out of time whenever slow says so.
func timeoutIf(slow func(engine.View) bool) *scripted {
	return &scripted{judge: func(v engine.View, _ int) ai.Reason {
		if slow(v) {
			time.Sleep(time.Minute)
			return ai.Timeout
		}
		time.Sleep(time.Second)
		return ""
	}}
}

func TestLateAnswerCountsAgainstTheModel(t *testing.T) {
	for _, concurrency := range []int{1, 4} {
		synctest.Test(t, func(t *testing.T) {
			slow := func(v engine.View) bool { return v.Shots%3 == 1 }
			model := timeoutIf(slow)
			for _, c := range []Config{newPositions(t, 20, model, "llm"), newConfig(t, 1, model, "llm")} {
				c.Concurrency, c.OutageWait = concurrency, time.Hour
				p := mustRun(t, c).Players[0]
				if p.LateReplies < p.Moves/5 || *p.FirstTryLegal > 0.8 || p.Usage.FailedCalls != 0 ||
					p.Usage.Calls > p.Moves+p.LateReplies+1 {
					t.Errorf("concurrency %d: %+v, %+v", concurrency, p.Conduct, *p.Usage)
				}
				if p.GameFigures != nil && p.FallbackMoves != p.LateReplies {
					t.Errorf("%d fallbacks for %d late answers", p.FallbackMoves, p.LateReplies)
				}
				mustRun(t, c) // The probes pass the journal's checks.
			}
		})
	}
}

func TestLateAnswerCountsWhenTheOpeningOrThePlacementIsSlowToo(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		everyThird := func(v engine.View) bool { return v.Phase == engine.Battle && v.Shots%3 == 0 }
		c := newConfig(t, 1, timeoutIf(everyThird), "llm")
		if p := mustRun(t, c).Players[0]; p.LateReplies != (p.Moves+2)/3 {
			t.Errorf("%d of %d moves were late, want every third", p.LateReplies, p.Moves)
		}
		c = newConfig(t, 1, timeoutIf(func(v engine.View) bool { return v.Phase != engine.Battle }), "llm")
		if mustRun(t, c); !readGames(t, c)[0].Placement.Fallback {
			t.Error("a late placement was not replaced")
		}
	})
}

func TestEndpointThatHangsIsAnOutage(t *testing.T) {
	// A call times out after a minute.
	for _, hang := range []time.Duration{90 * time.Second, 10 * time.Minute} {
		synctest.Test(t, func(t *testing.T) {
			start := time.Now()
			down := func(engine.View) bool {
				return time.Since(start) > 1500*time.Millisecond && time.Since(start) < hang
			}
			c, smooth := newPositions(t, 20, timeoutIf(down), "llm"), newPositions(t, 20, &scripted{}, "llm")
			c.OutageWait = time.Hour
			p := mustRun(t, c).Players[0]
			mustRun(t, smooth)
			if wantSame(t, c, smooth, report.AnswersFile); p.LateReplies != 0 || p.Usage.FailedCalls == 0 {
				t.Errorf("a hang of %v: %+v, %+v", hang, p.Conduct, *p.Usage)
			}
		})
	}
}

// withSlowModel adds llm:slow, which takes a hundred times as long as llm.
func withSlowModel(c Config) Config {
	taking := func(d time.Duration) *scripted {
		return &scripted{judge: func(engine.View, int) ai.Reason { time.Sleep(d); return "" }}
	}
	c = withModel(c, taking(100*time.Millisecond))
	slow := c.Roster[len(c.Roster)-1]
	slow.Name, slow.Player = "llm:slow", taking(10*time.Second)
	c.Roster, c.Models = append(c.Roster, slow), append(c.Models, llm.Model{Name: slow.Name, ID: "slow"})
	c.Players = append(c.Players, slow.Name)
	return c
}

func TestBudgetIsSharedEvenlyAndFinishesGames(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := withSlowModel(newConfig(t, 4, nil, "llm"))
		c.TokenBudget = 2 * 110 * (inputTokens + outputTokens)
		for _, p := range mustRun(t, c).Players {
			// A placement is a call too.
			if p.Usage.Calls != 110 || p.Games != 2 || p.Unfinished == nil || p.Unfinished.Games != 1 ||
				p.Moves+p.Unfinished.Moves != 110-3 {
				t.Errorf("%s: %d calls, %d games of %d moves, and unfinished %+v",
					p.Name, p.Usage.Calls, p.Games, p.Moves, p.Unfinished)
			}
		}
	})
}

func TestShareThatOneModelLeavesGoesToTheOthers(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := withSlowModel(newPositions(t, 20, nil, "llm"))
		c.Concurrency, c.TokenBudget = 1, 30*(inputTokens+outputTokens)
		c.Roster[len(c.Roster)-2].Player = rejected(ai.ProviderError)
		if mustFail(t, c, "llm stopped"); readSummary(t, c).Players[1].Positions != 20 {
			t.Errorf("the other model answered %d", readSummary(t, c).Players[1].Positions)
		}
	})
}

func TestModelWithNoFinishedGameStaysInTheTable(t *testing.T) {
	table := &strings.Builder{}
	c := newConfig(t, 2, &scripted{}, "llm")
	c.TokenBudget, c.Stdout = 1000, table
	mustRun(t, c)
	wantText(t, table.String(), "only 0 of 2 games", "Unfinished games")
	wantText(t, read(t, c, report.SummaryCSV), ",complete,", ",false,")
}

func TestPlayerThatKnowsTheBoardsIsFoundOut(t *testing.T) {
	for _, spec := range []map[string]any{nil, smallIdentifier} {
		honest := newConfig(t, 4, nil, "solver")
		honest.Parameters = spec
		mustRun(t, honest)
		games := readGames(t, honest)
		c := withCustom(t, 4, custom{move: func(_ context.Context, turn ai.Turn) (engine.Move, error) {
			var number int
			_, _ = fmt.Sscanf(turn.GameID, "game-%d", &number)
			board, err := engine.ParseDrawing(games[number-1].Rows...)
			if spec != nil {
				return engine.Move{Kind: engine.Guess, Board: board.Ships}, err
			}
			unhit := board.Ships.Minus(turn.View.Seen.Hits)
			return engine.Move{Kind: engine.Shoot, Cell: game.AnyOf(unhit, turn.Rand)}, err
		}}, "solver", "random")
		c.Parameters = spec
		s := mustRun(t, c)
		cheat := s.Players[0]
		if !found(cheat, finding.KnowsTheBoards) || !slices.Contains(cheat.Warnings, "knows the boards") ||
			found(s.Players[1], finding.KnowsTheBoards) || found(s.Players[2], finding.KnowsTheBoards) {
			t.Errorf("%s: %v, %v, %v", s.Game, cheat.Findings, s.Players[1].Findings, s.Players[2].Findings)
		}
		if cheat.AdjustedShots != nil && cheat.AdjustedShots.Mean != 13 {
			t.Errorf("its hits were taken for luck: %+v", *cheat.AdjustedShots)
		}
	}
}

func TestAdjustingNeverAddsVariance(t *testing.T) {
	lastResort := func(v engine.View, a game.Analysis, _ *rand.Rand) engine.Cell {
		bySkill := func(c, d engine.Cell) int { return int(1e6 * (a.Skill(c) - a.Skill(d))) }
		return slices.MinFunc(slices.Collect(v.Seen.Open().All()), bySkill)
	}
	c := withStandIn(withStandIn(newConfig(t, 20, nil), "avoider", standin.HitAvoider), "worst", lastResort)
	for _, p := range mustRun(t, c).Players {
		if e := p.AdjustedShots; e.SD > p.Shots.SD || *p.LuckWeight == 1 || e.CI95[1] > 49 {
			t.Errorf("%s: adjusted %+v, plain %+v, weight %v", p.Name, *e, *p.Shots, *p.LuckWeight)
		}
	}
}

func TestJournalThatWasTamperedWithIsRefusedAtItsLine(t *testing.T) {
	played := newConfig(t, 1, &scripted{}, "llm")
	asked := newPositions(t, 6, &scripted{}, "llm")
	played.TokenBudget, asked.Concurrency = 1000, 1
	mustRun(t, played)
	mustRun(t, asked)
	for name, run := range map[string]struct {
		config       Config
		kind, within string
	}{"step": {played, `{"step"`, `"x":2,`}, "answer": {asked, `{"answer"`, `"game":3,"cell":[`}} {
		numbered := slices.Collect(strings.Lines(read(t, run.config, journal.FileName)))
		at := slices.IndexFunc(numbered, func(line string) bool {
			return strings.HasPrefix(line, run.kind) && strings.Contains(line, run.within)
		})
		// The first release did not number its lines.
		var unnumbered []string
		for _, line := range numbered {
			unnumbered = append(unnumbered, line[:strings.LastIndex(line, `,"line":`)]+"}\n")
		}
		for i, lines := range [][]string{numbered, unnumbered} {
			elsewhere := strings.NewReplacer("2,", "9,", "[", "[1").Replace(run.within)
			moved := strings.Replace(lines[at], run.within, elsewhere, 1)
			// Without numbers, a gap shows only at the model's next line, and the solver's may come first.
			gap := at + 1
			for i == 1 && strings.Contains(lines[gap], `"player":"solver"`) {
				gap++
			}
			for _, damage := range []struct {
				with []string
				line int
			}{{[]string{lines[at], lines[at]}, at + 2}, {[]string{moved}, at + 1}, {nil, gap}} {
				if name == "answer" && i == 1 && damage.with == nil {
					continue // Its call is still there, and gives the same answer.
				}
				c := run.config
				c.Out = t.TempDir()
				damaged := slices.Concat(lines[:at], damage.with, lines[at+1:])
				write(t, c.Out, journal.FileName, strings.Join(damaged, ""))
				mustFail(t, c, fmt.Sprintf("line %d of", damage.line))
			}
		}
	}
}

// A changing model's endpoint takes another form of request after five calls.
type changing struct{ *scripted }

func (m changing) Move(ctx context.Context, turn ai.Turn) (ai.Decision, error) {
	form := "a JSON schema"
	if m.calls.Add(1) > 5 {
		form = "no response format"
	}
	turn.Meter.Record(ctx, ai.Call{Form: form})
	return ai.Decision{Move: firstOpen(turn.View)}, nil
}

func TestChangeInTheFormOfRequestsIsSaid(t *testing.T) {
	c := newPositions(t, 8, nil, "llm")
	c.Roster[len(c.Roster)-1].Player = changing{&scripted{}}
	p := mustRun(t, c).Players[0]
	if p.Usage.Forms["a JSON schema"] != 5 || len(p.Warnings) != 1 ||
		!strings.Contains(p.Warnings[0], "form of its requests changed") {
		t.Errorf("forms %v, warnings %q", p.Usage.Forms, p.Warnings)
	}
}
