package grade

import "slices"

// A ledger splits one player's game into cost, luck and foresight. Each shot moves the forecast of the
// game's length: the shots fired plus those still needed. Its cost explains part of that, and the rest is luck.
type ledger struct {
	entries []entry
	fired   int
	// forecast is the game's expected length after the latest shot.
	forecast float64
}

type entry struct {
	shot     *Shot
	foreseen bool
	// certain reports that the shot's result was known beforehand, so that it had no luck.
	certain bool
	// forecast is the game's expected length before the shot.
	forecast float64
}

// add records a shot. after is nil if the position after it has no posterior.
func (l *ledger) add(shot *Shot, foreseen bool, before, after *standing) {
	e := entry{shot: shot, foreseen: foreseen, forecast: float64(l.fired) + before.Needed}
	e.certain = shot.Chance == 0 && !shot.Hit || shot.Chance == 1 && after != nil && after.Layouts == before.Layouts
	l.entries = append(l.entries, e)
	l.forecast = e.forecast + shot.Cost
	l.skip(after)
}

// skip counts a shot without grading it. Its effect on the forecast counts as the previous shot's luck.
func (l *ledger) skip(after *standing) {
	l.fired++
	l.forecast = max(l.forecast, float64(l.fired))
	if after != nil {
		l.forecast = float64(l.fired) + after.Needed
	}
}

// settle sets each shot's luck or foresight, and returns the shots still needed after the last.
func (l *ledger) settle(par float64) (needed float64) {
	if l.fired == 0 {
		return par
	}
	// The forecast is an estimate, so it drifts a little even over a certain shot. That drift is charged
	// to the last shot in doubt before it, or to the first shot.
	later := l.forecast
	for i, e := range slices.Backward(l.entries) {
		if e.certain && i > 0 {
			later -= e.shot.Cost
		} else {
			e.shot.Luck = e.forecast + e.shot.Cost - later
			later = e.forecast
		}
		if e.foreseen {
			e.shot.Foresight = e.shot.Luck - e.shot.Cost
			e.shot.Luck, e.shot.Cost = 0, 0
			e.shot.Mark, e.shot.Reason = Best, ""
		}
	}
	return l.forecast - float64(l.fired)
}
