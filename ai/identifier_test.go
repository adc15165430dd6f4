package ai

import (
	"context"
	"fmt"
	"hash/crc32"
	"math"
	"strconv"
	"strings"
	"testing"

	"periscope/ai/game"
	"periscope/engine"
	"periscope/engine/identifier"
)

// A Deal is a dealt game of Identifier with its rules.
type Deal struct {
	game.Deal
	Rules identifier.Rules
}

func dealt(t *testing.T, spec identifier.Spec, seed string) Deal {
	t.Helper()
	params, err := spec.Params()
	if err != nil {
		t.Fatal(err)
	}
	variant, _ := games.Of(identifier.Rules{Params: params})
	deal, err := variant.(game.Dealer).Deal(game.Unpaced(t.Context()), seed)
	if err != nil {
		t.Fatal(err)
	}
	if variant, _, err = variant.(game.Dealer).Start(deal); err != nil {
		t.Fatal(err)
	}
	return Deal{deal, variant.Rules().(identifier.Rules)}
}

// identifierTurn is Player 2's turn at a drawn board of an unknown fleet.
func identifierTurn(t *testing.T, config, board string) Turn {
	t.Helper()
	d, err := engine.ParseDrawing(board)
	if err != nil {
		t.Fatal(err)
	}
	rules := dealt(t, identifier.Spec{Width: d.Size.Width, Height: d.Size.Height, Config: config}, "").Rules
	view := engine.PublicView{Rules: rules, You: engine.Player2, Seen: d.Seen}
	return Turn{engine.View{PublicView: view}, Setting{Locale: English, Rand: game.Stream("", "move2", 0)}}
}

// seek plays a single game through the rules, and returns the cells asked. At
// each turn the player must conclude exactly when the analysis has a solution.
func seek(t *testing.T, player builtin, deal Deal, seed string) (asked []engine.Cell, regret float64) {
	t.Helper()
	state := deal.Rules.Start(deal.Hidden, deal.Clues)
	for state.Phase != engine.Finished {
		view := state.View(deal.Rules, engine.Player1)
		turn := Turn{view, Setting{Rand: game.Stream(seed, "move2", view.Shots)}}
		a, err := Analyze(t.Context(), deal.Rules, view.Seen, game.Quick)
		if err != nil {
			t.Fatal(err)
		}
		concluded, forced, err := player.Conclude(t.Context(), turn)
		if err != nil || forced == a.Solution.Empty() {
			t.Fatalf("with %v boards left, forced = %v and error = %v", a.Layouts, forced, err)
		}
		decision, err := player.Move(t.Context(), turn)
		if err != nil || forced && decision != concluded {
			t.Fatalf("moved %+v after concluding %+v: %v", decision, concluded, err)
		}
		if !forced {
			asked, regret = append(asked, decision.Move.Cell), regret+a.Regret(decision.Move.Cell)
		}
		if state, err = deal.Rules.Apply(state, decision.Move); err != nil {
			t.Fatal(err)
		}
	}
	if state.End != engine.Identified {
		t.Fatalf("the game ended in %s", state.End)
	}
	return asked, regret
}

// A change that is meant to alter play changes this number. Any other must not.
func TestIdentifierSignature(t *testing.T) {
	const want = 3037721903
	sum := crc32.NewIEEE()
	for _, spec := range []identifier.Spec{
		{Mode: "single"},
		{Mode: "single", Fleet: "random", Symmetry: "rotate"},
		{Mode: "puzzle"},
		{Mode: "puzzle", Fleet: "random", Width: 10, Height: 10, Config: "2*10,3*7"},
	} {
		deal := dealt(t, spec, "signature")
		asked, _ := seek(t, builtin("solver"), deal, "signature")
		fmt.Fprint(sum, asked, deal.Clues)
	}
	if got := sum.Sum32(); got != want {
		t.Errorf("signature = %d, want %d", got, want)
	}
}

func TestTheGoalIsTheSolversCountPlusTwoAndTheSolverHasNoRegret(t *testing.T) {
	for i := range 12 {
		seed := strconv.Itoa(i)
		deal := dealt(t, identifier.Spec{
			Mode: "single", Width: 6, Height: 5, Config: "2*4,1*3",
			Fleet:    []string{"unknown", "random", "standard"}[i%3],
			Symmetry: []string{"all", "rotate", "mirror", "none"}[i%4],
		}, seed)
		if asked, regret := seek(t, builtin("solver"), deal, seed); deal.Goal != len(asked)+2 || regret != 0 {
			t.Errorf("seed %s: goal %d, after %d queries with regret %v", seed, deal.Goal, len(asked), regret)
		}
	}
}

func TestRandomAsksMoreButIsNeverWrongEither(t *testing.T) {
	more := 0
	for i := range 10 {
		deal := dealt(t, identifier.Spec{Mode: "single", Width: 6, Height: 5, Config: "2*4"}, strconv.Itoa(i))
		asked, _ := seek(t, builtin("random"), deal, strconv.Itoa(i))
		more += len(asked) - (deal.Goal - 2)
	}
	if more < 10 {
		t.Errorf("random asked only %d more queries in ten games", more)
	}
}

func TestAnEightByEightPuzzleHasOneSolutionAndNeedsEveryClue(t *testing.T) {
	for i := range 2 {
		deal := dealt(t, identifier.Spec{Mode: "puzzle", Fleet: []string{"unknown", "random"}[i%2]}, strconv.Itoa(i))
		puzzle := engine.Seen{Size: deal.Rules.Size(), Misses: deal.Clues}
		if a, err := Analyze(t.Context(), deal.Rules, puzzle, game.Quick); err != nil || a.Solution != deal.Hidden {
			t.Fatalf("%v boards fit (error: %v)\n%v", a.Layouts, err, puzzle)
		}
		for clue := range deal.Clues.All() {
			rest := engine.Seen{Size: puzzle.Size, Misses: deal.Clues.Minus(engine.SetOf(clue))}
			a, err := Analyze(t.Context(), deal.Rules, rest, game.Thorough)
			if err != nil || !a.Exact || a.Layouts < 2 {
				t.Fatalf("without %v, %v boards fit (error: %v)\n%v", clue, a.Layouts, err, puzzle)
			}
		}
	}
}

func TestADuelIsDealtNoBoard(t *testing.T) {
	deal := dealt(t, identifier.Spec{Fleet: "random"}, "duel")
	if len(deal.Rules.Shapes) != 2 || !deal.Hidden.Empty() || !deal.Clues.Empty() || deal.Goal != 0 {
		t.Errorf("deal = %+v", deal)
	}
}

func TestShapesAreChosenBeforePositions(t *testing.T) {
	// The line has 6 places and the corner 16, so a line weighs 16/6 as much.
	turn := identifierTurn(t, "1*3", `
		X X .
		. o o
		o o o`)
	a, err := Analyze(t.Context(), turn.View.Rules, turn.View.Seen, game.Quick)
	if err != nil || !a.Exact || a.Layouts != 2 ||
		math.Abs(a.Chance[2]-16.0/22) > 1e-12 || math.Abs(a.Worth[2]-0.8454) > 1e-4 {
		t.Errorf("analysis = %+v, error = %v", a, err)
	}
	if want := engine.SetOf(engine.Cell{X: 2}, engine.Cell{Y: 1}); a.Best != want {
		t.Errorf("best = %q", engine.SolutionRows(a.Seen.Size, a.Best))
	}
}

func TestAnswersThatNoBoardFitsAreChallenged(t *testing.T) {
	turn := identifierTurn(t, "2*2", `
		X o . .
		o X . .
		. . . .`)
	_, err := Analyze(t.Context(), turn.View.Rules, turn.View.Seen, game.Thorough)
	if engine.CodeOf(err) != engine.InconsistentBoard {
		t.Errorf("error = %v", err)
	}
	want := Decision{Move: engine.Move{Kind: engine.Challenge, Player: engine.Player2}}
	if got, err := builtin("solver").Move(t.Context(), turn); err != nil || got != want {
		t.Errorf("move = %+v, error = %v", got, err)
	}
}

func TestTheSolverGuessesWithoutAskingWhatItCanDeduce(t *testing.T) {
	turn := identifierTurn(t, "2*3", `
		X X o . .
		X o o o .
		o o o o o`)
	got, forced, err := builtin("solver").Conclude(t.Context(), turn)
	board := strings.Join(engine.SolutionRows(turn.View.Seen.Size, got.Move.Board), " ")
	if err != nil || !forced || got.Move.Kind != engine.Guess || !got.Move.Proved || board != "##.## #...# ....." {
		t.Errorf("decision = %+v, board = %s, error = %v", got, board, err)
	}
}

func TestABoardOfAnotherSizeIsNotAnalysed(t *testing.T) {
	rules := dealt(t, identifier.Spec{}, "").Rules
	_, err := Analyze(t.Context(), rules, engine.Seen{Size: engine.Size{Width: 7, Height: 7}}, game.Quick)
	if engine.CodeOf(err) != engine.InvalidParameters {
		t.Errorf("error = %v", err)
	}
}

func TestIdentifierWordsGiveTheRealFigures(t *testing.T) {
	small := identifierTurn(t, "1*3", `
		X X .
		. o o
		o o o`).View.PublicView
	opening := identifierTurn(t, "2*6,3*4", strings.Repeat("........\n", 8)).View.PublicView
	solver, random := builtin("solver"), builtin("random")
	for _, c := range []struct {
		say    func(context.Context, Scene) (string, error)
		view   engine.PublicView
		locale Locale
		want   []string
	}{
		{solver.Explain, small, English, []string{
			"complete count, 2 boards", "(2,0) had a 72.7% chance", "0.85 bits", "one of 2 cells",
		}},
		{solver.Explain, small, Japanese, []string{"盤面は2通り", "(2,0)が当たる確率は72.7%", "0.85ビット"}},
		{random.Explain, opening, English, []string{
			"at random", "64 in all", "a sample, about 1", "0,000,000 boards", "The best cell was",
		}},
		{solver.Talk, small, English, []string{"empty", "2 boards still fit"}},
		{solver.Talk, opening, Japanese, []string{"空です", "あと約1"}},
		{random.Talk, small, Japanese, []string{"空です"}},
	} {
		scene := Scene{View: c.view, Cell: engine.Cell{X: 2}, Setting: Setting{Locale: c.locale}}
		text, err := c.say(t.Context(), scene)
		for _, want := range c.want {
			if err != nil || !strings.Contains(text, want) || strings.Contains(text, "%!") {
				t.Errorf("%q lacks %q (error: %v)", text, want, err)
			}
		}
	}
}
