package identifier

import (
	"fmt"

	"periscope/engine"
	"periscope/engine/internal/text"
)

func placeSecret(s *engine.State, p engine.Player) error {
	if err := s.CheckPlacing(p); err != nil {
		return err
	}
	if p != engine.Player1 {
		return engine.Errorf(engine.InvalidPlacement,
			"only Player 1 may keep a secret board: draw one, or ask for a random one")
	}
	s.Side(p).Secret = true
	s.EndPlacing()
	return nil
}

func answer(s *engine.State, m engine.Move) error {
	switch {
	case s.Phase == engine.Disclosure:
		return engine.Errorf(engine.WrongPhase, "no query is pending: Player 1 must now show their board or resign")
	case s.Phase != engine.Battle || !s.Side(engine.Player1).Secret:
		return engine.Errorf(engine.WrongPhase, "answers are given in phase battle, and only for a secret board")
	case m.Player != engine.Player1:
		return engine.Errorf(engine.NotYourTurn, "only Player 1, whose board is secret, answers queries")
	case !s.Asking:
		return engine.Errorf(engine.NotYourTurn, "no query is pending: it is Player %d's turn to ask one", s.Turn)
	}
	asker := s.Side(engine.Player2)
	asker.Seen = asker.Seen.With(s.Query, m.Hit)
	s.Asking, s.Query = false, engine.Cell{}
	advance(s, engine.Player1)
	return nil
}

func challenge(s *engine.State, p engine.Player) error {
	if s.Phase != engine.Battle || !s.Side(p.Other()).Secret {
		return engine.Errorf(engine.WrongPhase, "only a secret board's answers can be challenged, in phase battle")
	}
	finish(s, p, engine.Inconsistent)
	return nil
}

func (r Rules) disclose(s *engine.State, m engine.Move) error {
	owner, asker := s.Side(m.Player), s.Side(m.Player.Other())
	switch {
	case s.Phase != engine.Disclosure:
		return engine.Errorf(engine.WrongPhase,
			"a secret board is shown in phase disclosure, and this game is in phase %s", s.Phase)
	case !owner.Secret:
		return engine.Errorf(engine.NotYourTurn, "only Player 1 has a secret board to show")
	}
	owner.Ships, owner.Secret = m.Board, false
	if r.contradiction(m.Board, asker.Seen) != "" {
		finish(s, m.Player.Other(), engine.Inconsistent)
		return nil
	}
	if asker.Verdict == engine.Unjudged {
		judge(asker, m.Board)
	}
	advance(s, m.Player)
	return nil
}

// Contradiction says why a game ended as inconsistent, and is "" for any other.
func (r Rules) Contradiction(s engine.State) string {
	if s.End != engine.Inconsistent {
		return ""
	}
	owner := s.Side(engine.Player1)
	if owner.Secret {
		return "no legal board fits Player 1's answers"
	}
	return r.contradiction(owner.Ships, s.Side(engine.Player2).Seen)
}

// contradiction says why board cannot have given the answers, or returns "" if it can.
func (r Rules) contradiction(board engine.CellSet, answers engine.Seen) string {
	var wrong []string
	for c := range answers.Hits.Minus(board).All() {
		wrong = append(wrong, fmt.Sprintf("%v was answered hit but is empty", c))
	}
	for c := range answers.Misses.Intersect(board).All() {
		wrong = append(wrong, fmt.Sprintf("%v was answered miss but holds a ship", c))
	}
	if len(wrong) > 0 {
		return "the disclosed board contradicts the answers: " + text.List(wrong, "and")
	}
	if err := r.CheckBoard(board); err != nil {
		return "the disclosed board is illegal: " + err.Error()
	}
	return ""
}
