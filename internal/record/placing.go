package record

import "periscope/engine"

// HasPlaced reports whether p has hidden a board in a duel.
func (g *Game) HasPlaced(p engine.Player) bool {
	side := g.State.Side(p)
	return side.Secret || !side.Ships.Empty()
}

// CanAbort reports whether the game is between two people, and one has yet to place.
func (g *Game) CanAbort() bool {
	return g.TwoPeople() && (g.State.Phase == engine.PlacementP1 || g.State.Phase == engine.PlacementP2)
}

// placeInEitherOrder applies a placement in phase placementP1. The rules have Player 1 place first. So Player 2's
// board is checked and held, with no change of phase, and is placed as soon as Player 1's is.
func (g *Game) placeInEitherOrder(m engine.Move) (engine.State, error) {
	held := g.HasPlaced(engine.Player2)
	switch {
	case m.Player != engine.Player2:
		next, err := g.Rules.Apply(g.State, m)
		if err == nil && held {
			next.EndPlacing()
		}
		return next, err
	case held:
		return g.State, engine.Errorf(engine.WrongPhase, "you have placed already: wait for Player 1")
	}
	ahead := g.State
	ahead.EndPlacing()
	next, err := g.Rules.Apply(ahead, m)
	next.Status = g.State.Status
	return next, err
}
