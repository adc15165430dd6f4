package layouts

import (
	"math/rand/v2"
	"slices"

	"periscope/ai/game"
	"periscope/engine"
)

// A particle is a partial layout. Its weight estimates the number of layouts that
// it stands for.
type particle struct {
	free   mask
	weight float64
	rest   Fleet
	// placed holds its ships, each encoded as length<<9 | direction<<8 | start.
	placed [engine.MaxShips]uint16
}

func (s *ship) number() uint16 { return uint16(s.length<<9 | s.step/stride<<8 | s.start) }

func numbered(n uint16) *ship { return &ships[n>>9&7][n>>8&1][n&255] }

// stepsPerShip is the cost of adding a ship to a particle.
const stepsPerShip = 8

// sample grows n layouts a ship at a time, by sequential Monte Carlo. The sum of
// the weights of those with any property is an unbiased estimate of the number
// of layouts that have it. A dead end has no weight.
func sample(pacer game.Pacer, p Position, n int, rng *rand.Rand) ([]particle, error) {
	b, m := p.board(), meter{pacer: pacer, limit: unlimited}
	proposal := newProposal(b, p.Afloat)
	particles := make([]particle, n)
	for i := range particles {
		m.spend(2)
		particles[i] = particle{free: b.free, weight: proposal.scale / float64(n), rest: p.Afloat}
	}
	var spare []particle
	for step := range p.Afloat.Len() {
		if total, even := totalWeight(particles); !even && total > 0 {
			resampled := resample(&m, slices.Grow(spare[:0], n+1), particles, total, rng)
			particles, spare = resampled, particles
		}
		for i := range particles {
			q := &particles[i]
			if q.weight == 0 {
				continue
			}
			if q.free.meets(b.hits) {
				m.spend(stepsPerShip)
			}
			s, odds := proposal.next(q.free, q.rest, rng)
			q.weight *= odds
			if s != nil {
				q.free = b.after(q.free, s)
				q.rest = q.rest.Without(s.length)
				q.placed[step] = s.number()
			}
			if q.rest == 0 && q.free.meets(b.hits) {
				q.weight = 0
			}
			if !m.spend(stepsPerShip) {
				return nil, m.err
			}
		}
	}
	return particles, nil
}

// anyPlace draws a uniform placement on the free cells, and returns it with the number of placements.
func anyPlace(free mask, length int, rng *rand.Rand) (*ship, int) {
	first, second := free.starts(length)
	lyingAcross := first.len()
	places := lyingAcross + second.len()
	if places == 0 {
		return nil, 0
	}
	pick := rng.IntN(places)
	// Compute the direction without a branch, which would be mispredicted half the time.
	direction := (1 + (pick-lyingAcross)>>63) & 1
	start := [...]mask{first, second}[direction].nth(pick - direction*lyingAcross)
	return &ships[length][direction][start&255], places
}

// totalWeight returns the particles' total weight, and whether their effective sample
// size is at least half their number.
func totalWeight(particles []particle) (total float64, even bool) {
	squares := 0.0
	for i := range particles {
		w := particles[i].weight
		total += w
		squares += float64(w * w)
	}
	return total, 2*total*total >= squares*float64(len(particles))
}

// resample appends the same number of equally weighted particles to to, by systematic resampling.
func resample(m *meter, to, particles []particle, total float64, rng *rand.Rand) []particle {
	share := total / float64(len(particles))
	due := float64(rng.Float64() * share)
	for _, q := range particles {
		m.spend(2)
		for due -= q.weight; due < 0; due += share {
			to = append(to, q)
			to[len(to)-1].weight = share
		}
	}
	return to
}

// estimate fills in counts from a sample. It returns errOverBudget if it finds no layout,
// because one may still exist.
func estimate(pacer game.Pacer, p Position, n int, counts *Counts) error {
	particles, err := sample(pacer, p, n, p.seededRand())
	if err != nil {
		return err
	}
	*counts = Counts{}
	m := meter{pacer: pacer, limit: unlimited}
	for i := range particles {
		q := &particles[i]
		if q.weight == 0 {
			continue
		}
		counts.Layouts += q.weight
		for _, number := range q.placed[:p.Afloat.Len()] {
			counts.add(numbered(number), maskOf(p.Hits), q.weight)
		}
		if !m.spend(stepsPerShip) {
			return m.err
		}
	}
	if counts.Layouts == 0 {
		return errOverBudget
	}
	p.symmetrize(&counts.Covering)
	return nil
}

// seededRand returns a generator seeded by the position alone, so that an estimate
// is the same for every caller and whatever the cache holds.
func (p Position) seededRand() *rand.Rand {
	seed := uint64(p.Afloat)
	for i := range p.Free {
		seed = rand.NewPCG(seed^p.Free[i], p.Hits[i]).Uint64()
	}
	return rand.New(rand.NewPCG(seed, uint64(p.Size.Area())))
}
