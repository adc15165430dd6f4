package bench

import (
	"slices"
	"strings"
	"testing"

	"periscope/bench/internal/journal"
	"periscope/bench/internal/position"
	"periscope/engine"
	"periscope/llm"
)

// images returns a square board's eight rotations and reflections, in order.
func images(board []string) (all []string) {
	for range 4 {
		turned := make([]string, len(board))
		for x := range board {
			for y := range slices.Backward(board) {
				turned[x] += board[y][x : x+1]
			}
		}
		board = turned
		flipped := slices.Clone(board)
		slices.Reverse(flipped)
		all = append(all, strings.Join(board, "/"), strings.Join(flipped, "/"))
	}
	return slices.Sorted(slices.Values(all))
}

func splitOf(t *testing.T, board string) string {
	t.Helper()
	drawing, err := engine.ParseDrawing(strings.Split(board, "/")...)
	if err != nil {
		t.Fatal(err)
	}
	return position.SplitOf(drawing.Seen)
}

// If this fails, models have been trained on what is now the test set.
func TestBoardKeepsItsSplitForGood(t *testing.T) {
	var heldOut []int
	for i := range 15 {
		board := []byte("X..../.o.../...../...../.....")
		board[12+i+i/5] = 'o'
		if splitOf(t, string(board)) == journal.Test {
			heldOut = append(heldOut, i)
		}
	}
	if want := []int{0, 1, 3, 5, 6, 7, 11, 14}; !slices.Equal(heldOut, want) {
		t.Errorf("the test set has the boards %v, want %v", heldOut, want)
	}
}

// The board is small, so that repeats would be many.
func TestNoBoardComesTwiceOrInBothSplits(t *testing.T) {
	for _, task := range []string{journal.Shot, journal.Chances} {
		seen := map[string]bool{}
		for _, split := range []string{journal.Train, journal.Test} {
			c := Config{Parameters: smallIdentifier, Task: task, Split: split, Positions: 100}
			for _, p := range exportOf(t, c) {
				all := images(p.Board)
				if seen[all[0]] {
					t.Errorf("%s: %s comes again in %s", task, all[0], split)
				}
				seen[all[0]] = true
				if slices.ContainsFunc(all, func(image string) bool { return splitOf(t, image) != split }) {
					t.Errorf("%s: an image of %s is not in %s", task, all[0], split)
				}
			}
		}
	}
}

func TestExportIsForTrainingAndARunForTesting(t *testing.T) {
	for p, err := range Positions(t.Context(), Config{Positions: 1}, llm.Model{}) {
		if err != nil || p.Split != journal.Train {
			t.Errorf("%+v, %v", p, err)
		}
	}
	run := func(c Config) string {
		c.Out = t.TempDir()
		return mustRun(t, c).SetHash
	}
	usual := run(Config{Positions: 3})
	if run(Config{Positions: 3, Split: journal.Test, Players: []string{"hunt"}}) != usual {
		t.Error("the same positions have another hash")
	}
	others := []Config{{Positions: 2}, {Positions: 3, Seed: "2"}, {Positions: 3, Split: journal.Train}, chancesOf(3)}
	for _, other := range others {
		if run(other) == usual {
			t.Errorf("%+v has the same hash", other)
		}
	}
}

func TestKindsAndLevelsNarrowThePositions(t *testing.T) {
	for _, task := range []string{journal.Shot, journal.Chances} {
		for _, p := range exportOf(t, Config{Task: task, Positions: 4, Kinds: []string{"Tangled"}, Levels: []int{5, 6}}) {
			if p.Kind != position.Tangled || p.Level < 5 || p.Level > 6 {
				t.Errorf("%s: position %d is %s, at level %d", task, p.ID, p.Kind, p.Level)
			}
		}
	}
}
