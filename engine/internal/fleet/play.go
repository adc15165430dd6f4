package fleet

import "periscope/engine"

// Rules are what Apply needs of a game.
type Rules interface {
	engine.Rules
	// List reads a listed placement, and Split a drawn one.
	List([]engine.Placement) (engine.Fleet, error)
	Split(engine.CellSet) (engine.Fleet, error)
}

// Apply returns the state after m. Turns alternate, and no sinking is announced.
func Apply(r Rules, s engine.State, m engine.Move) (engine.State, error) {
	if err := m.Player.Check(); err != nil {
		return s, err
	}
	var err error
	switch m.Kind {
	case engine.Place, engine.PlaceSecret:
		err = place(r, &s, m)
	case engine.Shoot:
		err = shoot(r, &s, m)
	case engine.Resign:
		err = resign(&s, m.Player)
	default:
		err = engine.Errorf(engine.WrongPhase, "this game has no guesses, answers or secret boards: those are Identifier's")
	}
	return s, err
}

func place(r Rules, s *engine.State, m engine.Move) error {
	if err := s.CheckPlacing(m.Player); err != nil {
		return err
	}
	if m.Kind == engine.PlaceSecret {
		return engine.Faulty(engine.InvalidPlacement, []engine.Fault{{Path: "secret", Detail: "only Identifier has secret boards: list or draw your fleet, or ask for a random one"}})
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

// fleetOf goes by m's Board where that differs from its Fleet, as a player may
// have changed another's Board and know nothing of fleets.
func fleetOf(r Rules, m engine.Move) (engine.Fleet, error) {
	if m.Fleet.Len() > 0 && (m.Board.Empty() || m.Board == m.Fleet.Cells()) {
		return r.List(m.Fleet.Placements())
	}
	return r.Split(m.Board)
}

func shoot(r Rules, s *engine.State, m engine.Move) error {
	if err := s.CheckShot(m.Player, m.Cell); err != nil {
		return err
	}
	own := s.Side(m.Player)
	own.Seen = own.Seen.With(m.Cell, s.Side(m.Player.Other()).Ships.Has(m.Cell))
	own.Shots++
	s.Turn = m.Player.Other()
	if own.Seen.Hits.Len() == r.ShipCells() {
		s.Status = engine.Status{Phase: engine.Finished, Winner: m.Player, End: engine.FleetDestroyed}
	}
	return nil
}

func resign(s *engine.State, p engine.Player) error {
	if s.Phase == engine.Finished {
		return engine.Errorf(engine.WrongPhase, "the game is already finished")
	}
	s.Status = engine.Status{Phase: engine.Finished, Winner: p.Other(), End: engine.Resignation}
	return nil
}
