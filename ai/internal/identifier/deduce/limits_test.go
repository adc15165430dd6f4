package deduce

import (
	"context"
	"errors"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"

	"periscope/ai/game"
	"periscope/ai/internal/solvertest"
	"periscope/engine"
	"periscope/engine/identifier"
)

// onCores is a pacer that allows a fixed number of workers.
type onCores struct {
	game.Pacer
	workers int
}

func (p onCores) Workers() int { return p.workers }

func TestResultsDoNotDependOnCacheOrCores(t *testing.T) {
	rules := solvertest.Identifier(identifier.Spec{Width: 10, Height: 10, Config: "2*8,3*7"})
	seen := solvertest.Drawn(`
		. . . . . . . . . .
		. X . . o . . . X .
		. . . . . . o . . .
		. . o . . . . . . .
		. . . . X X . . o .
		. . . . . . . . . .
		. o . . . . . . . .
		. . . . o . . X . .
		. X . . . . . . . .
		. . . . . o . . . .`).Seen
	var results []Posterior
	for _, workers := range []int{1, 2} {
		ClearCaches()
		for range 2 {
			p := solvertest.Must(Quick(onCores{game.Unpaced(t.Context()), workers}, rules, seen))
			results = append(results, p)
		}
	}
	for _, p := range results[1:] {
		if diff := cmp.Diff(results[0], p); diff != "" {
			t.Fatal(diff)
		}
	}
}

// An expiringPacer allows one worker, and stops the search once it has been asked looks times.
type expiringPacer struct{ looks int }

func (p *expiringPacer) Workers() int      { return 1 }
func (p *expiringPacer) Checkpoint() error { return p.Err() }

func (p *expiringPacer) Err() error {
	p.looks--
	if p.looks < 0 {
		return context.Canceled
	}
	return nil
}

func TestACancelledSearchStopsAndLeavesNothingBehind(t *testing.T) {
	rules := solvertest.Identifier(identifier.Spec{})
	seen := engine.Seen{Size: rules.Size(), Misses: engine.Size{Width: 8, Height: 1}.Cells()}
	ClearCaches()
	want := mustQuick(t, rules, seen)
	for _, looks := range []int{0, 1, 10, 70, 100} {
		ClearCaches()
		if _, err := Thorough(&expiringPacer{looks}, rules, seen); !errors.Is(err, context.Canceled) {
			t.Errorf("after %d looks: error = %v", looks, err)
		}
		if diff := cmp.Diff(want, mustQuick(t, rules, seen)); diff != "" {
			t.Fatalf("after %d looks: %s", looks, diff)
		}
	}
}

func TestASearchOutOfStepsProvesNothingAndStillLeavesACellToAsk(t *testing.T) {
	rules := solvertest.Identifier(identifier.Spec{Width: 10, Height: 10, Config: "10*4"})
	w := new(workspace)
	seen := engine.Seen{Size: rules.Size()}
	for _, placements := range []int{1, quickPlacements} {
		table := w.newTable(game.Unpaced(t.Context()), fleetOf(rules), seen, placements)
		if _, done := table.count(game.Unpaced(t.Context()), limits{steps: 1000}); done {
			t.Fatal("the count claims to be complete")
		}
		total, exact := table.sample(game.Unpaced(t.Context()), 1, 0)
		p, most := table.posterior(seen, total, exact), 0.0
		for _, chance := range p.Chance {
			most = max(most, min(chance, 1-chance))
		}
		if p.Exact || p.Impossible() || !p.Only.Empty() || !(most > 0.02) {
			t.Errorf("with %d placements: %+v", placements, p)
		}
	}
}

func TestConcurrentSearchesShareOneShapeSet(t *testing.T) {
	// No other test lists these shapes, so the searches race to be the first.
	rules := solvertest.Identifier(identifier.Spec{Width: 12, Height: 12, Symmetry: "mirror", Config: "1*9,2*9"})
	var searches sync.WaitGroup
	fleets := make([]*fleet, 4)
	for i := range fleets {
		searches.Go(func() { fleets[i] = fleetOf(rules) })
	}
	searches.Wait()
	for i, f := range fleets {
		if f.groups[0].shapeSet != f.groups[1].shapeSet || f.groups[0].shapeSet != fleets[0].groups[0].shapeSet {
			t.Errorf("search %d has a list of its own", i)
		}
	}
}
