package engine

// CheckPlacing refuses a placement by p outside p's placement phase.
func (s *State) CheckPlacing(p Player) error {
	switch {
	case s.Phase == PlacementP1 && p == Player2:
		return Errorf(WrongPhase, "Player 1 places first: wait for phase placementP2")
	case s.Phase == PlacementP1, s.Phase == PlacementP2 && p == Player2:
		return nil
	}
	return Errorf(WrongPhase, "you cannot place a fleet in phase %s", s.Phase)
}

// EndPlacing moves on to Player 2's placement, or from there to the battle.
func (s *State) EndPlacing() {
	if s.Phase == PlacementP1 {
		s.Phase, s.Turn = PlacementP2, Player2
	} else {
		s.Phase, s.Turn = Battle, Player1
	}
}

// CheckShot refuses a shot by p outside the battle, out of turn, off the board
// or at a used cell, in that order.
func (s *State) CheckShot(p Player, c Cell) error {
	if s.Phase != Battle {
		return Errorf(WrongPhase, "shots are taken in phase battle, and this game is in phase %s", s.Phase)
	}
	if s.Turn != p {
		return Errorf(NotYourTurn, "it is Player %d's turn: wait for their move", s.Turn)
	}
	return s.Side(p).Seen.CheckShot(c)
}
