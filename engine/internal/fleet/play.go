package fleet

import "periscope/engine"

// Rules are what Apply needs of a game.
type Rules interface {
	// List builds a fleet from a list of placements, and Split from a drawn board.
	List([]engine.Placement) (engine.Fleet, error)
	Split(engine.CellSet) (engine.Fleet, error)
}

// Shooting says what follows a hit.
type Shooting struct {
	// AnnounceSunk reveals a ship when its last cell is hit.
	AnnounceSunk bool
	// ShootAgain gives the shooter another shot.
	ShootAgain bool
	// Single gives every shot to Player 1.
	Single bool
}

// StartSingle returns the first state of a game in which Player 1 alone seeks the hidden fleet.
func (s Spec) StartSingle(hidden engine.Fleet) (engine.State, error) {
	state := engine.NewState(s.Size)
	fleet, err := s.List(hidden.Placements())
	if err != nil {
		return state, err
	}
	state.Phase = engine.Battle
	owner := state.Side(engine.Player2)
	owner.Ships, owner.Fleet = fleet.Cells(), fleet
	return state, nil
}

// ModeLines returns the text state's line for the mode. A duel has none.
func ModeLines(single bool) []string {
	if single {
		return []string{"mode: single"}
	}
	return nil
}

// Apply returns the state after m.
func Apply(r Rules, shooting Shooting, s engine.State, m engine.Move) (engine.State, error) {
	if err := m.Player.Check(); err != nil {
		return s, err
	}
	if shooting.Single && m.Player == engine.Player2 && s.Phase != engine.Finished {
		return s, engine.Errorf(engine.NotYourTurn, "in single mode only Player 1 moves")
	}
	var err error
	switch m.Kind {
	case engine.Place, engine.PlaceSecret:
		err = place(r, &s, m)
	case engine.Shoot:
		err = shooting.shoot(&s, m)
	case engine.Resign:
		err = shooting.resign(&s, m)
	default:
		err = engine.Errorf(engine.WrongPhase,
			"this game has no guesses, answers or secret boards: those are Identifier's")
	}
	return s, err
}

func place(r Rules, s *engine.State, m engine.Move) error {
	if err := s.CheckPlacing(m.Player); err != nil {
		return err
	}
	if m.Kind == engine.PlaceSecret {
		const detail = "only Identifier has secret boards: list or draw your fleet, or ask for a random one"
		fault := engine.Fault{Path: "secret", Code: "no_secret", Detail: detail}
		return engine.Faulty(engine.InvalidPlacement, []engine.Fault{fault})
	}
	fleet, err := fleetOf(r, m)
	if err != nil {
		return err
	}
	own := s.Side(m.Player)
	own.Ships, own.Fleet = fleet.Cells(), fleet
	s.EndPlacing()
	return nil
}

// fleetOf returns the fleet that m places. If Board and Fleet disagree, Board wins: a player
// that wraps another may change the Board of its move and leave the Fleet as it was.
func fleetOf(r Rules, m engine.Move) (engine.Fleet, error) {
	if m.Fleet.Len() > 0 && (m.Board.Empty() || m.Board == m.Fleet.Cells()) {
		return r.List(m.Fleet.Placements())
	}
	return r.Split(m.Board)
}

func (shooting Shooting) shoot(s *engine.State, m engine.Move) error {
	if err := s.CheckShot(m.Player, m.Cell); err != nil {
		return err
	}
	own, other := s.Side(m.Player), s.Side(m.Player.Other())
	hit := other.Ships.Has(m.Cell)
	own.Seen = own.Seen.With(m.Cell, hit)
	own.Shots++
	if hit && shooting.AnnounceSunk {
		if ship, _ := other.Fleet.At(m.Cell); ship.Cells().Minus(own.Seen.Hits).Empty() {
			own.Seen.Sunk = own.Seen.Sunk.With(ship)
		}
	}
	switch {
	case own.Seen.Hits == other.Ships:
		s.Status = engine.Status{Phase: engine.Finished, Winner: m.Player, End: engine.FleetDestroyed}
	case shooting.Single:
		// Nobody shoots back, so the turn stays.
	case !hit || !shooting.ShootAgain:
		s.Turn = m.Player.Other()
	}
	return nil
}

func (shooting Shooting) resign(s *engine.State, m engine.Move) error {
	if s.Phase == engine.Finished {
		return engine.Errorf(engine.WrongPhase, "the game is already finished")
	}
	own := s.Side(m.Player)
	own.TimedOut, own.Abandoned = m.TimedOut, m.Abandoned
	s.Status = engine.Status{Phase: engine.Finished, Winner: m.Player.Other(), End: own.Forfeit()}
	if shooting.Single {
		s.Winner = engine.Nobody
	}
	return nil
}
