package wire

import (
	"slices"

	"periscope/api/internal/record"
	"periscope/api/internal/session"
)

// An AttackOutcome is a shot's result, and what a computer made of it.
type AttackOutcome struct {
	Result *string `json:"result"`
	Reply  *Shot   `json:"reply"`
	Talk   *string `json:"talk"`
	Game   *Game   `json:"game"`
}

func (o AttackOutcome) history() (session.Seat, int) { return o.Game.seat, 2 }

// NewAttackOutcome reads what came of a shot from the record.
func NewAttackOutcome(o session.Outcome) AttackOutcome {
	g, rival := o.Game, o.Player.Other()
	outcome := AttackOutcome{Result: newShot(g, g.Log[o.Version-1]).Result, Game: NewGame(o.Seat)}
	if !g.Computer(rival) {
		return outcome
	}
	number := g.Count(record.Shot, o.Version)
	later := g.Log[o.Version:]
	if next := slices.IndexFunc(later, func(e record.Entry) bool { return e.Type == record.Shot }); next >= 0 && later[next].Player == rival {
		outcome.Reply = new(newShot(g, later[next]))
	}
	for e, text := range g.Messages() {
		if e.Player == rival && e.AfterShot() == number {
			outcome.Talk = new(text)
		}
	}
	return outcome
}

// A GuessOutcome is the verdict on a guess.
type GuessOutcome struct {
	Verdict
	Game *Game `json:"game"`
}

func (o GuessOutcome) history() (session.Seat, int) { return o.Game.seat, 2 }

// NewGuessOutcome judges the seat's guess.
func NewGuessOutcome(o session.Outcome) GuessOutcome {
	return GuessOutcome{newVerdict(o.Game, o.Player), NewGame(o.Seat)}
}

// An Explanation is Player 2's reason for a shot.
type Explanation struct {
	Text   string `json:"text"`
	Source string `json:"source"`
}
