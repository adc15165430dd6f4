package summary

import (
	"testing"

	"periscope/bench/internal/journal"
)

func played(shots, solverShots int, guess *journal.Guess, fleet ...string) *Result {
	ranking := Shots
	if guess != nil {
		ranking = Score
	}
	return Grade(journal.Game{
		Board:     journal.Board{Layout: journal.Layout{Rows: []string{"#...", "...#"}}},
		Placement: &journal.Placement{Layout: journal.Layout{Rows: fleet}},
		Moves:     make([]journal.Move, shots), Attack: make([]journal.Cell, solverShots), Guess: guess,
	}, ranking, 1)
}

func TestWhoWinsTheRace(t *testing.T) {
	right, wrong := &journal.Guess{Correct: true}, &journal.Guess{}
	for rule, tc := range map[string]struct {
		game                *Result
		first, second, draw bool
	}{
		"fewer shots win from either seat":  {played(3, 4, nil), true, true, false},
		"equal shots go to whoever starts":  {played(4, 4, nil), true, false, false},
		"more shots lose":                   {played(5, 4, nil), false, false, false},
		"fewer queries win":                 {played(3, 4, right), true, true, false},
		"equal queries draw":                {played(4, 4, right), false, false, true},
		"a wrong guess loses however early": {played(0, 4, wrong), false, false, false},
	} {
		if first, second, draw := tc.game.race(); first != tc.first || second != tc.second || draw != tc.draw {
			t.Errorf("%s: first %v, second %v, draw %v", rule, first, second, draw)
		}
	}
}

func TestVarietyIsTheShareOfCellsThatTwoFleetsDoNotShare(t *testing.T) {
	for _, tc := range []struct {
		fleets            []string
		distinct, variety float64
	}{
		{[]string{"##..", "##.."}, 0.5, 0},
		{[]string{"##..", ".##."}, 1, 0.5},
		{[]string{"##..", "..##"}, 1, 1},
	} {
		tally := NewTally(journal.Run{}, 1)
		for _, fleet := range tc.fleets {
			tally.AddGame(played(0, 1, nil, fleet), nil)
		}
		if got := tally.Player(Identity{}, nil).Placement; *got.Distinct != tc.distinct || *got.Variety != tc.variety {
			t.Errorf("%v: distinct %v, variety %v", tc.fleets, *got.Distinct, *got.Variety)
		}
	}
}
