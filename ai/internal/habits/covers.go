package habits

import (
	"errors"
	"slices"

	"periscope/ai/game"
	"periscope/engine"
)

const (
	// maxSteps limits the placements that a search tries over hits, to about 10 ms.
	maxSteps           = 200_000
	stepsPerCheckpoint = 20_000
	// sampledCovers is the most covers that are completed with the remaining ships.
	sampledCovers = 100
)

var errTooManyCovers = errors.New("the hits have too many covers")

// A search sums the odds of the layouts that fit a position.
type search struct {
	*model
	pacer game.Pacer
	steps int
	// hits holds the hits on ships afloat, and sunkOdds is the odds of the sunk ships.
	hits     engine.CellSet
	sunkOdds vector
	// overHit lists the possible placements that cover each hit, by Size.Index. unhit lists those that cover
	// none, by kind. The odds of both include their contacts with sunk ships.
	overHit [][]*candidate
	unhit   [][]*candidate
	all     []*candidate
	// cover is the ships over hits so far, and left counts the other ships afloat.
	cover []*candidate
	ships []engine.Ship
	left  tally
	// stack holds the odds of the cover up to each of its ships.
	stack [engine.MaxShips]vector
	// rests caches restOf.
	rests map[tally]*rest
	// layouts is the result: the total odds of the layouts that fit.
	layouts vector
}

// A candidate is a placement that the position allows.
type candidate struct {
	placement
	// beside is its odds beside the current cover.
	beside vector
	// layouts is the total odds of the layouts that have it.
	layouts vector
}

func newSearch(pacer game.Pacer, m *model, seen engine.Seen) *search {
	sunk := slices.Collect(seen.Sunk.All())
	s := &search{
		model: m, pacer: pacer, hits: seen.Hits.Minus(seen.Sunk.Cells()), sunkOdds: m.oddsOf(sunk), left: m.fleet,
		overHit: make([][]*candidate, m.Size.Area()), unhit: make([][]*candidate, len(m.kinds)),
		rests: map[tally]*rest{},
	}
	for _, ship := range sunk {
		s.left[slices.Index(m.kinds, ship.Piece())]--
	}
	for kind, placements := range m.placements {
		for i := range placements {
			p := &placements[i]
			wouldHaveSunk := m.Sinks && p.cells.Minus(seen.Hits).Empty()
			if s.left[kind] == 0 || wouldHaveSunk || !p.cells.Intersect(seen.Misses).Empty() {
				continue
			}
			if c := (&candidate{placement: *p}); m.applyContacts(&c.odds, &c.Ship, sunk) {
				s.add(c)
			}
		}
	}
	return s
}

func (s *search) add(c *candidate) {
	s.all = append(s.all, c)
	hits := c.cells.Intersect(s.hits)
	if hits.Empty() {
		s.unhit[c.kind] = append(s.unhit[c.kind], c)
	}
	for hit := range hits.All() {
		i := s.Size.Index(hit)
		s.overHit[i] = append(s.overHit[i], c)
	}
}

// run fills in the layouts of the search and of its candidates. prior multiplies each habit's odds in the mixture.
//
// It takes a systematic sample of the covers, which always includes any that is likely enough. The sample
// has to serve both the mixture and the uniform habit, so each decides half of a cover's share.
func (s *search) run(prior *vector) error {
	var total vector
	err := s.eachCover(s.hits, &s.sunkOdds, func(odds *vector) { total.addProduct(odds, &s.restOf().rough) })
	if err != nil || total[uniform] == 0 {
		return err
	}
	shares := *prior
	shares.scale(0.5 / total.dot(prior))
	shares[uniform] += 0.5 / total[uniform]
	due := 0.5
	s.steps = 0
	return s.eachCover(s.hits, &s.sunkOdds, func(odds *vector) {
		rough := *odds
		rough.multiply(&s.restOf().rough)
		chance := min(1, sampledCovers*rough.dot(&shares))
		if due += chance; due >= 1 {
			due--
			s.complete(*odds, chance)
		}
	})
}

// eachCover extends the current cover, whose odds are given, over the uncovered hits in every way.
func (s *search) eachCover(uncovered engine.CellSet, odds *vector, visit func(odds *vector)) error {
	if uncovered.Empty() {
		visit(odds)
		return nil
	}
	if uncovered.Len() > s.cellsLeft() {
		return nil
	}
	for _, c := range s.overHit[s.Size.Index(uncovered.Nth(0))] {
		if s.left[c.kind] == 0 {
			continue
		}
		if err := s.step(); err != nil {
			return err
		}
		extended := &s.stack[len(s.cover)]
		*extended = c.odds
		if !s.applyContacts(extended, &c.Ship, s.ships) {
			continue
		}
		extended.multiply(odds)
		s.cover, s.ships = append(s.cover, c), append(s.ships, c.Ship)
		s.left[c.kind]--
		err := s.eachCover(uncovered.Minus(c.cells), extended, visit)
		s.left[c.kind]++
		s.cover, s.ships = s.cover[:len(s.cover)-1], s.ships[:len(s.ships)-1]
		if err != nil {
			return err
		}
	}
	return nil
}

func (s *search) cellsLeft() (cells int) {
	for kind, size := range s.kinds {
		cells += int(s.left[kind]) * size.Area()
	}
	return cells
}

func (s *search) step() error {
	s.steps++
	if s.steps > maxSteps {
		return errTooManyCovers
	}
	if s.steps%stepsPerCheckpoint == 0 {
		return s.pacer.Checkpoint()
	}
	return nil
}

// A rest describes the ships that a cover leaves.
type rest struct {
	crowding vector
	// rough is the total odds of their placements, if they ignored the cover.
	rough vector
}

func (s *search) restOf() *rest {
	r := s.rests[s.left]
	if r == nil {
		r = &rest{crowding: s.crowding(s.left)}
		r.rough = r.crowding
		for kind, candidates := range s.unhit {
			var total vector
			for _, c := range candidates {
				total.add(&c.odds)
			}
			for range s.left[kind] {
				r.rough.multiply(&total)
			}
		}
		s.rests[s.left] = r
	}
	return r
}

// complete adds the layouts that have the current cover, which had the given chance to be sampled.
func (s *search) complete(layouts vector, chance float64) {
	layouts.scale(1 / chance)
	layouts.multiply(&s.restOf().crowding)
	var totals [len(tally{})]vector
	for kind, candidates := range s.unhit {
		if s.left[kind] == 0 {
			continue
		}
		for _, c := range candidates {
			c.beside = c.odds
			if !s.applyContacts(&c.beside, &c.Ship, s.ships) {
				c.beside = vector{}
			}
			totals[kind].add(&c.beside)
		}
		if totals[kind][uniform] == 0 {
			return
		}
		for range s.left[kind] {
			layouts.multiply(&totals[kind])
		}
	}
	s.layouts.add(&layouts)
	for _, c := range s.cover {
		c.layouts.add(&layouts)
	}
	for kind, candidates := range s.unhit {
		if s.left[kind] == 0 {
			continue
		}
		perOdds := layouts
		perOdds.divide(&totals[kind])
		perOdds.scale(float64(s.left[kind]))
		for _, c := range candidates {
			c.layouts.addProduct(&c.beside, &perOdds)
		}
	}
}
