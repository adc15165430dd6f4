package summary

import (
	"fmt"
	"math"
	"strings"

	"periscope/bench/internal/journal"
	"periscope/bench/internal/stats"
)

// mostNeeded is the largest number of games or positions that a run may have.
const mostNeeded = 1_000_000

// A Pair compares two players on the boards or positions that both have finished. Its estimate
// is of A's measure less B's. The intervals of all pairs are widened to hold simultaneously at 95%.
type Pair struct {
	A       string  `json:"a"`
	B       string  `json:"b"`
	Measure Measure `json:"measure"`
	Shared  int     `json:"shared"`
	stats.Estimate
	Decided bool `json:"decided"`
	// MoreNeeded is how many more boards or positions would decide a tie with 80% power,
	// if the true gap is the observed one. It is nil if no allowed run would be long enough.
	MoreNeeded *int `json:"more_needed,omitempty"`
}

// A PairTally gathers the differences between every two players.
type PairTally struct {
	names []string
	// gaps[a][b] holds a's figures less b's, for a < b.
	gaps [][]stats.Sample
}

// NewPairTally starts a tally of the players with these names.
func NewPairTally(names []string) *PairTally {
	t := &PairTally{names: names}
	for range names {
		t.gaps = append(t.gaps, make([]stats.Sample, len(names)))
	}
	return t
}

// Add includes each player's figure on one board or position, or nil.
func (t *PairTally) Add(figures []*float64) {
	for a := range t.names {
		for b := a + 1; b < len(t.names); b++ {
			if figures[a] != nil && figures[b] != nil {
				t.gaps[a][b].Add(*figures[a] - *figures[b])
			}
		}
	}
}

// Pairs returns every pair that shares a board or position, given the most by
// which two figures can differ.
func (t *PairTally) Pairs(measure Measure, spread float64) []Pair {
	pairs := []Pair{}
	// Bonferroni's correction, which unlike Holm's gives intervals too.
	alpha := stats.Alpha / float64(len(t.names)*(len(t.names)-1)/2)
	for a, row := range t.gaps {
		for b, gaps := range row {
			if gaps.Len() == 0 {
				continue
			}
			e, decided := gaps.Difference(alpha, stats.Range{Low: -spread, High: spread})
			pair := Pair{A: t.names[a], B: t.names[b], Measure: measure, Shared: gaps.Len()}
			pair.Estimate, pair.Decided = *e, decided
			// Even identical differences need enough boards for a sign test.
			needed := max(stats.Needed(e.Mean, e.SD, alpha), math.Ceil(1-math.Log2(alpha)))
			if !decided && needed <= mostNeeded {
				pair.MoreNeeded = new(max(int(needed)-pair.Shared, pair.Shared/4, 1))
			}
			pairs = append(pairs, pair)
		}
	}
	return pairs
}

// winner names the better player of a pair that is decided.
func (p Pair) winner() string {
	switch {
	case !p.Decided:
		return ""
	case p.Measure.compare(p.Mean, 0) < 0:
		return p.A
	}
	return p.B
}

func (s *Summary) pairs() Table {
	t := Table{
		Title:   "Player against player (paired on the same " + s.sharedUnit() + ")",
		Headers: []string{"a", "b", strings.ReplaceAll(string(s.RankedBy), "_", " ") + ", a less b", "verdict"},
		Note: "The intervals of all pairs hold together 95% of the time. " +
			"What a tie needs supposes that the true gap is the one seen.",
		Prose: true,
	}
	verb := "%+.2f"
	if s.RankedBy == Error {
		verb = "%+.3f"
	}
	ranked := s.Ranked()
	for i, a := range ranked {
		for _, b := range ranked[i+1:] {
			if p, found := findPair(s.Pairs, a.Name, b.Name); found {
				t.Rows = append(t.Rows, []string{p.A, p.B, interval(verb, &p.Estimate), s.verdict(p)})
			}
		}
	}
	return t
}

// findPair returns the pair of two players, with a first.
func findPair(pairs []Pair, a, b string) (Pair, bool) {
	for _, p := range pairs {
		if p.A == b && p.B == a {
			p.A, p.B = a, b
			p.Mean = stats.Round(-p.Mean)
			p.CI95 = [2]float64{stats.Round(-p.CI95[1]), stats.Round(-p.CI95[0])}
		}
		if p.A == a && p.B == b {
			return p, true
		}
	}
	return Pair{}, false
}

func (s *Summary) verdict(p Pair) string {
	switch {
	case p.Decided && s.Find(p.winner()).tier() == mostlyFailed:
		return p.winner() + " is ahead, but mostly gave no legal move"
	case p.Decided:
		return p.winner() + " " + s.virtue()
	case p.MoreNeeded == nil:
		return "a tie"
	}
	return fmt.Sprintf("a tie; about %d more %s would decide", *p.MoreNeeded, s.Mode)
}

// virtue says what the winner of a pair does. Only whole games show who plays better.
func (s *Summary) virtue() string {
	switch {
	case s.RankedBy == Error:
		return "states closer chances"
	case s.RankedBy == Skill && s.Guesses():
		return "picks more informative moves"
	case s.RankedBy == Skill:
		return "picks likelier cells"
	}
	return "needs fewer " + s.unit()
}

func (s *Summary) sharedUnit() string {
	if s.Mode == journal.Positions {
		return "positions"
	}
	return "boards"
}
