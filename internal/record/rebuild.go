package record

import (
	"periscope/ai/game"
	"periscope/engine"
)

// Events returns the events that make g, without tokens, refs or idempotency keys.
// They are rebuilt from the log and the state, so that a game need not keep them.
func (g *Game) Events() []Event {
	events := make([]Event, len(g.Log))
	seen := map[Type]int{}
	for i, entry := range g.Log {
		events[i] = g.event(entry, seen[entry.Type])
		events[i].At = g.TimeOf(i + 1)
		seen[entry.Type]++
	}
	return events
}

// event rebuilds the event for an entry, which is the n-th of its type, counted from 0.
func (g *Game) event(entry Entry, n int) Event {
	e := Event{Type: entry.Type, Move: g.moveOf(entry), Fallback: entry.Fallback()}
	switch entry.Type {
	case Ready:
		e.Deal = g.deal()
		if !g.Duel() {
			e.Salt = g.Salts[1]
		}
	case Joined:
		e.Text, e.Assistant = g.guest.Name, g.guest.Assistant
	case Placed:
		e.Salt = g.Salts[entry.Player-engine.Player1]
	case Talk:
		e.Text, e.AfterShot = g.Texts[n].Value(), entry.AfterShot()
	case Explained:
		e.Text, e.AfterShot = g.Explanations[n].Text, entry.AfterShot()
	case LocaleSet:
		e.Text = string(g.Locales[n])
	case Rematched:
		if n == g.Count(Rematched, g.Version())-1 {
			e.Text = g.RematchID
		}
	case Extended:
		e.Extension = g.extensions[n]
	case Finished:
		e.Text = g.Failure
	}
	return e
}

func (g *Game) moveOf(entry Entry) engine.Move {
	m := engine.Move{Kind: entry.kind(), Player: entry.Player}
	switch m.Kind {
	case engine.Place, engine.Disclose:
		m.Board, m.Fleet = g.State.Side(m.Player).Ships, g.State.Side(m.Player).Fleet
	case engine.Shoot:
		m.Cell, m.Hit, m.Basis = entry.Cell(), entry.Result == Hit, entry.Basis()
	case engine.Answer:
		m.Hit = entry.Result == Hit
	case engine.Guess:
		m.Board, m.Proved = g.State.Side(m.Player).Guess, entry.packed&flagBit != 0
	case engine.Resign:
		m.TimedOut, m.Abandoned = entry.timedOut(), entry.abandoned()
	}
	return m
}

func (g *Game) deal() *game.Deal {
	dealer, dealt := g.Variant.(game.Dealer)
	if !dealt {
		return nil
	}
	deal := &game.Deal{Goal: g.Goal}
	if dealer.Shapes() == nil {
		deal.Shapes = g.Dealt.(game.Dealer).Shapes()
	}
	if !g.Duel() {
		deal.Hidden = g.State.Side(engine.Player2).Ships
		deal.Fleet = g.State.Side(engine.Player2).Fleet
		deal.Clues = g.SeenAt(engine.Player1, 0).Misses
	}
	return deal
}
