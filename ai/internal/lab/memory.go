package main

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"

	"periscope/ai"
	"periscope/ai/game"
	"periscope/engine"
)

type memoryCommand struct {
	Game       string `default:"submarine" help:"A game with listed ships."`
	Games      int    `default:"2000" help:"Games for each figure."`
	Remembered int    `default:"5" help:"Fleets that master remembers."`
	Layout     string `help:"The fleet to reuse, drawn, instead of a random one."`
}

// Run measures master on a fresh fleet with and without memory, on a remembered fleet
// that is rotated or reflected, and on a remembered fleet with one ship moved.
func (c memoryCommand) Run(rng *rand.Rand) error {
	if c.Remembered < 1 {
		return errors.New("--remembered must be at least 1")
	}
	v, err := ai.Games().New(c.Game, nil)
	if err != nil {
		return err
	}
	definition, _ := ai.Games().Find(c.Game)
	master, ok := definition.Strategy("master").(game.Rememberer)
	if !ok {
		return fmt.Errorf("master remembers no fleets in %s", definition.Title)
	}
	m := &match{Variant: v, Sinker: v.(game.Sinker), rng: rng}
	var without, cost, reused, moved sample
	for range c.Games {
		fleets := make([]engine.Fleet, c.Remembered)
		for i := range fleets {
			fleets[i] = m.randomFleet()
		}
		if c.Layout != "" {
			fleets[0] = m.drawnFleet(c.Layout)
		}
		if m.err != nil {
			return m.err
		}
		remembering, fresh := master.Remember(v, game.Opponent{Fleets: fleets}), m.randomFleet()
		shots, luck := m.play(definition.Strategy("master"), fresh)
		without.add(shots + luck)
		shotsWith, luckWith := m.play(remembering, fresh)
		cost.add(shotsWith + luckWith - (shots + luck))
		shots, _ = m.play(remembering, m.turned(fleets[0]))
		reused.add(shots - float64(v.Rules().ShipCells()))
		shots, _ = m.play(remembering, m.withOneMoved(fleets[0]))
		moved.add(shots)
	}
	fmt.Printf("fresh fleet, no memory: %v shots\nfresh fleet, %d remembered: %v more\n", without, c.Remembered, cost)
	fmt.Printf("reused fleet: %v misses\nreused with one ship moved: %v shots\n", reused, moved)
	return m.err
}

// A match lets one player shoot at fleets. It records the first error, and then stops playing.
type match struct {
	game.Variant
	game.Sinker
	// keepLuck skips the analysis of each shot, so play reports no luck.
	keepLuck bool
	rng      *rand.Rand
	err      error
}

func (m *match) check(err error) {
	if m.err == nil {
		m.err = err
	}
}

func (m *match) randomFleet() engine.Fleet {
	move, err := m.RandomPlacement(game.Unpaced(context.Background()), m.rng)
	if err == nil && move.Fleet.Len() == 0 {
		move.Fleet, err = m.Split(move.Board)
	}
	m.check(err)
	return move.Fleet
}

func (m *match) drawnFleet(layout string) engine.Fleet {
	drawing, err := engine.ParseDrawing(strings.Fields(layout)...)
	m.check(err)
	fleet, err := m.Split(drawing.Ships)
	m.check(err)
	return fleet
}

// turned gives a fleet on a square board up to three quarter turns and a flip.
func (m *match) turned(fleet engine.Fleet) (image engine.Fleet) {
	size := m.Rules().Size()
	turns, flip := m.rng.IntN(4), m.rng.IntN(2) == 0
	for s := range fleet.All() {
		for range turns {
			s = (engine.FlipY | engine.Transpose).Ship(s, size)
		}
		if flip {
			s = engine.FlipX.Ship(s, size)
		}
		image = image.With(s)
	}
	return image
}

func (m *match) withOneMoved(fleet engine.Fleet) engine.Fleet {
	for size := m.Rules().Size(); ; {
		ships := fleet.Placements()
		ships[m.rng.IntN(len(ships))].Corner = game.AnyOf(size.Cells(), m.rng)
		if moved, err := m.List(ships); err == nil && moved != fleet {
			return moved
		}
	}
}

// play returns the shots that a player needs, and the shots that luck saved it.
func (m *match) play(player game.Strategy, fleet engine.Fleet) (shots, luck float64) {
	pacer, rules := game.Unpaced(context.Background()), m.Rules()
	s := engine.NewState(rules.Size())
	s.Phase = engine.Battle
	s.Sides[1].Ships, s.Sides[1].Fleet = fleet.Cells(), fleet
	for s.Phase == engine.Battle && m.err == nil {
		s.Turn = engine.Player1
		view := s.View(rules, engine.Player1).PublicView
		move, err := player.Move(pacer, view, m.rng)
		m.check(err)
		move.Player = engine.Player1
		s, err = rules.Apply(s, move)
		m.check(err)
		shots++
		if m.err == nil && !m.keepLuck {
			before, err := m.Analyze(pacer, view.Seen, game.Quick)
			m.check(err)
			saved, err := m.Luck(pacer, before, move.Cell, s.Sides[0].Seen)
			m.check(err)
			luck += saved
		}
	}
	return shots, luck
}
