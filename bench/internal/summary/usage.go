package summary

import (
	"slices"

	"gonum.org/v1/gonum/stat"

	"periscope/bench/internal/journal"
	"periscope/bench/internal/stats"
)

// The names that an endpoint reports for its model are kept up to this number and length.
const mostNames, longestName = 20, 200

// Usage is the tokens, cost and time of a player's calls, including those of unfinished games.
type Usage struct {
	Calls int `json:"calls"`
	// FailedCalls are the endpoint's failures, which are never scored.
	FailedCalls  int `json:"failed_calls"`
	InputTokens  int `json:"input_tokens"`
	OutputTokens int `json:"output_tokens"`
	// CachedTokens is a part of InputTokens, and ReasoningTokens of OutputTokens.
	CachedTokens    int `json:"cached_tokens"`
	ReasoningTokens int `json:"reasoning_tokens"`
	// EstimatedCalls are those whose tokens the endpoint did not report.
	EstimatedCalls int `json:"estimated_calls"`
	// Cost is nil if the model has no price, unless every call stated its cost.
	Cost    *float64 `json:"cost"`
	Latency *Latency `json:"latency_ms"`
	// Served counts the answered calls by the model that the endpoint named, and
	// Forms by how the request was sent.
	Served map[string]int `json:"served_models,omitempty"`
	Forms  map[string]int `json:"request_forms,omitempty"`
}

// Latency is the time that answered calls took.
type Latency struct {
	Mean   float64 `json:"mean"`
	Median float64 `json:"p50"`
	P95    float64 `json:"p95"`
}

// A UsageTally adds up one player's calls.
type UsageTally struct {
	price     *journal.Price
	usage     Usage
	cost      float64
	latencies []float64
	// callsWithCost counts the calls that state their own cost.
	callsWithCost int
}

// NewUsageTally starts a tally at a price, which may be nil.
func NewUsageTally(price *journal.Price) *UsageTally {
	return &UsageTally{price: price, usage: Usage{Served: map[string]int{}, Forms: map[string]int{}}}
}

// Add includes a call.
func (t *UsageTally) Add(c *journal.Call) {
	u := &t.usage
	u.Calls++
	u.InputTokens += c.InputTokens
	u.OutputTokens += c.OutputTokens
	u.CachedTokens += c.CachedTokens
	u.ReasoningTokens += c.ReasoningTokens
	u.EstimatedCalls += count(c.Estimated)
	t.cost += t.price.Of(c)
	if c.Cost != nil {
		t.cost += *c.Cost
		t.callsWithCost++
	}
	if !c.Answered() {
		u.FailedCalls += count(!c.Late)
		return
	}
	if c.LatencyMS > 0 { // A reply that was got elsewhere has none.
		t.latencies = append(t.latencies, c.LatencyMS)
	}
	countName(u.Served, c.Served)
	countName(u.Forms, c.Form)
}

func countName(counts map[string]int, name string) {
	name = Clip(name, longestName)
	if name != "" && (counts[name] > 0 || len(counts) < mostNames) {
		counts[name]++
	}
}

// Usage returns the figures so far.
func (t *UsageTally) Usage() *Usage {
	u := t.usage
	if t.price != nil || t.callsWithCost > 0 && t.callsWithCost == u.Calls {
		u.Cost = new(stats.Round(t.cost))
	}
	if sorted := slices.Sorted(slices.Values(t.latencies)); sorted != nil {
		quantile := func(q float64) float64 { return stat.Quantile(q, stat.Empirical, sorted, nil) }
		u.Latency = &Latency{stats.Round(stat.Mean(sorted, nil)), quantile(0.5), quantile(0.95)}
	}
	return &u
}
