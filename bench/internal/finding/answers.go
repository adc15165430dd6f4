package finding

import (
	"math"

	"periscope/ai/game"
	"periscope/bench/internal/journal"
	"periscope/bench/internal/position"
	"periscope/engine"
)

// OfPosition describes the answer c to a position. It returns nothing for a position in
// which the board should be guessed, because no cell is better than another there.
func OfPosition(p *position.Position, c engine.Cell) []Answer {
	if p.Saved.Kind == position.Declare {
		return nil
	}
	view := p.View()
	a := Answer{
		Cell: c, Size: view.Seen.Size, Open: view.Seen.Open(),
		Gain: p.Skills(), Stake: 100, Worst: p.Worst(), Own: new(view.OwnBoard()),
	}
	if _, sinks := p.Duel.Variant.(game.Sinker); sinks {
		a.findLeads(view.Seen)
	}
	return []Answer{a}
}

// OfGame describes the first try at each move of a Submarine or Battleship game, from
// the heat maps saved with it.
func OfGame(g *journal.Game) (answers []Answer) {
	seen := engine.Seen{Size: engine.Size{Width: len(g.Rows[0]), Height: len(g.Rows)}}
	for _, m := range g.Moves {
		if m.FirstTry != nil {
			answers = append(answers, ofHeat(seen, m.Heat, m.FirstTry.Cell()))
		} else if len(m.Rejected) == 0 {
			answers = append(answers, ofHeat(seen, m.Heat, m.Cell()))
		}
		seen = seen.With(m.Cell(), m.Hit)
		// Treat a sunk ship's cells as misses, since there is nothing left to follow up.
		for _, c := range m.Sunk {
			seen = seen.With(c.Cell(), false)
		}
		seen.Hits = seen.Hits.Minus(seen.Misses)
	}
	return answers
}

func ofHeat(seen engine.Seen, heat []byte, c engine.Cell) Answer {
	a := Answer{Cell: c, Size: seen.Size, Open: seen.Open(), Worst: math.Inf(1)}
	a.Gain = make([]float64, seen.Size.Area())
	mean := 0.0
	for _, b := range heat {
		mean += float64(b%journal.BestMark) / float64(len(heat))
	}
	for cell := range a.Open.All() {
		gain := float64(heat[0]%journal.BestMark) - mean
		heat = heat[1:]
		a.Gain[a.Size.Index(cell)] = gain
		a.Stake, a.Worst = max(a.Stake, gain), min(a.Worst, gain)
	}
	for cell := range seen.Known().All() {
		a.Gain[a.Size.Index(cell)] = a.Worst
	}
	a.findLeads(seen)
	return a
}

func (a *Answer) findLeads(seen engine.Seen) {
	beside := position.BesideHits(seen)
	for c := range beside.All() {
		if a.gain(c) == a.Stake {
			a.Leads = beside
		}
	}
}
