package grade

// A Total adds up one player's shots.
type Total struct {
	ExpectedHits, Regret  float64
	Cost, Luck, Foresight float64
	// Needed is the shots that the player still needed when the game ended.
	Needed    float64
	BestMoves int
	// Fallbacks counts the shots that were chosen for the player after it failed to move.
	Fallbacks int

	// own holds the shots that the player chose itself.
	own []*Shot
}

// add counts a shot. A fallback counts towards the sums, but not towards Marks or Accuracy.
func (t *Total) add(shot *Shot, fallback bool) {
	t.ExpectedHits += shot.Chance
	t.Regret += shot.Regret
	t.Cost += shot.Cost
	t.Luck += shot.Luck
	t.Foresight += shot.Foresight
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

// Accuracy is 100 if the player's own choices lost nothing, and 0 if they lost as much as random cells
// would have, or more. It is not defined if nothing was ever at stake.
func (t *Total) Accuracy() (accuracy float64, defined bool) {
	var lost, atRisk float64
	for _, shot := range t.own {
		if shot.InShots {
			lost += shot.Cost
		} else {
			lost += shot.Regret
		}
		atRisk += shot.atRisk
	}
	if atRisk <= 0 {
		return 0, false
	}
	return 100 * max(0, 1-lost/atRisk), true
}
