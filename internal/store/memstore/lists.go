package memstore

import (
	"cmp"
	"context"
	"slices"

	"github.com/tidwall/btree"

	"periscope/internal/store"
)

// lists holds every list in one tree, ordered by list and then by position.
type lists struct {
	rows *btree.BTreeG[row]
	last int64
}

type row struct {
	list     store.List
	position int64
	entry    *entry
}

func newLists() lists {
	less := func(a, b row) bool {
		if a.list == b.list {
			return a.position < b.position
		}
		return cmp.Or(cmp.Compare(a.list.Ref, b.list.Ref), cmp.Compare(a.list.Phase, b.list.Phase)) < 0
	}
	return lists{rows: btree.NewBTreeGOptions(less, btree.Options{NoLocks: true})}
}

// update moves a game from the lists that it was in to those that it is in now.
func (l *lists) update(e *entry, before []store.List) {
	l.last = store.NextPosition(l.last)
	after := store.ListsOf(e.game)
	positions := make([]int64, len(after))
	for i, list := range after {
		if j := slices.Index(before, list); j >= 0 {
			positions[i] = e.positions[j]
		} else {
			positions[i] = l.last
			l.rows.Set(row{list, l.last, e})
		}
	}
	for i, list := range before {
		if !slices.Contains(after, list) {
			l.rows.Delete(row{list: list, position: e.positions[i]})
		}
	}
	e.positions = positions
}

func (l *lists) remove(e *entry) {
	for i, list := range store.ListsOf(e.game) {
		l.rows.Delete(row{list: list, position: e.positions[i]})
	}
}

// List implements [store.Lists].
func (s *Games) List(_ context.Context, list store.List, after int64, limit int) (store.Page, error) {
	s.lockAndExpire()
	defer s.mu.Unlock()
	page := store.Page{Last: after}
	s.lists.rows.Ascend(row{list: list, position: after + 1}, func(r row) bool {
		if r.list != list {
			return false
		}
		if len(page.Games) == limit {
			page.More = true
			return false
		}
		page.Games = append(page.Games, r.entry.game)
		page.Last = r.position
		return true
	})
	return page, nil
}
