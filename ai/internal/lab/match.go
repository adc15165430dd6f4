package main

import (
	"math/rand/v2"
	"strings"

	"periscope/ai/game"
	"periscope/engine"
)

// A seeker chooses a shot.
type seeker func(engine.PublicView) (engine.Cell, error)

func seekerOf(player game.Strategy, rng *rand.Rand) seeker {
	return func(view engine.PublicView) (engine.Cell, error) {
		move, err := player.Move(unpaced, view, rng)
		return move.Cell, err
	}
}

// seek sinks a uniform fleet. It returns the shots, and what had been seen before each and after the last.
func seek(v game.Variant, choose seeker, rng *rand.Rand) (shots []engine.Cell, seen []engine.Seen, err error) {
	hidden, err := v.RandomPlacement(unpaced, rng)
	if err != nil {
		return nil, nil, err
	}
	return sink(v.Rules(), hidden.Board, hidden.Fleet, choose)
}

// sink is like seek, for a given fleet that covers ships.
func sink(
	rules engine.Rules, ships engine.CellSet, fleet engine.Fleet, choose seeker,
) (shots []engine.Cell, seen []engine.Seen, err error) {
	s := engine.NewState(rules.Size())
	s.Phase = engine.Battle
	s.Sides[1].Ships, s.Sides[1].Fleet = ships, fleet
	for s.Phase == engine.Battle {
		s.Turn = engine.Player1
		view := s.View(rules, engine.Player1).PublicView
		cell, err := choose(view)
		if err != nil {
			return nil, nil, err
		}
		shots = append(shots, cell)
		seen = append(seen, view.Seen)
		if s, err = rules.Apply(s, engine.Move{Kind: engine.Shoot, Player: engine.Player1, Cell: cell}); err != nil {
			return nil, nil, err
		}
	}
	return shots, append(seen, s.Sides[0].Seen), nil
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
	move, err := m.RandomPlacement(unpaced, m.rng)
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
	if m.err != nil {
		return 0, 0
	}
	cells, seen, err := sink(m.Rules(), fleet.Cells(), fleet, seekerOf(player, m.rng))
	m.check(err)
	for i, c := range cells {
		if m.err != nil || m.keepLuck {
			break
		}
		before, err := m.Analyze(unpaced, seen[i], game.Quick)
		m.check(err)
		saved, err := m.Luck(unpaced, before, c, seen[i+1])
		m.check(err)
		luck += saved
	}
	return float64(len(cells)), luck
}
