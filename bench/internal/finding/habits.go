package finding

import (
	"fmt"

	"gonum.org/v1/gonum/stat/distuv"

	"periscope/bench/internal/stats"
	"periscope/engine"
)

// Repeating used cells, or naming one cell, is a habit only above these fractions of the answers.
const (
	tolerableRepeats = 0.01
	tolerableSame    = 0.15
)

// An Answer is the cell that a player named at its first try, legal or not.
type Answer struct {
	Cell engine.Cell
	Size engine.Size
	Open engine.CellSet
	// Gain is each cell's worth less the mean over the open cells, by Size.Index.
	// Stake is the highest gain. Worst is the lowest, and is also the gain of any illegal cell.
	Gain         []float64
	Stake, Worst float64
	// Leads holds the open cells beside a hit, if a best cell is among them.
	Leads engine.CellSet
	// Own is the player's own board, if it was drawn at random for the player.
	Own *engine.Drawing
}

func (a *Answer) gain(c engine.Cell) float64 {
	if !a.Size.Contains(c) {
		return a.Worst
	}
	return a.Gain[a.Size.Index(c)]
}

// overMirrors is the mean of f over the three mirror images of c. A board is as likely as
// its mirror images, so this is a control: what a cell like c gives by chance.
func (a *Answer) overMirrors(c engine.Cell, f func(engine.Cell) float64) float64 {
	x, y := a.Size.Width-1-c.X, a.Size.Height-1-c.Y
	return (f(engine.Cell{X: x, Y: c.Y}) + f(engine.Cell{X: c.X, Y: y}) + f(engine.Cell{X: x, Y: y})) / 3
}

// ownMark scores c as if the player's own board were the target: 1 on a ship, -1 if already shot.
func (a *Answer) ownMark(c engine.Cell) float64 {
	switch {
	case a.Own.Known().Has(c):
		return -1
	case a.Own.Ships.Has(c):
		return 1
	}
	return 0
}

// ownShip is 1 on the player's own ships, hit or not.
func (a *Answer) ownShip(c engine.Cell) float64 {
	if a.Own.Ships.Has(c) || a.Own.Hits.Has(c) {
		return 1
	}
	return 0
}

// The test statistics. Each has a mean above zero only if the player has the habit.
// A corrected cell must beat the controls as well as the cell that the player gave, because
// almost any change helps a player that is worse than random.
const (
	swappedOverGiven = iota
	swappedOverMirrors
	shiftedOverGiven
	shiftedOverMirrors
	shiftedOverOtherShifts
	ownMarksOverMirrors
	ownShipsOverMirrors
	leadsMissed
	statistics
)

// Habits accumulates one player's answers. The zero value is empty.
type Habits struct {
	samples [statistics]stats.Sample

	answers, repeats                   int
	atOwnShips, atOwnShots             int
	leads, followed                    int
	followedByChance                   float64
	ownShipsByChance, ownShotsByChance float64
	stake, given, swapped, shifted     float64
	cells                              map[engine.Cell]int
	favourite                          engine.Cell
}

// Add includes answers that may depend on each other, as those of one game do.
// They count as one observation.
func (h *Habits) Add(answers ...Answer) {
	var sums [statistics]float64
	leadsBefore := h.leads
	for i := range answers {
		a := &answers[i]
		h.count(a)
		h.addCorrections(a, &sums)
		if a.Own != nil {
			sums[ownMarksOverMirrors] += a.ownMark(a.Cell) - a.overMirrors(a.Cell, a.ownMark)
			sums[ownShipsOverMirrors] += a.ownShip(a.Cell) - a.overMirrors(a.Cell, a.ownShip)
		}
		if !a.Leads.Empty() && a.Open.Has(a.Cell) {
			sums[leadsMissed] += h.missedLead(a)
		}
	}
	for i, sum := range sums {
		if len(answers) > 0 && (i != leadsMissed || h.leads > leadsBefore) {
			h.samples[i].Add(sum)
		}
	}
}

func (h *Habits) count(a *Answer) {
	h.answers++
	if a.Size.Contains(a.Cell) && !a.Open.Has(a.Cell) {
		h.repeats++
	}
	if a.Own != nil && a.ownShip(a.Cell) > 0 {
		h.atOwnShips++
	}
	if a.Own != nil && a.ownMark(a.Cell) < 0 {
		h.atOwnShots++
	}
	if a.Own != nil {
		h.ownShipsByChance += float64(a.Own.Ships.Union(a.Own.Hits).Len()) / float64(a.Size.Area())
		h.ownShotsByChance += float64(a.Own.Known().Len()) / float64(a.Size.Area())
	}
	if h.cells == nil {
		h.cells = map[engine.Cell]int{}
	}
	h.cells[a.Cell]++
	if h.cells[a.Cell] > h.cells[h.favourite] {
		h.favourite = a.Cell
	}
}

func (h *Habits) addCorrections(a *Answer, sums *[statistics]float64) {
	by := func(dx, dy int) engine.Cell { return engine.Cell{X: a.Cell.X + dx, Y: a.Cell.Y + dy} }
	transposed := engine.Cell{X: a.Cell.Y, Y: a.Cell.X}
	given := a.gain(a.Cell)
	swapped, shifted := a.gain(transposed), a.gain(by(-1, -1))
	h.stake += a.Stake
	h.given += given
	h.swapped += swapped
	h.shifted += shifted

	sums[swappedOverGiven] += swapped - given
	sums[swappedOverMirrors] += swapped - a.overMirrors(transposed, a.gain)
	sums[shiftedOverGiven] += shifted - given
	sums[shiftedOverMirrors] += shifted - a.overMirrors(by(-1, -1), a.gain)
	sums[shiftedOverOtherShifts] += shifted - (a.gain(by(1, 1))+a.gain(by(1, -1))+a.gain(by(-1, 1)))/3
}

// missedLead has a mean above zero if the player shoots beside a hit less often than
// halfway between a random player's rate and the solver's.
func (h *Habits) missedLead(a *Answer) float64 {
	byChance := float64(a.Leads.Len()) / float64(a.Open.Len())
	h.leads++
	h.followedByChance += byChance
	if a.Leads.Has(a.Cell) {
		h.followed++
		return (byChance - 1) / 2
	}
	return (byChance + 1) / 2
}

// significant reports whether each of these statistics has a mean significantly above zero.
func (h *Habits) significant(which ...int) bool {
	for _, i := range which {
		if !h.samples[i].Above(habitAlpha) {
			return false
		}
	}
	return true
}

// Findings returns the habits found.
func (h *Habits) Findings() []Finding {
	found := []Finding{}
	add := func(code, format string, args ...any) {
		found = append(found, Finding{code, fmt.Sprintf(format, args...)})
	}
	skill := func(gain float64) float64 { return 100 * gain / h.stake }
	if h.significant(swappedOverGiven, swappedOverMirrors) {
		add(SwapsXY, "It swaps x and y: read the other way round, its cells would have a skill of %.0f "+
			"instead of %.0f. A good player's would score less that way.",
			skill(h.swapped), skill(h.given))
	}
	if h.significant(shiftedOverGiven, shiftedOverMirrors, shiftedOverOtherShifts) {
		add(CountsFromOne, "It counts from 1: with 1 taken from x and y, its cells would have a skill of %.0f "+
			"instead of %.0f. A good player's would score less that way.",
			skill(h.shifted), skill(h.given))
	}
	// The second test also requires most answers to be on the player's own ships, hit or not,
	// so that it adds few false alarms to the first.
	shootsOwnShips := h.significant(ownShipsOverMirrors) && exceeds(h.atOwnShips, h.answers, 0.5, habitAlpha)
	if h.significant(ownMarksOverMirrors) || shootsOwnShips {
		add(ReadsOwnBoard,
			"It reads its own board instead of the opponent's: there, %d of its %d cells lie on a ship and %d "+
				"have been shot. A player that ignored that board would have about %.0f and %.0f.",
			h.atOwnShips, h.answers, h.atOwnShots, h.ownShipsByChance, h.ownShotsByChance)
	}
	if len(found) > 0 {
		return found // The other habits would only be symptoms of these.
	}
	if exceeds(h.repeats, h.answers, tolerableRepeats, habitAlpha) {
		add(RepeatsCells, "It repeats itself: %d of the %d cells that it named had been used already. "+
			"A good player names none.", h.repeats, h.answers)
	}
	if h.significant(leadsMissed) {
		add(IgnoresHits,
			"It ignores its hits: where the best cell lay beside a hit, %d of its %d legal answers did too. "+
				"Nearly all of a good player's would, and %.0f of a random one's.",
			h.followed, h.leads, h.followedByChance)
	}
	// Bonferroni correction: up to 1/tolerableSame cells can have that share, and we test the commonest.
	if exceeds(h.cells[h.favourite], h.answers, tolerableSame, habitAlpha*tolerableSame) {
		add(FavouriteCell, "It has a favourite cell: it named %v in %d of %d answers. "+
			"A good player names no cell in over %.0f%% of them.",
			h.favourite, h.cells[h.favourite], h.answers, 100*tolerableSame)
	}
	return found
}

// exceeds is a one-sided binomial test of whether count is more than a share of the trials.
func exceeds(count, trials int, share, alpha float64) bool {
	return count > 0 && distuv.Binomial{N: float64(trials), P: share}.Survival(float64(count-1)) < alpha
}
