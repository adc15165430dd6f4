package identifier

import (
	"periscope/engine"
	"periscope/engine/internal/text"
)

// Apply returns the state after m. A refused move returns s as it was.
func (r Rules) Apply(s engine.State, m engine.Move) (engine.State, error) {
	if s.Phase == engine.Finished {
		return s, engine.Errorf(engine.WrongPhase, "the game is already finished")
	}
	if err := m.Player.Check(); err != nil {
		return s, err
	}
	if r.Mode != Duel && m.Player != engine.Player1 {
		return s, engine.Errorf(engine.NotYourTurn, "only Player 1 moves in mode %s", r.Mode)
	}
	var err error
	switch m.Kind {
	case engine.Place:
		err = r.place(&s, m)
	case engine.PlaceSecret:
		err = placeSecret(&s, m.Player)
	case engine.Shoot:
		err = r.query(&s, m)
	case engine.Answer:
		err = answer(&s, m)
	case engine.Guess:
		err = r.guess(&s, m)
	case engine.Challenge:
		err = challenge(&s, m.Player)
	case engine.Disclose:
		err = r.disclose(&s, m)
	case engine.Resign:
		err = r.resign(&s, m)
	default:
		err = engine.Errorf(engine.WrongPhase, "Identifier has no move of kind %d", m.Kind)
	}
	return s, err
}

func (r Rules) place(s *engine.State, m engine.Move) error {
	if err := s.CheckPlacing(m.Player); err != nil {
		return err
	}
	if err := r.CheckBoard(m.Board); err != nil {
		return err
	}
	s.Side(m.Player).Ships = m.Board
	s.EndPlacing()
	return nil
}

func (r Rules) query(s *engine.State, m engine.Move) error {
	own, other := s.Side(m.Player), s.Side(m.Player.Other())
	switch {
	case r.Mode == Puzzle:
		return engine.Errorf(engine.WrongPhase,
			"a puzzle has no queries: work the board out from the clues, and guess")
	case s.Phase == engine.Battle && own.Stopped:
		return engine.Errorf(engine.AlreadyGuessed, "you have guessed, so you make no more queries")
	case s.Asking && own.Secret:
		return engine.Errorf(engine.NotYourTurn, "answer the query at %v first", s.Query)
	}
	if err := s.CheckShot(m.Player, m.Cell); err != nil {
		return err
	}
	own.Shots++
	if other.Secret {
		s.Asking, s.Query = true, m.Cell
	} else {
		own.Seen = own.Seen.With(m.Cell, other.Ships.Has(m.Cell))
	}
	if r.Mode == Duel {
		advance(s, m.Player.Other())
	}
	return nil
}

func (r Rules) guess(s *engine.State, m engine.Move) error {
	own, other := s.Side(m.Player), s.Side(m.Player.Other())
	switch {
	case s.Phase != engine.Battle:
		return engine.Errorf(engine.WrongPhase,
			"guesses are made in phase battle, and this game is in phase %s", s.Phase)
	case own.Stopped:
		return engine.Errorf(engine.AlreadyGuessed, "you have made your one guess")
	case !m.Board.Minus(r.Size().Cells()).Empty():
		return engine.Errorf(engine.InvalidGuess, "the guess has ship cells outside the %v board", r.Size())
	case m.Board.Len() != r.ShipCells():
		return engine.Errorf(engine.InvalidGuess, "the guess has %s, and %s needs exactly %d",
			text.Count(m.Board.Len(), "ship cell"), r.Config(), r.ShipCells())
	}
	own.Guess, own.Verdict = m.Board, engine.Unjudged
	own.Stopped = true
	if other.Secret && m.Proved && r.contradiction(m.Board, own.Seen) == "" {
		other.Ships, other.Secret = m.Board, false
	}
	if !other.Secret {
		judge(own, other.Ships)
	}
	switch {
	case r.Mode == Duel:
		advance(s, m.Player.Other())
	case own.Verdict == engine.Right:
		finish(s, engine.Player1, engine.Identified)
	default:
		finish(s, engine.Nobody, engine.WrongGuess)
	}
	return nil
}

func judge(guesser *engine.Side, ships engine.CellSet) {
	guesser.Verdict = engine.Wrong
	if guesser.Guess == ships {
		guesser.Verdict = engine.Right
	}
}

func (r Rules) resign(s *engine.State, m engine.Move) error {
	p := m.Player
	own, other := s.Side(p), s.Side(p.Other())
	decided := s.End != ""
	switch {
	case s.Phase == engine.Disclosure && !own.Secret:
		return engine.Errorf(engine.NotYourTurn, "the game waits for Player 1 to show their board or resign")
	case decided && own.Stopped && !own.Secret:
		return engine.Errorf(engine.AlreadyGuessed,
			"you have guessed and the result stands: Player %d plays on until they guess or resign", p.Other())
	}
	own.Stopped = true
	own.TimedOut, own.Abandoned = m.TimedOut, m.Abandoned
	switch {
	case r.Mode != Duel:
		finish(s, engine.Nobody, engine.Resignation)
	case s.Phase == engine.Battle && other.Secret:
		advance(s, p.Other())
	default:
		finish(s, p.Other(), engine.Resignation)
	}
	return nil
}
