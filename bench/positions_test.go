package bench

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"math"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"

	"periscope/ai"
	"periscope/ai/game"
	"periscope/bench/internal/finding"
	"periscope/bench/internal/journal"
	"periscope/bench/internal/position"
	"periscope/bench/internal/report"
	"periscope/bench/internal/standin"
	"periscope/bench/internal/summary"
	"periscope/engine"
	"periscope/llm"
)

func newPositions(t *testing.T, positions int, model *scripted, players ...string) Config {
	c := newConfig(t, 0, model, players...)
	c.Positions = positions
	return c
}

func withStandIn(c Config, name string, choose standin.Chooser) Config {
	c.Roster, c.Players = append(c.Roster, standin.StandIn{Name: name, Choose: choose}.Entry()), append(c.Players, name)
	return c
}

func decodeAll[T any](t *testing.T, text string) (all []T) {
	t.Helper()
	for line := range strings.Lines(text) {
		all = append(all, *new(T))
		if err := json.Unmarshal([]byte(line), &all[len(all)-1]); err != nil {
			t.Fatal(err)
		}
	}
	return all
}

func exportOf(t *testing.T, c Config) []Position {
	t.Helper()
	var out strings.Builder
	c.Stdout, c.Split = &out, cmp.Or(c.Split, journal.Test)
	if err := WritePositions(t.Context(), c, llm.Model{}); err != nil {
		t.Fatal(err)
	}
	return decodeAll[Position](t, out.String())
}

func found(p summary.Player, code string) bool {
	return slices.ContainsFunc(p.Findings, func(f finding.Finding) bool { return f.Code == code })
}

func TestSolverScores100AndARandomCell0InEveryGame(t *testing.T) {
	for name, parameters := range map[string]map[string]any{
		"submarine": nil, "battleship": smallBattleship, "identifier": {"width": 5, "height": 5, "config": "2*3"},
	} {
		c := newPositions(t, 40, nil, "solver")
		c.Game, c.Parameters = name, parameters
		solver := mustRun(t, c).Players[0]
		_, declares := solver.ByKind[position.Declare]
		if solver.Positions != 40 || solver.Skill.Mean != 100 || declares != (name == "identifier") {
			t.Errorf("%s: %+v", name, *solver.PositionFigures)
		}
		sunk := false
		for _, p := range exportOf(t, c) {
			sum := 0.0
			for y, row := range p.Rewards {
				for x, reward := range row {
					if open := p.Board[y][x] == '.'; open != (reward != nil) {
						t.Fatalf("%s: position %d has a reward of %v at (%d,%d)", name, p.ID, reward, x, y)
					} else if open {
						sum += *reward
					}
				}
			}
			declare := p.Kind == position.Declare
			if math.Abs(sum) > 1e-3 || declare != (len(p.Best) == 0) || declare != (p.Solution != nil) {
				t.Errorf("%s: position %d has rewards that add up to %v, best %v and solution %v",
					name, p.ID, sum, p.Best, p.Solution)
			}
			sunk = sunk || strings.Contains(strings.Join(p.Board, ""), "#")
		}
		if sunk != (name == "battleship") {
			t.Errorf("%s: a board shows a sunk ship: %v", name, sunk)
		}
	}
}

func TestMorePositionsExtendARunAndLeaveTheFirstAlone(t *testing.T) {
	model := &scripted{}
	c, atOnce := newPositions(t, 0, model, "llm", "hunt"), newPositions(t, 12, &scripted{}, "llm", "hunt")
	for _, c.Positions = range []int{1, 2, 6, 7, 12} {
		mustRun(t, c)
	}
	atOnce.Concurrency = 1
	mustRun(t, atOnce)
	if wantSame(t, c, atOnce, report.SummaryFile, report.AnswersFile); model.calls.Load() != 12 {
		t.Errorf("%d calls, want 12", model.calls.Load())
	}
	c.Positions, c.Games = 0, 2
	mustFail(t, c, `mode: "positions" there, "games" here`)
}

func TestPositionsAreAskedSideBySide(t *testing.T) {
	var everyone sync.WaitGroup
	everyone.Add(20)
	c := newPositions(t, 20, &scripted{choose: func(v engine.View) engine.Move {
		everyone.Done()
		everyone.Wait()
		return firstOpen(v)
	}}, "llm")
	if c.Models[0].Concurrency = 20; !mustRun(t, c).Complete {
		t.Error("the run is not complete")
	}
}

// The endpoint gives each position one kind of answer, by its number.
func TestOneTryIsScoredAsTheExportedRewardsSay(t *testing.T) {
	positions := exportOf(t, Config{Positions: 20})
	var mu sync.Mutex
	want := map[int]float64{}
	c := against(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var request struct{ Messages []journal.Message }
		body, _ := io.ReadAll(r.Body)
		_ = json.Unmarshal(body, &request)
		i := slices.IndexFunc(positions, func(p Position) bool { return slices.Equal(p.Messages, request.Messages) })
		mu.Lock()
		defer mu.Unlock()
		if _, asked := want[i+1]; i < 0 || asked {
			t.Errorf("this was not exported, or was asked twice: %s", body)
			return
		}
		p, cells := positions[i], strings.Join(positions[i].Board, "")
		open, used := strings.LastIndex(cells, "."), strings.IndexAny(cells, "Xo")
		reply := []string{
			fmt.Sprintf(`{"x":%d,"y":%d}`, open%7, open/7),
			fmt.Sprintf(`{"x":%d,"y":%d}`, used%7, used/7),
			`{"x":7,"y":0}`,
			"Hmm.",
		}[i%4]
		if want[p.ID] = *p.Worst; i%4 == 0 {
			want[p.ID] = *p.Rewards[open/7][open%7]
		}
		fmt.Fprintf(w, `{"model":"served-1","choices":[{"message":{"content":%q}}]}`, reply)
	}))
	c.Games, c.Positions, c.Version = 0, 20, "v9"
	s := mustRun(t, c)
	for _, answer := range decodeAll[summary.Answer](t, read(t, c, report.AnswersFile)) {
		if *answer.Skill != want[answer.Position] {
			t.Errorf("%+v, want a skill of %v", answer, want[answer.Position])
		}
	}
	p := s.Players[0]
	if p.RepeatedReplies != 5 || p.OffBoardReplies != 5 || p.UnreadableReplies != 5 ||
		*p.FirstTryLegal != 0.25 || p.Usage.Calls != 20 {
		t.Errorf("conduct = %+v, usage = %+v", p.Conduct, *p.Usage)
	}
	if p.Usage.Served["served-1"] != 20 ||
		s.Date == "" || !slices.Equal(p.Versions, []string{"v9"}) || len(p.Usage.Forms) != 1 {
		t.Errorf("date %q, %+v, %+v", s.Date, p.Identity, *p.Usage)
	}
}

func TestGuessScoresOnlyWhereOneBoardIsLeft(t *testing.T) {
	guesser := &scripted{choose: func(v engine.View) engine.Move {
		a, _ := ai.Analyze(context.Background(), v.Rules, v.Seen, game.Quick)
		if a.Solution.Empty() {
			return engine.Move{Kind: engine.Guess, Board: v.Ships}
		}
		return engine.Move{Kind: engine.Guess, Board: a.Solution}
	}}
	c := newPositions(t, 40, guesser, "llm")
	c.Parameters = smallIdentifier
	mustRun(t, c)
	mustRun(t, c) // The saved guesses pass the journal's checks.
	positions := exportOf(t, c)
	for i, answer := range decodeAll[summary.Answer](t, read(t, c, report.AnswersFile)) {
		declare := answer.Kind == position.Declare
		if declare && *answer.Skill != 100 || !declare && *answer.Skill != *positions[i].Worst {
			t.Errorf("%+v", answer)
		}
	}
}

func TestSwappedAxesAreFoundInPositionsAndInGames(t *testing.T) {
	for _, c := range []Config{newPositions(t, 40, nil, "density"), newConfig(t, 8, nil, "density")} {
		s := mustRun(t, withStandIn(c, "swapper", standin.Swapped(standin.Solver)))
		density, swapper := s.Players[0], s.Players[1]
		if len(density.Findings) > 0 || len(swapper.Findings) != 1 || !found(swapper, finding.SwapsXY) {
			t.Errorf("%s: density %v, swapper %v", s.Mode, density.Findings, swapper.Findings)
		}
	}
}

func TestPlayersThatAreNotToldApartShareARank(t *testing.T) {
	c := newPositions(t, 30, nil, "solver", "random")
	c = withStandIn(c, "twin", standin.Solver)
	c = withStandIn(c, "nearly", standin.Sometimes(0.1, standin.Random, standin.Solver))
	s := mustRun(t, c)
	var ranks, verdicts []string
	for _, p := range s.Ranked() {
		ranks = append(ranks, p.Name+" "+s.RankOf(p))
	}
	for _, p := range s.Pairs {
		gap := s.Find(p.A).Skill.Mean - s.Find(p.B).Skill.Mean
		if p.Decided != (p.CI95[0] > 0 || p.CI95[1] < 0) || math.Abs(p.Mean-gap) > 1e-5 {
			t.Errorf("%+v", p)
		}
		verdicts = append(verdicts, fmt.Sprint(p.Decided, p.MoreNeeded != nil))
	}
	if want := []string{"solver 1=", "twin 1=", "nearly 1=", "random 4"}; !slices.Equal(ranks, want) {
		t.Errorf("ranks = %q, want %q", ranks, want)
	}
	// No number of positions would part the twins.
	want := []string{"true false", "false false", "false true", "true false", "true false", "false true"}
	if !slices.Equal(verdicts, want) {
		t.Errorf("decided, and more would decide = %q, want %q", verdicts, want)
	}
}

// Much of a fleet has been hit, so shots at all of it do not avoid the marks on its board.
func TestShootingAtOwnShipsIsFoundThoughTheyAreHit(t *testing.T) {
	c := withStandIn(newPositions(t, 20, nil), "own", standin.AnyOwnShip)
	c.Game = "battleship"
	if p := mustRun(t, c).Players[0]; !found(p, finding.ReadsOwnBoard) {
		t.Errorf("findings: %v", p.Findings)
	}
}
