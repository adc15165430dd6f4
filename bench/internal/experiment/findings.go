package main

import (
	"fmt"
	"io"
	"slices"

	"periscope/bench/internal/finding"
	"periscope/bench/internal/standin"
	"periscope/engine"
)

// runLength is the number of positions in which a habit should be found.
const runLength = 100

// A suspect is a stand-in with the habit that it is known to have, if any. also lists
// related habits that do not count as false alarms.
type suspect struct {
	standin.StandIn
	habit string
	also  []string
}

func suspects() []suspect {
	with := func(name, habit string, choose standin.Chooser, also ...string) suspect {
		return suspect{standin.StandIn{Name: name, Choose: choose}, habit, also}
	}
	hunt, noisy := standin.BuiltIn("hunt"), standin.Sometimes(0.5, standin.Random, standin.Solver)
	return []suspect{
		with("solver, swapped", finding.SwapsXY, standin.Swapped(standin.Solver)),
		with("hunt, swapped", finding.SwapsXY, standin.Swapped(hunt)),
		with("solver, from one", finding.CountsFromOne, standin.FromOne(standin.Solver)),
		with("hunt, from one", finding.CountsFromOne, standin.FromOne(hunt)),
		with("shoots its own ships", finding.ReadsOwnBoard, standin.OwnShips),
		with("solves its own board", finding.ReadsOwnBoard, standin.OwnMarks(standin.Solver)),
		with("solver, 15% repeats", finding.RepeatsCells, standin.Sometimes(0.15, standin.Repeater, standin.Solver)),
		with("only repeats", finding.RepeatsCells, standin.Repeater),
		with("random", finding.IgnoresHits, standin.Random),
		with("hit avoider", finding.IgnoresHits, standin.HitAvoider),
		with("row sweeper", finding.IgnoresHits, standin.Sweeper, finding.FavouriteCell),
		with("always (6,5)", finding.FavouriteCell, standin.Fixed(engine.Cell{X: 6, Y: 5}),
			finding.RepeatsCells, finding.IgnoresHits),
		with("solver", "", standin.Solver),
		with("solver, 50% random", "", noisy),
		with("density", "", standin.BuiltIn("density")),
		with("hunt", "", hunt),
		with("soft-max at 0.1", "", standin.SoftMax(0.1)),
	}
}

// examine divides a suspect's answers into runs. It counts the runs in which the suspect's
// habit is found, and those with a false alarm.
func (all questions) examine(s suspect) (runs, found, falseAlarms int) {
	cells := all.answers(s.StandIn)
	isHabit := func(f finding.Finding) bool { return f.Code == s.habit }
	isFalseAlarm := func(f finding.Finding) bool { return !isHabit(f) && !slices.Contains(s.also, f.Code) }
	for ; (runs+1)*runLength <= len(all); runs++ {
		var habits finding.Habits
		for i := runs * runLength; i < (runs+1)*runLength; i++ {
			habits.Add(finding.OfPosition(all[i].Position, cells[i])...)
		}
		findings := habits.Findings()
		if slices.ContainsFunc(findings, isHabit) {
			found++
		}
		if slices.ContainsFunc(findings, isFalseAlarm) {
			falseAlarms++
		}
	}
	return runs, found, falseAlarms
}

func printFindings(out io.Writer, asked questions) {
	fmt.Fprintf(out, "\nstand-in\thabit\truns of %d positions\tfound\tfalse alarms\n", runLength)
	for _, s := range suspects() {
		runs, found, falseAlarms := asked.examine(s)
		fmt.Fprintf(out, "%s\t%s\t%d\t%d\t%d\n", s.Name, s.habit, runs, found, falseAlarms)
	}
}
