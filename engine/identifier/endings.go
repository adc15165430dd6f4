package identifier

import "periscope/engine"

// advance sets the result of a duel once it is decided, and passes the turn to
// next unless next has stopped.
func advance(s *engine.State, next engine.Player) {
	first, second := s.Side(engine.Player1), s.Side(engine.Player2)
	if second.Stopped {
		s.Asking, s.Query = false, engine.Cell{}
	}
	if s.End == "" {
		winner, end := outcome(s)
		switch {
		case !first.Secret || winner == engine.Player2:
			s.Winner, s.End = winner, end
		case second.Stopped || winner == engine.Player1 && !s.Asking:
			// Player 1 cannot win or draw until the secret board has been checked against the answers.
			s.Phase, s.Turn = engine.Disclosure, engine.Player1
			return
		}
	}
	switch {
	case first.Stopped && second.Stopped, resigned(second):
		finish(s, engine.Player1, engine.Resignation)
	case s.Asking:
		s.Phase, s.Turn = engine.Battle, engine.Player1
	case s.Side(next).Stopped:
		s.Phase, s.Turn = engine.Battle, next.Other()
	default:
		s.Phase, s.Turn = engine.Battle, next
	}
}

// outcome returns the result that follows from the guesses so far, or "" if it is still open.
func outcome(s *engine.State) (engine.Player, engine.EndReason) {
	for _, p := range [...]engine.Player{engine.Player1, engine.Player2} {
		own, other := s.Side(p), s.Side(p.Other())
		switch {
		case own.Verdict == engine.Wrong:
			return p.Other(), engine.WrongGuess
		case own.Verdict == engine.Right && other.Shots > own.Shots:
			return p, engine.Identified
		case own.Verdict == engine.Right && other.Verdict == engine.Right && other.Shots == own.Shots:
			return engine.Nobody, engine.Draw
		}
	}
	return engine.Nobody, ""
}

func resigned(side *engine.Side) bool { return side.Stopped && side.Verdict == engine.NoGuess }

// finish ends the game. If the result was decided earlier, it ignores winner and end.
func finish(s *engine.State, winner engine.Player, end engine.EndReason) {
	loser := engine.Player1
	if winner == engine.Player1 {
		loser = engine.Player2
	}
	switch {
	case s.End != "":
		winner, end = s.Winner, s.End
	case end == engine.Resignation:
		end = s.Side(loser).Forfeit()
	}
	s.Status = engine.Status{Phase: engine.Finished, Winner: winner, End: end}
}
