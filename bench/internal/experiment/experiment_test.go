package main

import (
	"encoding/json"
	"os"
	"testing"

	"gonum.org/v1/gonum/stat"

	"periscope/bench/internal/standin"
)

func TestNoShortcutSolvesThePositionsOfChances(t *testing.T) {
	_, shortcuts, err := tryShortcuts(t.Context(), "submarine", 150)
	if err != nil || len(shortcuts) != 3 {
		t.Fatal(shortcuts, err)
	}
	for _, s := range shortcuts {
		if s.solved > 0.05 || s.error < 0.05 || s.error > 0.3 {
			t.Errorf("%+v", s)
		}
	}
}

// A short form of the experiment. The mean shots come from a full one, by -save.
func TestPositionTestMeetsItsTargets(t *testing.T) {
	var saved map[string]float64
	data, err := os.ReadFile("testdata/shots.json")
	if err == nil {
		err = json.Unmarshal(data, &saved)
	}
	if err != nil {
		t.Fatal(err)
	}
	asked, err := drawQuestions(t.Context(), 2400)
	if err != nil {
		t.Fatal(err)
	}
	field := standin.Field()
	skills := asked.skills(field)

	t.Run("a hundred calls tell close players apart, in the right order", func(t *testing.T) {
		var shots []float64
		for _, s := range field {
			shots = append(shots, saved[s.Name])
		}
		// A few pairs have almost equal skill, so a short run may turn them round.
		s := separate(shots, skills, 1, 1)
		if len(s.calls) < 30 || s.quartile(2) > 100 || 100*s.ordered < 93*s.distinct {
			t.Errorf("%s:\n%v", separationHeaders, s)
		}
	})
	t.Run("intervals cover", func(t *testing.T) {
		for _, length := range []int{30, 300} {
			if got := stat.Mean(asked.coverages(skills, length), nil); got < 0.93 {
				t.Errorf("at %d positions, %.1f%% cover", length, 100*got)
			}
		}
	})
	t.Run("habits are found where they are, and only there", func(t *testing.T) {
		allFalseAlarms := 0
		for _, s := range suspects() {
			runs, found, falseAlarms := asked[:1000].examine(s)
			allFalseAlarms += falseAlarms
			if s.habit != "" && found < runs*7/10 || falseAlarms > 1 {
				t.Errorf("%s: %q found in %d of %d runs, with %d false alarms",
					s.Name, s.habit, found, runs, falseAlarms)
			}
		}
		if allFalseAlarms > 2 {
			t.Errorf("%d false alarms", allFalseAlarms)
		}
	})
}
