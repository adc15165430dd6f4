package engine_test

import (
	"math/rand/v2"
	"testing"

	"periscope/engine"
	"periscope/engine/battleship"
	"periscope/engine/identifier"
	"periscope/engine/internal/enginetest"
	"periscope/engine/submarine"
)

// A game is rules, a first state, and some legal boards to play with.
type game struct {
	rules  engine.Rules
	start  engine.State
	boards []engine.CellSet
	// endings lists the end reasons that random play must reach, to show that it covers the rules.
	endings []engine.EndReason
}

func everyGame(t *testing.T) map[string]game {
	rng := rand.New(rand.NewPCG(1, 1))
	games := map[string]game{submarine.Name: {
		submarine.Rules{}, engine.NewState(submarine.Rules{}.Size()),
		[]engine.CellSet{submarine.RandomFleet(rng), submarine.RandomFleet(rng)},
		[]engine.EndReason{engine.FleetDestroyed, engine.Resignation, engine.Timeout},
	}}
	for name, touching := range map[string]bool{"battleship": true, "sea battle": false} {
		params := battleship.Params{Width: 6, Height: 5, Ships: []int{3, 2, 1}}
		params.Touching, params.ShootAgain = touching, !touching
		rules, err := battleship.New(params)
		if err != nil {
			t.Fatal(err)
		}
		games[name] = game{
			rules, engine.NewState(rules.Size()),
			[]engine.CellSet{
				enginetest.Ships(t, "###..#", "......", "##...."),
				enginetest.Ships(t, "#.#...", "#.#...", "#....#"),
			},
			games[submarine.Name].endings,
		}
	}
	alone := submarine.Rules{Single: true}
	single := games[submarine.Name]
	hidden, err := alone.Split(single.boards[0])
	if err != nil {
		t.Fatal(err)
	}
	single.rules = alone
	if single.start, err = alone.StartSingle(hidden); err != nil {
		t.Fatal(err)
	}
	games["single submarine"] = single
	boards := []engine.CellSet{enginetest.Ships(t, "##..", "#...", "...#"), enginetest.Ships(t, "...#", "#..#", "...#")}
	solo := []engine.EndReason{engine.Identified, engine.WrongGuess, engine.Resignation, engine.Timeout}
	for mode, endings := range map[string][]engine.EndReason{
		"single": solo, "puzzle": solo, "duel": append([]engine.EndReason{engine.Draw, engine.Inconsistent}, solo...),
	} {
		p, err := identifier.Spec{Mode: mode, Config: "1*3,1*1", Width: 4, Height: 3}.Params()
		if err != nil {
			t.Fatal(err)
		}
		rules := identifier.Rules{Params: p}
		games[mode] = game{rules, rules.Start(boards[0], engine.CellSet{}), boards, endings}
	}
	return games
}

// anyMove returns a move by either player that is often illegal.
func (g game) anyMove(s engine.State, rng *rand.Rand) engine.Move {
	size := g.rules.Size()
	m := engine.Move{
		Player: engine.Player(1 + rng.IntN(2)),
		Cell:   engine.Cell{X: rng.IntN(size.Width+2) - 1, Y: rng.IntN(size.Height+2) - 1},
		Board:  g.boards[rng.IntN(len(g.boards))],
		Hit:    g.boards[0].Has(s.Query) != (rng.IntN(20) == 0),
		Proved: rng.IntN(2) == 0,
	}
	if rng.IntN(10) == 0 {
		m.Board = m.Board.With(size.Cells().Nth(rng.IntN(size.Area())))
	}
	switch roll := rng.IntN(1000); {
	case roll < 3:
		m.Kind, m.TimedOut = engine.Resign, roll == 0
	case roll < 6:
		m.Kind = engine.Challenge
	case roll < 60:
		m.Kind = engine.Guess
	case roll < 400:
		m.Kind = []engine.MoveKind{0, engine.Place, engine.PlaceSecret, engine.Answer, engine.Disclose}[rng.IntN(5)]
	default:
		m.Kind = engine.Shoot
	}
	return m
}

// dueMove returns a move, other than resigning, for the player to move.
func (g game) dueMove(s engine.State) engine.Move {
	m := engine.Move{Player: s.Turn, Board: g.boards[0]}
	switch {
	case s.Phase == engine.Disclosure:
		m.Kind = engine.Disclose
	case s.Phase != engine.Battle:
		m.Kind = engine.Place
	case s.Asking:
		m.Kind = engine.Answer
	case g.rules.Game() == identifier.Name:
		m.Kind = engine.Guess
	default:
		m.Kind, m.Cell = engine.Shoot, s.Side(s.Turn).Seen.Open().Nth(0)
	}
	return m
}

func TestRandomPlay(t *testing.T) {
	for name, g := range everyGame(t) {
		t.Run(name, func(t *testing.T) {
			reached := map[engine.EndReason]bool{}
			for seed := range uint64(500) {
				reached[g.play(t, rand.New(rand.NewPCG(seed, 0))).End] = true
			}
			for _, end := range g.endings {
				if !reached[end] {
					t.Errorf("no game ended with %s", end)
				}
			}
		})
	}
}

func TestOnlyTheTwoPlayersMove(t *testing.T) {
	for name, g := range everyGame(t) {
		for _, p := range []engine.Player{engine.Nobody, 3} {
			for kind := engine.Place; kind <= engine.Challenge; kind++ {
				next, err := g.rules.Apply(g.start, engine.Move{Kind: kind, Player: p, Board: g.boards[0]})
				if engine.CodeOf(err) != engine.NotYourTurn || next != g.start {
					t.Errorf("%s: a move of kind %d by Player %d gave %+v, %v", name, kind, p, next.Status, err)
				}
			}
		}
	}
}

func (g game) play(t *testing.T, rng *rand.Rand) engine.State {
	// A query and its answer for every cell of both boards, and a few more.
	movesLeft := 3*g.rules.Size().Area() + 5
	s := g.start
	for s.Phase != engine.Finished {
		m := g.anyMove(s, rng)
		next, err := g.rules.Apply(s, m)
		if err != nil {
			if next != s || engine.CodeOf(err) == "" {
				t.Fatalf("refusing %+v with %q changed the game, or gave no code", m, err)
			}
			continue
		}
		movesLeft--
		if movesLeft < 0 {
			t.Fatalf("the game does not end: %+v", next)
		}
		if s.End != "" && (next.End != s.End || next.Winner != s.Winner) {
			t.Fatalf("%+v changed the result from %+v to %+v", m, s.Status, next.Status)
		}
		s = next
		g.checkTurn(t, s)
		g.checkSecrecy(t, s)
	}
	for range 50 {
		if _, err := g.rules.Apply(s, g.anyMove(s, rng)); engine.CodeOf(err) != engine.WrongPhase {
			t.Fatalf("a move in a finished game gives %v", err)
		}
	}
	return s
}

func (g game) checkTurn(t *testing.T, s engine.State) {
	if s.Phase == engine.Finished {
		if s.Turn != engine.Nobody || s.End == "" || s.Asking {
			t.Fatalf("finished as %+v", s.Status)
		}
		return
	}
	if s.Turn == engine.Nobody {
		t.Fatalf("nobody is to move in %+v", s.Status)
	}
	if _, err := g.rules.Apply(s, g.dueMove(s)); err != nil {
		t.Fatalf("the player to move is stuck in %+v: %v", s, err)
	}
}

// checkSecrecy changes the opponent's hidden ships, and checks that the player's view stays the same.
func (g game) checkSecrecy(t *testing.T, s engine.State) {
	for _, p := range []engine.Player{engine.Player1, engine.Player2} {
		swapped := s
		other := swapped.Side(p.Other())
		other.Ships, other.Guess = g.rules.Size().Cells().Minus(other.Ships), other.Guess.Differences(g.boards[0])
		other.Fleet = engine.Fleet{}
		v, w := s.View(g.rules, p), swapped.View(g.rules, p)
		// Rules hold slices and cannot be compared. The text state is written from the view.
		v.Rules, w.Rules = nil, nil
		if v != w {
			t.Fatalf("Player %d's view depends on hidden cells in %+v", p, s)
		}
	}
}
