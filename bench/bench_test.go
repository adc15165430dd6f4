package bench

import (
	"context"
	"math"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"periscope/ai"
	"periscope/ai/game"
	"periscope/bench/internal/report"
	"periscope/bench/internal/stats"
	"periscope/engine"
	"periscope/llm"
)

func TestKnownMeansComeOut(t *testing.T) {
	s := mustRun(t, newConfig(t, 120, nil, "random", "solver"))
	for i, truth := range []float64{46.43, 38.66} {
		p := s.Players[i]
		for _, e := range []*stats.Estimate{p.Shots, p.AdjustedShots} {
			// Twice the interval, so that a change of tie-breaks cannot fail it.
			if math.Abs(e.Mean-truth) > e.CI95[1]-e.CI95[0] {
				t.Errorf("%s: %+v, want about %v", p.Name, *e, truth)
			}
		}
	}
	random, solver := s.Players[0], s.Players[1]
	if solver.Regret.Mean != 0 || *solver.BestMoveShare != 1 || solver.AdjustedShots.SD > 0.75*solver.Shots.SD {
		t.Errorf("solver: regret %v, best moves %v, adjusted SD %v",
			solver.Regret.Mean, *solver.BestMoveShare, solver.AdjustedShots.SD)
	}
	gap := random.VsSolver
	want := random.Shots.Mean - solver.Shots.Mean
	if math.Abs(gap.Shots.Mean-want) > 1e-5 || !gap.BeyondNoise["shots"] {
		t.Errorf("random against solver: %+v, beyond noise %v; want %v", *gap.Shots, gap.BeyondNoise, want)
	}
}

func TestResultsAreTheSameWhateverTheConcurrency(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(4))
	alone, together := newConfig(t, 8, &scripted{}, "hunt", "llm"), newConfig(t, 8, &scripted{}, "hunt", "llm")
	alone.Concurrency = 1
	mustRun(t, alone)
	mustRun(t, together)
	wantSame(t, alone, together, report.SummaryFile, report.SummaryCSV, report.GamesFile, report.GamesCSV)
}

func TestEveryoneFacesTheSameBoardsAndOwnsOthers(t *testing.T) {
	c := newConfig(t, 3, nil, "hunt", "random")
	mustRun(t, c)
	games := readGames(t, c)
	for pair := range slices.Chunk(games, 2) {
		if !slices.Equal(pair[0].Rows, pair[1].Rows) || slices.Equal(pair[0].Rows, pair[0].Placement.Rows) {
			t.Errorf("game %d: boards %v and %v, own fleet %v",
				pair[0].Number, pair[0].Rows, pair[1].Rows, pair[0].Placement.Rows)
		}
	}
	if len(games) != 6 || slices.Equal(games[0].Rows, games[2].Rows) {
		t.Errorf("want 6 games on 3 boards, got %d", len(games))
	}
}

func TestSolverLeftOutIsOnlyAReference(t *testing.T) {
	s := mustRun(t, newConfig(t, 2, nil, " Hunt "))
	p := s.Players[0]
	if len(s.Players) != 1 || p.Name != "hunt" || p.VsSolver.Games != 2 || s.Reference.Name != "solver" {
		t.Errorf("players = %+v, reference = %+v", s.Players, s.Reference)
	}
}

func TestOneGameClaimsNoPrecision(t *testing.T) {
	p := mustRun(t, newConfig(t, 1, nil, "random")).Players[0]
	if p.Shots.CI95 != [2]float64{13, 49} || p.VsSolver.BeyondNoise["regret"] {
		t.Errorf("shots = %+v, beyond noise = %v", *p.Shots, p.VsSolver.BeyondNoise)
	}
}

func TestDefaultRunLeavesModelsOutAndCanBeRepeated(t *testing.T) {
	t.Chdir(t.TempDir())
	model, table := &scripted{}, &strings.Builder{}
	c := newConfig(t, 0, model)
	c.Out, c.Stdout = "", table
	for _, c.Games = range []int{2, 2, 1} {
		if err := Run(t.Context(), c); err != nil {
			t.Fatal(err)
		}
	}
	if model.calls.Load() > 0 {
		t.Errorf("%d model calls", model.calls.Load())
	}
	wantText(t, table.String(), "density", "not optimal")
}

func TestPlayerSeesARealGameFromTheSecondSeat(t *testing.T) {
	model := &scripted{choose: func(v engine.View) engine.Move {
		ahead := v.OpponentShots == v.Shots+1 || v.Incoming.Hits.Len() == 12
		if v.You != engine.Player2 || v.Turn != v.You || v.Phase != engine.Battle ||
			v.Rules.CheckBoard(v.Ships) != nil || !ahead ||
			v.Incoming.Hits != v.Incoming.Known().Intersect(v.Ships) || v.Incoming.Hits == v.Ships {
			t.Errorf("no game looks like this:\n%s", v.Rules.TextState(v))
		}
		return firstOpen(v)
	}}
	mustRun(t, newConfig(t, 3, model, "llm"))
}

func TestGuessingAtOnceComesLast(t *testing.T) {
	wild := &scripted{choose: func(v engine.View) engine.Move {
		return engine.Move{Kind: engine.Guess, Board: v.Ships}
	}}
	c := newConfig(t, 4, wild, "llm", "random", "solver")
	c.Parameters = smallIdentifier
	s := mustRun(t, c)
	model, random, solver := s.Players[0], s.Players[1], s.Players[2]
	if model.Shots.Mean != 0 || model.WrongGuesses != 4 || model.EarlyGuesses != 4 || model.Score.Mean != 25 ||
		model.Regret.Mean <= 8 || *model.BestMoveShare != 0 || model.VsSolver.WinsFirst.Rate != 0 {
		t.Errorf("wild guesser: %+v", model)
	}
	if solver.WrongGuesses+solver.EarlyGuesses+random.WrongGuesses+random.EarlyGuesses != 0 ||
		solver.Regret.Mean != 0 || *solver.Score != *solver.Shots || solver.AdjustedShots != nil {
		t.Errorf("solver: %+v\nrandom: %+v", solver, random)
	}
	if ranked := s.Ranked(); ranked[0].Name != "solver" || ranked[2].Name != "llm" {
		t.Errorf("ranked %s, %s, %s", ranked[0].Name, ranked[1].Name, ranked[2].Name)
	}
}

func TestBadSettingsAreRefusedBeforeAnythingIsWritten(t *testing.T) {
	crowded := game.Params{"width": 4, "height": 4, "config": "8*1"}
	for want, spoil := range map[string]func(*Config){
		"the games are":           func(c *Config) { c.Game = "chess" },
		"the players are":         func(c *Config) { c.Players = []string{"oracle"} },
		"--models file":           func(c *Config) { c.Players = []string{"llm:other"} },
		"does not play":           func(c *Config) { c.Game, c.Players = "identifier", []string{"hunt"} },
		"twice":                   func(c *Config) { c.Players = []string{"hunt", "HUNT"} },
		"--games must":            func(c *Config) { c.Games = maxGames + 1 },
		"--replay":                func(c *Config) { c.Replay = "9-3" },
		"needs a price":           func(c *Config) { c.CostBudget, c.Models[0].Price = 1, llm.Price{} },
		"need --game identifier":  func(c *Config) { c.Game, c.Parameters = "submarine", game.Params{"width": 9} },
		"a puzzle has no queries": func(c *Config) { c.Parameters = game.Params{"mode": "Puzzle"} },
		"4x4":                     func(c *Config) { c.Parameters = crowded },
	} {
		c := newConfig(t, 1, &scripted{}, "llm")
		spoil(&c)
		mustFail(t, c, want)
		if written, _ := filepath.Glob(filepath.Join(c.Out, "*")); written != nil {
			t.Errorf("%s: wrote %v", want, written)
		}
	}
}

func TestBattleshipGameKeepsItsTurnsSinkingsAndHistory(t *testing.T) {
	c := withCustom(t, 3, custom{move: func(_ context.Context, turn ai.Turn) (engine.Move, error) {
		shots, v := turn.History.Shots, turn.View
		if len(shots) != v.Shots+v.OpponentShots {
			t.Errorf("%d shots are remembered of %d and %d", len(shots), v.Shots, v.OpponentShots)
		}
		// The solver holds back its last shot, and then has no more turns.
		for i := 1; i < len(shots) && v.Incoming.Hits.Len() < v.Ships.Len()-1; i++ {
			if again := shots[i].Player == shots[i-1].Player; again != shots[i-1].Hit {
				t.Errorf("a hit, and only a hit, earns another shot: %v", shots)
			}
		}
		return firstOpen(v), nil
	}})
	c.Game, c.Parameters = "battleship", smallBattleship
	mustRun(t, c)
	for _, game := range readGames(t, c) {
		var sunk []int
		for _, m := range game.Moves {
			if m.Sunk != nil {
				sunk = append(sunk, len(m.Sunk))
			}
		}
		if slices.Sort(sunk); !slices.Equal(sunk, []int{2, 2, 3}) || *game.AdjustedShots == float64(game.Shots) {
			t.Errorf("game %d sank %v, in %d shots adjusted to %v", game.Number, sunk, game.Shots, *game.AdjustedShots)
		}
	}
}
