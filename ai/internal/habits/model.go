package habits

import (
	"fmt"
	"slices"

	lru "github.com/hashicorp/golang-lru/v2"

	"periscope/engine"
)

// Rules are what this package needs to know of a game.
type Rules struct {
	Size engine.Size
	// Pieces has each ship's size lying across.
	Pieces []engine.Size
	// Touching says that ships may touch, and Sinks that a ship is announced when it is sunk.
	Touching, Sinks bool
}

// A contact is how two ships meet.
type contact int

const (
	noContact contact = iota
	atCorner
	atSide
	overlapping
)

func contactOf(a, b *engine.Ship) contact {
	// A gap is the number of columns, or rows, between the ships. It is negative if they share one.
	gapX := max(a.Corner.X-b.Corner.X-b.Size.Width, b.Corner.X-a.Corner.X-a.Size.Width)
	gapY := max(a.Corner.Y-b.Corner.Y-b.Size.Height, b.Corner.Y-a.Corner.Y-a.Size.Height)
	switch {
	case gapX > 0 || gapY > 0:
		return noContact
	case gapX == 0 && gapY == 0:
		return atCorner
	case gapX == 0 || gapY == 0:
		return atSide
	}
	return overlapping
}

// A placement is one position of one ship.
type placement struct {
	engine.Ship
	cells engine.CellSet
	// kind is the index of the ship's size in model.kinds.
	kind int
	odds vector
}

// A tally is a number of ships of each kind.
type tally [engine.MaxShips]uint8

// A model holds the habits' odds under one set of rules. It does not change once it is made.
type model struct {
	Rules
	// kinds lists the distinct sizes of ship, and fleet counts them.
	kinds []engine.Size
	fleet tally
	// placements lists those of each kind. Their odds sum to 1 for each habit.
	placements [][]placement
	// factors has the factor for two ships in each contact.
	factors [overlapping + 1]vector
	// meanFactors has the mean of that factor on the empty board, for two kinds of ship.
	meanFactors [][]vector
	// allLayouts is the total odds of the layouts of the empty board.
	allLayouts vector
}

// models caches the models, of which the largest is under 1 MB.
var models, _ = lru.New[string, *model](16)

func modelOf(r Rules) *model {
	key := fmt.Sprint(r)
	m, found := models.Get(key)
	if !found {
		m = newModel(r)
		models.Add(key, m)
	}
	return m
}

func newModel(r Rules) *model {
	m := &model{Rules: r}
	for _, piece := range r.Pieces {
		if !slices.Contains(m.kinds, piece) {
			m.placements = append(m.placements, placementsOf(piece, len(m.kinds), r.Size))
			m.kinds = append(m.kinds, piece)
		}
		m.fleet[slices.Index(m.kinds, piece)]++
	}
	m.factors[noContact] = ones()
	if r.Touching {
		for h, habit := range habits {
			m.factors[atCorner][h] = habit.corner
			m.factors[atSide][h] = habit.side
		}
	}
	m.meanFactors = make([][]vector, len(m.kinds))
	for kind := range m.kinds {
		for other := range kind + 1 {
			m.meanFactors[kind] = append(m.meanFactors[kind], m.meanFactor(kind, other))
		}
	}
	m.allLayouts = m.crowding(m.fleet)
	return m
}

func placementsOf(piece engine.Size, kind int, board engine.Size) []placement {
	var placements []placement
	var total vector
	for _, ship := range board.Ships(piece) {
		p := placement{Ship: ship, cells: ship.Cells(), kind: kind}
		for h, habit := range habits {
			p.odds[h] = habit.odds(ship, board)
		}
		total.add(&p.odds)
		placements = append(placements, p)
	}
	for i := range placements {
		placements[i].odds.divide(&total)
	}
	return placements
}

func (m *model) meanFactor(kind, other int) (mean vector) {
	for i := range m.placements[kind] {
		p := &m.placements[kind][i]
		// Most pairs have no contact, so start from 1 and correct for those that do.
		factor := ones()
		for j := range m.placements[other] {
			q := &m.placements[other][j]
			if c := contactOf(&p.Ship, &q.Ship); c != noContact {
				for h := range factor {
					factor[h] += q.odds[h] * (m.factors[c][h] - 1)
				}
			}
		}
		mean.addProduct(&p.odds, &factor)
	}
	return mean
}

// crowding estimates the factor that some ships' contacts with each other give, wherever those ships lie.
func (m *model) crowding(ships tally) vector {
	product := ones()
	var earlier tally
	for kind := range m.kinds {
		for range ships[kind] {
			for other := range kind + 1 {
				for range earlier[other] {
					product.multiply(&m.meanFactors[kind][other])
				}
			}
			earlier[kind]++
		}
	}
	return product
}

// applyContacts multiplies odds by the factor for each contact between a ship and the others.
// It returns false if the rules forbid one of them.
func (m *model) applyContacts(odds *vector, ship *engine.Ship, others []engine.Ship) bool {
	for i := range others {
		if c := contactOf(ship, &others[i]); c != noContact {
			if m.factors[c][uniform] == 0 {
				return false
			}
			odds.multiply(&m.factors[c])
		}
	}
	return true
}

// oddsOf returns the odds of some ships of a legal fleet.
func (m *model) oddsOf(ships []engine.Ship) vector {
	odds := ones()
	for i, ship := range ships {
		placements := m.placements[slices.Index(m.kinds, ship.Piece())]
		at := slices.IndexFunc(placements, func(p placement) bool { return p.Ship == ship })
		odds.multiply(&placements[at].odds)
		m.applyContacts(&odds, &ship, ships[:i])
	}
	return odds
}
