package layouts

import (
	"context"
	"errors"
	"math/rand/v2"
	"testing"

	"periscope/ai/game"
	"periscope/engine"
)

func TestEverySearchStopsAtTheCheckpointWhereItIsCancelled(t *testing.T) {
	counting := func(p Position) func(game.Pacer) error {
		return func(pacer game.Pacer) error {
			_, err := CachedCount(pacer, p, game.Thorough)
			return err
		}
	}
	hits := classic
	hits.Hits = engine.SetOf(engine.Cell{X: 4, Y: 3}, engine.Cell{X: 5, Y: 5}, engine.Cell{X: 2, Y: 6})
	want := *mustCount(t, hits, game.Quick)
	cache.Purge()
	for name, search := range map[string]func(game.Pacer) error{
		"classic": counting(hits),
		"listing": counting(empty(10, 10, true, 5, 4, 3, 3, 2, 2)),
		"sweep":   counting(empty(8, 8, false, 3, 3, 2, 2, 2, 2, 2, 1, 1, 1, 1, 1)),
		"sample":  func(pacer game.Pacer) error { return estimate(pacer, seaBattle, 20_000, new(Counts)) },
		"drawing": func(pacer game.Pacer) error {
			_, err := Draw(pacer, densest[0], rand.New(rand.NewPCG(1, 1)))
			return err
		},
	} {
		const last = 4
		pacer := &stoppingPacer{Pacer: game.Unpaced(t.Context()), last: last}
		if err := search(pacer); !errors.Is(err, context.Canceled) || pacer.checkpoints != last {
			t.Errorf("%s passed %d checkpoints and returned %v", name, pacer.checkpoints, err)
		}
	}
	if got := mustCount(t, hits, game.Quick); *got != want {
		t.Errorf("after a cancelled count there are %.0f layouts, want %.0f", got.Layouts, want.Layouts)
	}
}

// A stoppingPacer stops a search at its last checkpoint.
type stoppingPacer struct {
	game.Pacer
	checkpoints, last int
}

func (p *stoppingPacer) Checkpoint() error {
	p.checkpoints++
	if p.checkpoints >= p.last {
		return context.Canceled
	}
	return nil
}

// A hit on the largest board fills the packed sums many times over.
func TestLayoutsWithAHitAreThoseThatCoveredIt(t *testing.T) {
	p, c := empty(15, 15, true, 4, 3, 2, 2, 2), engine.Cell{X: 7, Y: 6}
	before := mustCount(t, p, game.Thorough)
	results := p.Results(c)
	miss, hit := mustCount(t, results[0], game.Thorough), mustCount(t, results[1], game.Thorough)
	if !hit.Exact || hit.Layouts != before.Covering[SlotOf(c)] {
		t.Fatalf("%.0f layouts have the hit, want %.0f", hit.Layouts, before.Covering[SlotOf(c)])
	}
	for slot, want := range before.Covering {
		if got := miss.Covering[slot] + hit.Covering[slot]; got != want {
			t.Fatalf("%.0f cover %v after a hit or a miss, want %.0f", got, cellAt(slot), want)
		}
	}
}

func TestPlainlyWrongMarksAreRuledOutWithoutASearch(t *testing.T) {
	pacer := &stoppingPacer{Pacer: game.Unpaced(t.Context()), last: 1}
	tooMany, walledIn := empty(15, 15, true, 7, 6, 5, 5, 4, 4, 3, 3, 2, 2, 2, 2), densest[1]
	for i := range 13 {
		tooMany.Hits = tooMany.Hits.With(engine.Cell{X: i, Y: i})
	}
	walledIn.Hits = engine.SetOf(engine.Cell{X: 14, Y: 14})
	walledIn.Free = walledIn.Free.Minus(Beside(walledIn.Hits))
	cramped := empty(15, 15, true, 7, 6, 6, 6, 5, 5, 4, 4, 3, 3, 2, 1)
	cramped.Free = cramped.Free.Minus(lattices[7][0].cells())
	for _, p := range []Position{tooMany, walledIn, cramped} {
		counts, err := Count(pacer, p, game.Quick)
		if err != nil || !counts.Exact || counts.Layouts != 0 || pacer.checkpoints > 0 {
			t.Errorf("%vgave %v", p, err)
		}
	}
}

func TestFindingNoLayoutIsNotTakenForACount(t *testing.T) {
	saved := budgets
	t.Cleanup(func() { budgets = saved })
	budgets[game.Quick], budgets[game.Thorough] = budget{100, 100, 0}, budget{100, 100, 0}
	if _, err := Count(game.Unpaced(t.Context()), densest[1], game.Quick); engine.CodeOf(err) != engine.TooComplex {
		t.Errorf("a fleet that fits gave %v, want too_complex", err)
	}
}
