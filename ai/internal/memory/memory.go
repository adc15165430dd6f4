// Package memory lets a Submarine or Battleship player use what it knows of its opponent: the habits that people
// have, and the fleets that this opponent showed in earlier games, so that a layout which is hard for the player
// works only once. Start at [Memory], which wraps another strategy.
//
// The prior is a mixture of a fresh fleet and three ways to reuse an old one (belief.go). A fresh fleet is uniform
// for a computer, and follows package habits for a person. Reusing a whole fleet is weighed by the exact count,
// so one miss refutes it. The other two ways are weighed as if ships were independent.
//
// While old fleets account for 4% or more of the cells still to find, the player shoots by the mixed chances, and
// the shot's basis is memory. Once it is 99.9% sure that the whole fleet is an old one, it says so. Otherwise it
// shoots by the chances for a fresh fleet. The basis is then habit if habits made the shot more than twice as
// likely to be chosen, so that without them the player would probably have shot elsewhere.
package memory

import (
	"math/rand/v2"

	"periscope/ai/game"
	"periscope/ai/internal/habits"
	"periscope/engine"
)

const (
	// minShare is the belief.share below which memory is ignored.
	minShare = 0.04
	// caughtAt is the belief.same at which the player says that it recognises the fleet.
	caughtAt = 0.999
)

// A Memory is a strategy that also knows earlier fleets.
type Memory struct {
	game.Strategy
	Variant game.Variant
	// Fleets has the opponent's earlier fleets. Each is legal in the game being played.
	Fleets []engine.Fleet
	// Sinks says that the game announces a ship when it is sunk.
	Sinks bool
	// Habits is nil unless the opponent is a person.
	Habits *habits.Expectation
	// Policy is the strategy's way to shoot.
	Policy Policy
	// Choose returns the best shots, given chances that memory has adjusted. If it is
	// nil, the likeliest cells are chosen.
	Choose func(game.Pacer, engine.Rules, game.Analysis) (engine.CellSet, error)
}

// Against returns the strategy to play against an opponent. It is m.Strategy if nothing is known of the opponent.
func (m Memory) Against(opponent game.Opponent, rules habits.Rules) game.Strategy {
	m.Fleets, m.Sinks = opponent.Fleets, rules.Sinks
	if opponent.Person {
		m.Habits = habits.Expect(rules, opponent.Fleets)
	} else if len(m.Fleets) == 0 {
		return m.Strategy
	}
	return m
}

func (m Memory) beliefAt(pacer game.Pacer, view engine.PublicView) (belief, error) {
	var a game.Analysis
	opening, err := m.Variant.Analyze(pacer, engine.Seen{Size: view.Seen.Size}, game.Quick)
	if err == nil {
		a, err = m.Variant.Analyze(pacer, view.Seen, game.Quick)
	}
	// Without a count there is nothing to weigh a habit or a remembered fleet against.
	if engine.CodeOf(err) == engine.TooComplex {
		return belief{}, nil
	}
	if err != nil || a.Layouts == 0 || opening.Layouts == 0 || view.Seen.Hits.Len() == view.Rules.ShipCells() {
		return belief{}, err
	}
	evidence := a.Layouts / opening.Layouts
	if m.Habits == nil {
		return m.believe(a, evidence), nil
	}
	fresh, err := m.Habits.Weigh(pacer, a)
	if err != nil {
		return belief{}, err
	}
	var b belief
	if len(m.Fleets) > 0 {
		a.Chance = fresh.Chance
		b = m.believe(a, evidence*fresh.Likelihood)
	}
	b.fresh = &fresh
	return b, nil
}

// Move shoots from memory while remembered fleets account for enough of the ship cells. Otherwise it allows for
// a person's habits.
func (m Memory) Move(pacer game.Pacer, view engine.PublicView, rng *rand.Rand) (engine.Move, error) {
	b, err := m.beliefAt(pacer, view)
	switch {
	case err != nil:
		return engine.Move{}, err
	case b.share >= minShare:
		return m.moveFromMemory(pacer, view, b, rng)
	case b.fresh != nil:
		return m.moveByHabits(pacer, view, b.fresh, rng)
	}
	return m.Strategy.Move(pacer, view, rng)
}

func (m Memory) moveFromMemory(
	pacer game.Pacer, view engine.PublicView, b belief, rng *rand.Rand,
) (_ engine.Move, err error) {
	if m.Choose != nil {
		if b.Best, err = m.Choose(pacer, view.Rules, b.Analysis); err != nil {
			return engine.Move{}, err
		}
	}
	return engine.Move{Kind: engine.Shoot, Cell: game.AnyOf(b.Best, rng), Basis: engine.FromMemory}, nil
}

var (
	talkOfReuse = []game.Phrase{
		game.Say("I have seen this fleet before: you used it in an earlier game!", "この配置には見覚えがあります。前の対戦でも使いましたね！"),
		game.Say("I remember where the rest of this fleet lies.", "残りの艦の場所も覚えていますよ。"),
		game.Say("An old fleet is easy to find. Try a new one next time.", "前と同じ配置はすぐ見つかります。次は新しい配置でどうぞ。"),
		game.Say("I know this fleet, whichever way it is turned.", "向きを変えても、この配置はわかりますよ。"),
	}
	talkAfterReuse = game.Say("That was a fleet from an earlier game, and I remembered it.", "前の対戦と同じ配置でしたね。覚えていました。")
	reasonOfReuse  = game.Say(
		"Your fleet fitted one that you used in an earlier game, so I fired where that one had a ship.",
		"前の対戦で使われた配置と一致していたので、その配置で艦があったマスを撃ちました。")
	reasonOfPlaces = game.Say(
		"I gave weight to where your ships lay in our earlier games. The figures that follow leave that out.",
		"前の対戦で艦があった場所を重く見ました。以下の数値はそれを考慮していません。")
)

// Talk says that it recognises the fleet once it is nearly sure. Otherwise it talks as usual.
func (m Memory) Talk(pacer game.Pacer, view engine.PublicView, c engine.Cell, hit bool) (game.Phrase, error) {
	if view.Phase == engine.Finished {
		if view.Seen.Hits.Len() == view.Rules.ShipCells() && m.mayKnow(view.Seen) {
			return talkAfterReuse, nil
		}
	} else if m.mayKnow(view.Seen) {
		b, err := m.beliefAt(pacer, view)
		if err != nil || b.same >= caughtAt {
			return talkOfReuse[view.OpponentShots%len(talkOfReuse)], err
		}
	}
	return m.Strategy.Talk(pacer, view, c, hit)
}

// mayKnow reports whether there are hits, and a remembered fleet fits them.
func (m Memory) mayKnow(seen engine.Seen) bool {
	for _, fleet := range m.Fleets {
		for _, image := range imagesOf(fleet, seen.Size, true) {
			if m.fits(image, seen) {
				return !seen.Hits.Empty()
			}
		}
	}
	return false
}

// Explain adds how memory or a habit affected the shot.
func (m Memory) Explain(pacer game.Pacer, view engine.PublicView, c engine.Cell) (game.Phrase, error) {
	usual, err := m.Strategy.Explain(pacer, view, c)
	if err != nil {
		return usual, err
	}
	switch b, err := m.beliefAt(pacer, view); {
	case b.same >= caughtAt:
		return reasonOfReuse, nil
	case b.share >= minShare:
		return game.Paragraph(reasonOfPlaces, usual), nil
	case b.fresh != nil:
		return m.explainByHabits(pacer, view, b.fresh, c, usual)
	default:
		return usual, err
	}
}
