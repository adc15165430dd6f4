package api

import (
	"fmt"
	"strings"
	"testing"

	"periscope/api/internal/wire"
	"periscope/engine"
)

// bases returns the basis of each of Player 2's shots, by its number in the game.
func bases(g view) map[int]engine.Basis {
	found := map[int]engine.Basis{}
	for i, shot := range g.Shots {
		if shot.Player == engine.Player2 && shot.Basis != "" {
			found[i+1] = shot.Basis
		}
	}
	return found
}

func TestAShotForAHabitIsLabelledExplainedAndNotGraded(t *testing.T) {
	s := newTestServer(t, Config{}).create(`{"game":"battleship","opponent":"master","seed":1}`)
	s.post("/placement", `{"random":true}`)
	s.sweepOf(10)
	labelled, review := bases(s.get("").game()), s.review()
	if len(labelled) == 0 {
		t.Fatal("no shot has a basis")
	}
	for number := 2; number <= 20; number += 2 {
		explanation := into[wire.Explanation](s.post("/explanation", fmt.Sprintf(`{"shot":%d}`, number)), 200)
		want(t, explanation.Text, strings.HasPrefix(explanation.Text, "A habit decided"), labelled[number] != "")
	}
	for number, basis := range labelled {
		shot := review.Shots[number-1]
		want(t, "the basis, cost, luck and grade", fmt.Sprint(basis, *shot.Cost, shot.Luck, shot.Grade), "habit0 0best")
	}
	master := review.Players[1]
	near(t, "the sum", review.Par+*master.Cost-master.Luck-*master.Foresight, float64(master.Shots)+*master.Needed)
}

func TestAFleetSunkFromMemoryCountsAsForesight(t *testing.T) {
	s := newTestServer(t, Config{}).create(`{"opponent":"master","seed":1}`).place(fleet...)
	s.post("/resignation", "")
	s = s.rematch().place(fleet...)
	s.sweep()
	if master := s.review().Players[1]; *master.Foresight < 15 || master.Luck > 3 || master.Grades["blunder"] > 0 {
		t.Errorf("foresight is %.1f and luck %.1f, with grades %v", *master.Foresight, master.Luck, master.Grades)
	}
}

func TestMasterExpectsNoHabitsOfAComputer(t *testing.T) {
	timed(t, Config{}, func(t *testing.T, c testServer) {
		s := c.create(`{"player1":"solver","opponent":"master","seed":1}`)
		g := s.get("").game()
		for g.Phase != "finished" {
			g = s.get(fmt.Sprint("?after=", g.Version)).game()
		}
		want(t, "the shots with a basis", len(bases(g)), 0)
	})
}
