package layouts

// Approximate estimates the counts for ships that may touch. Training uses it to play far more
// games than exact counts would allow. It enumerates the ships over the hits, and treats the
// others as nearly independent.
func Approximate(p Position) *Counts {
	a := &approximation{board: p.board()}
	a.Layouts = a.coverHits(a.free, p.Afloat)
	if a.Layouts == 0 {
		return &a.Counts
	}
	// alone is each length's chance of covering a cell if there were no other ships.
	var alone [MaxLength + 1][Slots]float64
	var all [Slots]float64
	unhit := board{free: a.free.minus(a.hits), touching: true}
	for length := range p.Afloat.Kinds {
		chance := a.Unhit[length] / a.Layouts / float64(unhit.free.places(length))
		for s := range unhit.places(length) {
			addToCells(&alone[length], s, chance)
		}
		for slot := range unhit.free.all {
			all[slot] += alone[length][slot]
		}
	}
	overHits := a.Covering
	for length := range p.Afloat.Kinds {
		// crowding is below 1 because a ship that blocks a placement often covers several of its cells.
		const crowding = 0.62
		var vacant, shares [Slots]float64
		for slot := range unhit.free.all {
			others := all[slot] - alone[length][slot]/float64(p.Afloat.Count(length))
			vacant[slot] = max(1e-9, (1-crowding*others)*(1-overHits[slot]/a.Layouts))
		}
		total := 1e-300
		for s := range unhit.places(length) {
			odds := 1.0
			for i := range length {
				odds *= vacant[uint8(s.start+i*s.step)]
			}
			addToCells(&shares, s, odds)
			total += odds
		}
		for slot := range unhit.free.all {
			a.Covering[slot] += shares[slot] / total * a.Unhit[length]
		}
	}
	return &a.Counts
}

type approximation struct {
	board
	Counts
}

// coverHits tries each ship over the first uncovered hit, and returns the estimated layouts.
func (a *approximation) coverHits(free mask, fleet Fleet) (layouts float64) {
	if uncovered := free.and(a.hits); !uncovered.empty() {
		var buffer [maxOver]*ship
		for _, s := range a.over(buffer[:0], free, fleet, uncovered.first()) {
			n := a.coverHits(free.minus(s.cells), fleet.Without(s.length))
			addToCells(&a.Covering, s, n)
			layouts += n
		}
		return layouts
	}
	layouts = 1 / float64(fleet.orders())
	taken, area := 0, float64(free.len()+1)
	for length := range fleet.Kinds {
		places := float64(free.places(length))
		for range fleet.Count(length) {
			clashes := 0.9 * float64(length*taken) / area
			layouts = layouts * places / (1 + clashes + clashes*clashes/2)
			taken += length
		}
	}
	for length := range fleet.Kinds {
		a.Unhit[length] += layouts * float64(fleet.Count(length))
	}
	return layouts
}
