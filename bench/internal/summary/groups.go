package summary

import (
	"fmt"
	"maps"
	"slices"
	"strconv"

	"periscope/bench/internal/journal"
	"periscope/bench/internal/position"
	"periscope/bench/internal/stats"
)

// A GroupTally compares the players within each kind and each level. A level's
// name is its number, so it cannot be taken for a kind's.
type GroupTally struct {
	names []string
	pairs map[string]*PairTally
}

// NewGroupTally starts a tally of the players with these names.
func NewGroupTally(names []string) *GroupTally {
	return &GroupTally{names: names, pairs: map[string]*PairTally{}}
}

// Add includes each player's figure on one position, or nil.
func (t *GroupTally) Add(p *position.Position, figures []*float64) {
	for _, group := range []string{p.Saved.Kind, strconv.Itoa(p.Level())} {
		if t.pairs[group] == nil {
			t.pairs[group] = NewPairTally(t.names)
		}
		t.pairs[group].Add(figures)
	}
}

// Rank sets the players' ranks within each group.
func (t *GroupTally) Rank(players []Player, measure Measure, spread float64) {
	for name, tally := range t.pairs {
		pairs := tally.Pairs(measure, spread)
		present := slices.DeleteFunc(slices.Clone(players), func(p Player) bool { return p.group(name) == nil })
		slices.SortStableFunc(present, func(a, b Player) int {
			return measure.compare(a.group(name).Mean, b.group(name).Mean)
		})
		isAhead := func(a, b Player) bool {
			pair, _ := findPair(pairs, a.Name, b.Name)
			return pair.winner() == a.Name
		}
		isLevel := func(a, b Player) bool { return a.group(name).Mean == b.group(name).Mean }
		for i, rank := range ranks(present, isAhead, isLevel) {
			present[i].group(name).Rank = rank
		}
	}
}

// group returns the figures for a kind or a level, or nil.
func (f *PositionFigures) group(name string) *Group {
	if g := f.ByKind[name]; g != nil {
		return g
	}
	return f.ByLevel[name]
}

// figureAt returns the ranking measure for a kind or a level, or nil.
func (f *PositionFigures) figureAt(name string) *stats.Estimate {
	if g := f.group(name); g != nil {
		return &g.Estimate
	}
	return nil
}

// scoreColumns are the figures that a position test's leaderboard shows.
func (s *Summary) scoreColumns() []column {
	columns := []column{counted("positions", func(p Player) int { return p.Positions })}
	if s.RankedBy == Error {
		return append(columns,
			column{"error", func(p Player) string { return interval("%.3f", p.Error) }},
			column{"solved", func(p Player) string { return shareInterval(p.Solved) }})
	}
	columns = append(columns, column{"skill", func(p Player) string { return interval("%.1f", p.Skill) }})
	declared := func(p Player) string { return interval("%.0f", p.figureAt(position.Declare)) }
	return append(columns, groupColumn(s.Players, position.Declare, position.Declare, declared)...)
}

// groupColumn returns a column whose header has the number of positions, or nothing if there are none.
func groupColumn(players []Player, group, header string, text func(Player) string) []column {
	asked := 0
	for _, p := range players {
		if g := p.group(group); g != nil {
			asked = max(asked, g.Positions)
		}
	}
	if asked == 0 {
		return nil
	}
	return []column{{fmt.Sprintf("%s (%d)", header, asked), text}}
}

func (s *Summary) scores(players []Player) Table {
	title := "Skill (means with 95% intervals; more is better)"
	note := "The solver's cell scores 100 and a random cell 0. " +
		"An illegal, unreadable or late answer scores as the worst open cell.\n" +
		"Skill measures inference on single positions. It does not say who needs fewer shots in a game."
	if s.Guesses() {
		note += "\nDeclare is the percentage of boards named rightly where only one fits."
	}
	if s.Task == journal.Chances {
		title = "Chances (means with 95% intervals; less error is better)"
		note = "Error is the mean gap from the exact chances, and 1 for an illegal, unreadable or late answer.\n" +
			"A position is solved if all four chances are within 0.02."
	}
	return s.leaderboard(title, note, players, s.scoreColumns()...)
}

// groups breaks the scores down: by level in the test of chances, and otherwise by kind.
func (s *Summary) groups(players []Player) Table {
	var columns []column
	if s.Task == journal.Chances {
		for _, level := range s.levels() {
			columns = append(columns, groupColumn(players, level, "level "+level, func(p Player) string {
				if g := p.group(level); g != nil {
					return fmt.Sprintf("%.3f, %.0f%%", g.Error.Mean, 100*g.Solved.Mean)
				}
				return missing
			})...)
		}
		return s.table("Error and share solved, by level", "At level n, up to 10^n layouts fit.", players, columns...)
	}
	for _, kind := range position.Kinds {
		skill := func(p Player) string { return interval("%.0f", p.figureAt(kind)) }
		columns = append(columns, groupColumn(players, kind, kind, skill)...)
	}
	note := "Search has no hit to follow, and follow has one. In certain, some cell must be a ship.\n" +
		"In tangled, counting each ship on its own gives the wrong cell."
	if s.Guesses() {
		note = "Search has no hit to follow, and follow has one. " +
			"In declare, one board fits: naming it scores 100, and all else 0."
	}
	return s.table("Skill by kind of position", note, players, columns...)
}

// levels lists the levels at which anyone has answered, in order.
func (s *Summary) levels() []string {
	var levels []string
	for _, p := range s.Players {
		levels = slices.AppendSeq(levels, maps.Keys(p.ByLevel))
	}
	slices.SortFunc(levels, func(a, b string) int {
		first, _ := strconv.Atoi(a)
		second, _ := strconv.Atoi(b)
		return first - second
	})
	return slices.Compact(levels)
}

func shareInterval(e *stats.Estimate) string {
	if e == nil {
		return missing
	}
	return fmt.Sprintf("%.1f%% [%.1f, %.1f]", 100*e.Mean, 100*e.CI95[0], 100*e.CI95[1])
}
