package grade

// A Total adds up one player's shots. The zero value is ready to use.
type Total struct {
	ExpectedHits, Luck, Regret float64
	BestMoves                  int
	// Fallbacks counts the shots that were chosen for the player after it failed to move.
	Fallbacks int

	// own holds the shots that the player chose itself.
	own []Shot
}

// Add counts a shot. A fallback counts towards the sums, but not towards Marks or Accuracy.
func (t *Total) Add(shot Shot, fallback bool) {
	t.ExpectedHits += shot.Chance
	t.Luck += shot.Luck
	t.Regret += shot.Regret
	if shot.Mark == Best {
		t.BestMoves++
	}
	if fallback {
		t.Fallbacks++
	} else {
		t.own = append(t.own, shot)
	}
}

// Marks counts the player's own shots by mark. Every mark has an entry.
func (t *Total) Marks() map[Mark]int {
	marks := map[Mark]int{Best: 0, Good: 0, Inaccurate: 0, Blunder: 0}
	for _, shot := range t.own {
		marks[shot.Mark]++
	}
	return marks
}

// Accuracy is the mean skill of the player's own shots, weighted by what was at stake in each: 100 for best
// play and 0 for random play. It is not defined if nothing was ever at stake.
func (t *Total) Accuracy() (accuracy float64, defined bool) {
	var regret, stake float64
	for _, shot := range t.own {
		regret += shot.Regret
		stake += shot.Before.Stake()
	}
	if stake <= 0 {
		return 0, false
	}
	return 100 * (1 - regret/stake), true
}
