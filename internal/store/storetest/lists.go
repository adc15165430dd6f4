package storetest

import (
	"maps"
	"slices"
	"sync"
	"testing"

	"periscope/engine"
	"periscope/internal/record"
	"periscope/internal/store"
)

// Results is the list of finished games.
var Results = store.List{Phase: engine.Finished}

// WantList ends the test unless a list holds exactly these games after a position, in order.
// It reads pages of two, and returns the last position.
func WantList(t testing.TB, s store.Lists, list store.List, after int64, want ...*record.Game) int64 {
	t.Helper()
	for {
		page, err := s.List(t.Context(), list, after, 2)
		Want(t, err, nil)
		if len(page.Games) != min(2, len(want)) || page.More != (len(want) > 2) {
			t.Fatalf("a page of %+v has %d games, and More is %t; %d remain", list, len(page.Games), page.More, len(want))
		}
		for i, g := range page.Games {
			WantSame(t, g, want[i])
		}
		if !page.More {
			return page.Last
		}
		want, after = want[2:], page.Last
	}
}

func listed(t *testing.T, a, b store.Store) {
	// One ref starts with the other, and has the characters that a store might use as separators.
	const ann, bob = "ann", "ann:1; \x00{二}"
	first, second, third := CreateInvite(t, a, ann), CreateInvite(t, b, bob), CreateInvite(t, a, ann)
	solo := CreateGame(t, b, "cy")
	first = join(t, b, first, bob)
	third = join(t, b, third, ann)
	WantList(t, a, store.List{}, 0, first, second, third, solo)
	WantList(t, a, store.List{Ref: ann}, 0, first, third)
	WantList(t, a, store.List{Ref: bob}, 0, second, first)
	WantList(t, a, store.List{Ref: "nobody"}, 0)
	WantList(t, b, Results, 0)

	third = mustAppend(t, a, DraftResignation(t, third, 1))
	first = mustAppend(t, b, DraftResignation(t, first, 2))
	WantList(t, a, store.List{}, 0, first, second, third, solo)
	WantList(t, a, store.List{Phase: engine.PlacementP1}, 0, second, solo)
	WantList(t, a, store.List{Ref: bob, Phase: engine.PlacementP1}, 0, second)
	WantList(t, a, store.List{Ref: bob, Phase: engine.Finished}, 0, first)
	last := WantList(t, a, Results, 0, third, first)

	// Neither a later event nor the deletion of the last game read makes a follower repeat or miss a result.
	third = AppendMessages(t, b, third, "good game")
	Want(t, b.Delete(t.Context(), first), nil)
	if again := WantList(t, b, Results, last); again != last {
		t.Errorf("an empty page moved the position from %d to %d", last, again)
	}
	solo = mustAppend(t, a, DraftResignation(t, solo, 3))
	WantList(t, b, Results, last, solo)
	WantList(t, b, store.List{}, 0, second, third, solo)
	WantList(t, b, Results, store.MaxPosition)
}

func racingResults(t *testing.T, a, b store.Store) {
	want, got := map[string]int{}, map[string]int{}
	var endings []*record.Draft
	for range racers {
		g := CreateGame(t, a, "ann")
		endings = append(endings, DraftResignation(t, g, 0))
		want[g.ID] = 1
	}
	var ending sync.WaitGroup
	defer ending.Wait()
	ending.Go(func() {
		race(a, b, func(i int, s store.Store) {
			if err := s.Append(t.Context(), endings[i]); err != nil {
				t.Error(err)
			}
		})
	})
	var after int64
	Eventually(t, "every result has been read", func() bool {
		page, err := []store.Store{a, b}[after%2].List(t.Context(), Results, after, 3)
		Want(t, err, nil)
		for _, g := range page.Games {
			got[g.ID]++
		}
		after = page.Last
		return len(got) == racers
	})
	ending.Wait()
	WantList(t, a, Results, after)
	if !maps.Equal(got, want) {
		t.Errorf("the results were read %v times", slices.Collect(maps.Values(got)))
	}
}
