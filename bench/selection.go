package bench

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"periscope/ai/game"
	"periscope/bench/internal/journal"
	"periscope/bench/internal/plan"
	"periscope/bench/internal/position"
)

// topLevel is the highest level that the test of chances asks by default.
const topLevel = 6

func keyword(text string) string { return strings.ToLower(strings.TrimSpace(text)) }

// narrows reports whether the Config asks for positions that an earlier release could not select.
func (c Config) narrows() bool {
	return cmp.Or(keyword(c.Task), journal.Shot) != journal.Shot || c.Split != "" || len(c.Kinds)+len(c.Levels) > 0
}

// chooseSelection sets the plan's task and split, and the kinds and levels of its positions.
func chooseSelection(ctx context.Context, p *plan.Plan, c Config) error {
	if !p.AsksPositions() {
		if c.Task != "" || c.narrows() {
			return errors.New("--task, --split, --kind and --level are for the position test: add --positions N")
		}
		return nil
	}
	p.Task = cmp.Or(keyword(c.Task), journal.Shot)
	if p.Task != journal.Shot && p.Task != journal.Chances {
		return fmt.Errorf("--task is %q: use shot or chances", c.Task)
	}
	p.Split = cmp.Or(keyword(c.Split), journal.Test)
	if p.Split != journal.Train && p.Split != journal.Test {
		return fmt.Errorf("--split is %q: use train or test", c.Split)
	}
	kinds := kindsOf(p)
	for _, kind := range c.Kinds {
		if !slices.Contains(kinds, keyword(kind)) {
			return fmt.Errorf("--kind is %q: this game and task have %s", kind, strings.Join(kinds, ", "))
		}
		p.Kinds = append(p.Kinds, keyword(kind))
	}
	slices.Sort(p.Kinds)
	p.Kinds = slices.Compact(p.Kinds)
	return chooseLevels(ctx, p, c.Levels)
}

func kindsOf(p *plan.Plan) []string {
	switch _, sinks := p.Variant.(game.Sinker); {
	case sinks:
		return []string{position.Search, position.Follow, position.Tangled, position.Certain}
	case p.Task == journal.Shot:
		return []string{position.Search, position.Follow, position.Declare}
	}
	return []string{position.Search, position.Follow}
}

// chooseLevels gives a small game only the default levels that lie below its empty board's.
func chooseLevels(ctx context.Context, p *plan.Plan, levels []int) error {
	if len(levels) == 0 && p.Task == journal.Shot {
		return nil
	}
	start, err := p.Start(ctx, 1, game.Stream("", "levels", 0))
	if err != nil {
		return err
	}
	empty, err := start.Variant.Analyze(game.Unpaced(ctx), start.Seen(), game.Quick)
	if err != nil {
		return err
	}
	highest := position.LevelOf(empty.Layouts)
	for _, level := range levels {
		if level < 1 || level > highest {
			return fmt.Errorf("--level is %d: this game has levels 1 to %d", level, highest)
		}
	}
	p.Levels = slices.Compact(slices.Sorted(slices.Values(levels)))
	for level := 1; len(levels) == 0 && level <= min(topLevel, max(1, highest-1)); level++ {
		p.Levels = append(p.Levels, level)
	}
	return nil
}
