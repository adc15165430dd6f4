package summary

import (
	"periscope/bench/internal/finding"
	"periscope/bench/internal/journal"
	"periscope/bench/internal/stats"
)

// A Tally adds up one player's games. Games must be added in order, because
// rounding depends on it.
type Tally struct {
	figures GameFigures
	run     journal.Run
	// possible is the range of lengths that a game on these boards could have.
	possible stats.Range
	conduct  conductTally

	own, paired           samples
	pairs                 int
	winsFirst, winsSecond int
	draws                 int

	unfinished       conductTally
	unfinishedGames  int
	unfinishedRegret float64

	fleets    fleetTally
	charts    chartTally
	habits    finding.Habits
	knowledge finding.Knowledge
	losses    finding.Losses
}

// NewTally starts a player's tally, given its LuckFit.Weight.
func NewTally(run journal.Run, luckWeight float64) *Tally {
	t := &Tally{run: run}
	if Ranking(run) == AdjustedShots {
		t.figures.LuckWeight = &luckWeight
	}
	return t
}

// AddGame includes a game, with the solver's on the same board if there is one.
func (t *Tally) AddGame(r, solver *Result) {
	p, possible := &t.figures, r.possibleShots()
	p.Games++
	if p.Games == 1 {
		t.possible = possible
	}
	t.possible = stats.Range{Low: min(t.possible.Low, possible.Low), High: max(t.possible.High, possible.High)}
	t.own.add(r, origin)
	t.fleets.add(r)
	t.charts.add(r)
	t.examine(&r.Game)
	t.losses.Add(&r.Game)
	for _, m := range r.Moves {
		t.conduct.add(m.Conduct, m.Best)
	}
	if guess := r.Guess; guess != nil {
		t.conduct.add(guess.Conduct, guess.Correct && !guess.Early)
		p.GaveUp += count(guess.Rows == nil)
		p.WrongGuesses += count(guess.Rows != nil && !guess.Correct)
		p.EarlyGuesses += count(guess.Early)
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

// AddUnfinished includes the moves of a game that has not ended.
func (t *Tally) AddUnfinished(g *journal.Game) {
	t.unfinishedGames++
	t.examine(g)
	for _, m := range g.Moves {
		t.unfinished.add(m.Conduct, m.Best)
		t.unfinishedRegret += m.Regret
	}
}

func (t *Tally) examine(g *journal.Game) {
	t.knowledge.Add(g)
	if g.Number <= FirstGames && !t.run.Guesses() {
		t.habits.Add(finding.OfGame(g)...)
	}
}

// Player returns the figures so far. The solver's tally may be nil.
func (t *Tally) Player(who Identity, solver *Tally) Player {
	f := t.figures
	f.Measures = t.own.measures(t.possible, stats.Range{High: t.mostRegret()}, stats.Range{High: t.possible.High})
	f.LostByReason = t.losses.ByReason()
	f.BestMoveShare = t.conduct.bestMoveShare()
	f.Placement = t.fleets.placement(t.possible)
	f.Charts = t.charts.charts(f.Games, &t.fleets)
	if t.pairs > 0 {
		f.VsSolver = t.comparison()
	}
	if t.unfinishedGames > 0 {
		moves := t.unfinished.conduct()
		regret := mean(t.unfinishedRegret, moves.Moves)
		f.Unfinished = &Unfinished{t.unfinishedGames, moves, t.unfinished.bestMoveShare(), regret}
	}
	var honest *finding.Knowledge
	if t.run.Boards == journal.Listed && solver != nil {
		honest = &solver.knowledge
	}
	findings := append(t.habits.Findings(), t.knowledge.Findings(honest)...)
	findings = append(findings, t.losses.Findings()...)
	return Player{Identity: who, GameFigures: &f, Conduct: t.conduct.conduct(), Findings: findings}
}

// mostRegret is an upper bound on a game's regret. Any shot, even one that hits,
// can have a regret of nearly 1.
func (t *Tally) mostRegret() float64 {
	if t.run.Guesses() {
		// A guess can forgo as many bits as all the queries before it.
		return 2 * t.possible.High
	}
	return t.possible.High
}

// Spread is the most by which two games' lengths can differ.
func (t *Tally) Spread() float64 { return t.possible.High - t.possible.Low }

func (t *Tally) comparison() *Comparison {
	gap := stats.Range{Low: -t.Spread(), High: t.Spread()}
	c := &Comparison{
		// The solver has no regret, so no player can have less.
		Measures: t.paired.measures(gap, stats.Range{High: t.mostRegret()}, gap),
		Games:    t.pairs, BeyondNoise: map[Measure]bool{}, Draws: t.draws,
		WinsFirst: stats.Wilson(t.winsFirst, t.pairs), WinsSecond: stats.Wilson(t.winsSecond, t.pairs),
	}
	// Identical differences have no variance, so use a sign test, which needs six at the 5% level.
	const signTest = 6
	for _, measure := range []Measure{Shots, AdjustedShots, Score, Regret, ShotsLost} {
		if gap := c.of(measure); gap != nil {
			c.BeyondNoise[measure] = (gap.CI95[0] > 0 || gap.CI95[1] < 0) && (gap.SD > 0 || t.pairs >= signTest)
		}
	}
	return c
}
