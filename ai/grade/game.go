package grade

import (
	"periscope/ai/game"
	"periscope/engine"
)

// A Move is one shot or query of a game.
type Move struct {
	Player engine.Player
	Cell   engine.Cell
	// Before and After are what the player had seen.
	Before, After engine.Seen
	// Fallback reports that the cell was chosen for a player that failed to move.
	Fallback bool
	// Foreseen reports that the player chose the cell from remembered fleets or people's habits.
	// The posterior includes neither.
	Foreseen bool
}

// A Review grades a game.
type Review struct {
	// Par is the mean number of shots that best known play needs. It is 0 for a game that is won by a guess.
	Par float64
	// Shots has an entry for each move, which is nil if the move has no posterior to be graded by: no board
	// fitted the answers, or the search gave up.
	Shots   []*Shot
	Players [2]Total
}

// OfGame grades the moves of a game, which need not have been played to its end.
//
// In a game that is won by sinking, each player's figures add up exactly:
//
//	par + cost − luck − foresight = shots + needed
func OfGame(pacer game.Pacer, v game.Variant, moves []Move) (review Review, err error) {
	if _, sinks := v.(game.Sinker); sinks {
		review, err = gradeSinking(pacer, v, moves)
	} else {
		review.Shots, err = gradeQueries(pacer, v, moves)
	}
	for i, shot := range review.Shots {
		if shot != nil {
			review.Players[moves[i].Player-engine.Player1].add(shot, moves[i].Fallback)
		}
	}
	return review, err
}

func hasNoPosterior(err error) bool {
	code := engine.CodeOf(err)
	return code == engine.InconsistentBoard || code == engine.TooComplex
}

func gradeQueries(pacer game.Pacer, v game.Variant, moves []Move) ([]*Shot, error) {
	shots := make([]*Shot, len(moves))
	for i, m := range moves {
		before, err := v.Analyze(pacer, m.Before, game.Quick)
		if hasNoPosterior(err) {
			continue
		}
		if err != nil {
			return nil, err
		}
		shot, err := OfShot(pacer, v, before, m.Cell, m.After)
		if err != nil {
			return nil, err
		}
		shot.atRisk = before.Stake()
		shots[i] = &shot
	}
	return shots, pacer.Err()
}

func gradeSinking(pacer game.Pacer, v game.Variant, moves []Move) (Review, error) {
	opening, err := standingAt(pacer, v, engine.Seen{Size: v.Rules().Size()})
	if err != nil {
		return Review{}, err
	}
	review := Review{Par: opening.Needed, Shots: make([]*Shot, len(moves))}
	// A player's standing is nil while it has no posterior.
	now := [2]*standing{opening, opening}
	var ledgers [2]ledger
	for i, m := range moves {
		own, other := m.Player-engine.Player1, engine.Player2-m.Player
		before := now[own]
		if now[own], err = standingAt(pacer, v, m.After); err != nil && !hasNoPosterior(err) {
			return Review{}, err
		}
		if before == nil {
			ledgers[own].skip(now[own])
			continue
		}
		shot := ofSinkingChoice(before.Analysis, before.Outlook, m.Cell)
		shot.Hit = m.After.Hits.Has(m.Cell)
		shot.atRisk = before.meanCost()
		if v.Duel() && now[own] != nil && now[other] != nil {
			shot.WinChance = new(winChance(now[own], now[other], shot.Hit))
		}
		review.Shots[i] = &shot
		ledgers[own].add(&shot, m.Foreseen, before, now[own])
	}
	for i := range ledgers {
		review.Players[i].Needed = ledgers[i].settle(review.Par)
	}
	return review, nil
}

// A standing is one player's position in a game that is won by sinking.
type standing struct {
	game.Analysis
	game.Outlook
	// unhit is the number of ship cells still to be hit, and water the most misses that sound play could make.
	unhit, water int
	// doubt sums the open cells' variances. It is about the number of ship cells whose place is unknown.
	doubt float64
}

func standingAt(pacer game.Pacer, v game.Variant, seen engine.Seen) (*standing, error) {
	if err := pacer.Checkpoint(); err != nil {
		return nil, err
	}
	analysis, err := v.Analyze(pacer, seen, game.Quick)
	if err != nil {
		return nil, err
	}
	sinker := v.(game.Sinker)
	outlook, err := sinker.Outlook(pacer, seen)
	if err != nil {
		return nil, err
	}
	s := &standing{Analysis: analysis, Outlook: outlook, unhit: -seen.Hits.Len()}
	for _, piece := range sinker.Pieces() {
		s.unhit += piece.Area()
	}
	possible := 0
	for c := range seen.Open().All() {
		if chance := analysis.ChanceAt(c); chance > 0 {
			possible++
			s.doubt += chance * (1 - chance)
		}
	}
	s.water = max(0, possible-s.unhit)
	s.Needed = min(max(s.Needed, float64(s.unhit)), float64(s.unhit+s.water))
	return s, nil
}

// meanCost is the mean cost of a shot chosen at random.
func (s *standing) meanCost() (mean float64) {
	open := s.Seen.Open()
	for c := range open.All() {
		mean += s.Cost(c) / float64(open.Len())
	}
	return mean
}
