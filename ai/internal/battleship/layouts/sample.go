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
	// placed numbers its ships, as length<<9 | direction<<8 | start.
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
		if total, even := spread(particles); !even && total > 0 {
			particles, spare = resample(&m, slices.Grow(spare[:0], n+1), particles, total, rng), particles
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
			if q.weight *= odds; s != nil {
				q.free, q.rest, q.placed[step] = b.after(q.free, s), q.rest.Without(s.length), s.number()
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

// anyPlace draws one of a ship's places on the free cells, and counts them.
func anyPlace(free mask, length int, rng *rand.Rand) (*ship, int) {
	first, second := free.starts(length)
	lyingAcross := first.len()
	places := lyingAcross + second.len()
	if places == 0 {
		return nil, 0
	}
	pick := rng.IntN(places)
	// Arithmetic and not a branch, which would be mispredicted half the time.
	direction := (1 + (pick-lyingAcross)>>63) & 1
	return &ships[length][direction][[...]mask{first, second}[direction].nth(pick-direction*lyingAcross)&255], places
}

// spread returns the total weight, and whether the particles are still worth at
// least half as many of equal weight.
func spread(particles []particle) (total float64, even bool) {
	squares := 0.0
	for i := range particles {
		w := particles[i].weight
		total, squares = total+w, squares+float64(w*w)
	}
	return total, 2*total*total >= squares*float64(len(particles))
}

// resample appends as many particles of equal weight, by systematic resampling.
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

// estimate returns errOverBudget if it finds no layout, as there may be one.
func estimate(pacer game.Pacer, p Position, n int, counts *Counts) error {
	particles, err := sample(pacer, p, n, p.stream())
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

// stream returns a generator that depends on the position alone, so that an
// estimate is the same whoever asks and whatever the cache holds.
func (p Position) stream() *rand.Rand {
	seed := uint64(p.Afloat)
	for i := range p.Free {
		seed = rand.NewPCG(seed^p.Free[i], p.Hits[i]).Uint64()
	}
	return rand.New(rand.NewPCG(seed, uint64(p.Size.Area())))
}
