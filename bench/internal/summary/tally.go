package summary

import (
	"slices"

	"gonum.org/v1/gonum/stat"

	"periscope/ai"
	"periscope/bench/internal/journal"
	"periscope/bench/internal/stats"
	"periscope/llm"
)

// A Tally adds up one player's games. Games must be added
// in order, because rounding depends on it.
type Tally struct {
	player  Player
	ranking Measure
	area    int

	own, paired              samples
	pairs                    int
	winsFirst, winsSecond    int
	draws                    int
	bestMoves, legalFirstTry int

	fleets fleetTally
	charts chartTally

	price     llm.Price
	latencies []float64
}

// NewTally starts a player's tally. The model is nil for a built-in player.
func NewTally(player journal.Player, model *llm.Model, ranking Measure) *Tally {
	t := &Tally{player: Player{Player: player}, ranking: ranking}
	if model != nil {
		t.player.Usage, t.price = &Usage{}, model.Price
	}
	return t
}

// AddGame includes a game, with the solver's on the same board if there is one.
func (t *Tally) AddGame(r, solver *Result) {
	t.player.Games++
	t.area = max(t.area, r.area())
	t.own.add(r, origin)
	t.fleets.add(r)
	t.charts.add(r)
	for _, m := range r.Moves {
		t.addMove(m.Conduct, m.Best)
	}
	if guess := r.Guess; guess != nil {
		t.addMove(guess.Conduct, guess.Correct && !guess.Early)
		t.player.GaveUp += count(guess.Rows == nil)
		t.player.WrongGuesses += count(guess.Rows != nil && !guess.Correct)
		t.player.EarlyGuesses += count(guess.Early)
	}
	if solver != nil {
		first, second, draw := r.race()
		t.pairs++
		t.paired.add(r, solver)
		t.winsFirst += count(first)
		t.winsSecond += count(second)
		t.draws += count(draw)
	}
}

func (t *Tally) addMove(c journal.Conduct, best bool) {
	p := &t.player
	p.Moves++
	// A fallback that lands on a best cell is no credit to the model.
	t.bestMoves += count(best && !c.Fallback)
	t.legalFirstTry += count(legalAtOnce(c))
	p.Retries += max(0, len(c.Rejected)-count(c.Fallback))
	p.FallbackMoves += count(c.Fallback)
	for _, reason := range c.Rejected {
		p.IllegalReplies += count(reason == ai.Illegal || reason == ai.Unreadable)
		p.UnreadableReplies += count(reason == ai.Unreadable)
		p.TruncatedReplies += count(reason == ai.Truncated)
	}
}

func legalAtOnce(c journal.Conduct) bool { return len(c.Rejected) == 0 && !c.Fallback }

// AddCall includes one of a model's calls.
func (t *Tally) AddCall(c *journal.Call) {
	u := t.player.Usage
	u.Calls++
	u.InputTokens += c.InputTokens
	u.OutputTokens += c.OutputTokens
	if !c.Answered() {
		u.FailedCalls++
		return
	}
	t.latencies = append(t.latencies, c.LatencyMS)
}

// Player returns the figures so far.
func (t *Tally) Player() Player {
	p, area := t.player, float64(t.area)
	p.Measures = t.own.measures(stats.Range{High: area})
	p.BestMoveShare = stats.Share(t.bestMoves, p.Moves)
	p.FirstTryLegal = stats.Share(t.legalFirstTry, p.Moves)
	p.Placement = t.fleets.placement(stats.Range{High: area})
	p.Charts = t.charts.charts(p.Games, &t.fleets)
	if t.pairs > 0 {
		p.VsSolver = t.comparison()
	}
	if p.Usage != nil {
		p.Usage = t.usage()
	}
	return p
}

func (t *Tally) comparison() *Comparison {
	c := &Comparison{
		Games: t.pairs, Measures: t.paired.measures(stats.Range{Low: -float64(t.area), High: float64(t.area)}),
		BeyondNoise: map[Measure]bool{}, Draws: t.draws,
		WinsFirst: stats.Wilson(t.winsFirst, t.pairs), WinsSecond: stats.Wilson(t.winsSecond, t.pairs),
	}
	// Equal differences have no spread to judge by. A sign test needs six.
	const signTest = 6
	for _, measure := range []Measure{Shots, AdjustedShots, Score, Regret} {
		if gap := c.of(measure); gap != nil {
			c.BeyondNoise[measure] = (gap.CI95[0] > 0 || gap.CI95[1] < 0) && (gap.SD > 0 || t.pairs >= signTest)
		}
	}
	return c
}

func (t *Tally) usage() *Usage {
	u := *t.player.Usage
	if t.price != (llm.Price{}) {
		u.Cost = new(stats.Round(t.price.Cost(u.InputTokens, u.OutputTokens)))
	}
	if sorted := slices.Sorted(slices.Values(t.latencies)); sorted != nil {
		quantile := func(q float64) float64 { return stat.Quantile(q, stat.Empirical, sorted, nil) }
		u.Latency = &Latency{stats.Round(stat.Mean(sorted, nil)), quantile(0.5), quantile(0.95)}
	}
	return &u
}

func count(b bool) int {
	if b {
		return 1
	}
	return 0
}
