package wire

import (
	"periscope/internal/record"
	"periscope/internal/session"
)

// An AttackOutcome is a shot's result, with a computer opponent's shots and words in reply.
type AttackOutcome struct {
	Result  *string `json:"result"`
	Sunk    *Ship   `json:"sunk,omitzero"`
	Reply   *Shot   `json:"reply"`
	Replies []Shot  `json:"replies,omitzero"`
	Talk    *string `json:"talk"`
	Game    *Game   `json:"game"`
}

func (o AttackOutcome) history() (session.Seat, int) { return o.Game.seat, 2 }

// NewAttackOutcome reads a shot and the reply to it from the record.
func NewAttackOutcome(o session.Outcome) AttackOutcome {
	g, opponent := o.Game, o.Player.Other()
	shot := newShot(g, g.Log[o.Version-1])
	outcome := AttackOutcome{Result: shot.Result, Sunk: shot.Sunk, Game: NewGame(o.Seat)}
	if g.AnnouncesSinkings() {
		outcome.Replies = []Shot{}
	}
	for _, e := range g.Log[o.Version:] {
		if e.Type != record.Shot {
			continue
		}
		if e.Player != opponent || !g.Computer(opponent) {
			break
		}
		if outcome.Reply == nil {
			outcome.Reply = new(newShot(g, e))
		}
		if outcome.Replies != nil {
			outcome.Replies = append(outcome.Replies, newShot(g, e))
		}
	}
	shotNumber := g.Count(record.Shot, o.Version)
	for e, text := range g.Messages() {
		if e.Player == opponent && e.AfterShot() == shotNumber && g.Computer(opponent) {
			outcome.Talk = new(text)
			break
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
