package summary

import (
	"fmt"
	"strings"

	"periscope/ai"
	"periscope/ai/game"
	"periscope/bench/internal/journal"
	"periscope/bench/internal/position"
)

// Title is the game's name in a sentence.
func (s *Summary) Title() string {
	if definition, err := ai.Games().Find(s.Game); err == nil {
		return definition.Title
	}
	return s.Game
}

// headline is given the players that have a figure, best first. The solver is the yardstick and baselines
// are for comparison, so it is about the best model or bot, or failing that the best other player.
func (s *Summary) headline(ranked []Player) string {
	sentences := []string{s.whatWasTested()}
	var entered, baselines []Player
	for _, p := range ranked {
		switch {
		case p.Description == "":
			entered = append(entered, p)
		case p.Name != game.Solver || s.Mode == journal.Games || len(ranked) == 1:
			baselines = append(baselines, p)
		}
	}
	among := "Baselines aside, "
	if entered == nil {
		entered, baselines = baselines, nil
		among = "The solver aside, "
	}
	if len(entered) == 0 {
		return sentences[0] + " Nobody has a score yet."
	}
	best := entered[0]
	if len(entered) == len(ranked) {
		among = ""
	}
	score := s.scoreInWords(best) + s.shortfall(best)
	if len(entered) == 1 {
		sentences = append(sentences, fmt.Sprintf("%s has %s.", best.Name, score))
	} else {
		sentences = append(sentences,
			fmt.Sprintf("%s%s did best, with %s.", among, best.Name, score),
			s.comparison(best, entered[1], "The next is"))
	}
	if baselines != nil {
		lead := "The best baseline is"
		if baselines[0].Name != game.Solver && s.Mode == journal.Positions {
			lead = "The best baseline but the solver is"
		}
		sentences = append(sentences, s.comparison(best, baselines[0], lead))
	}
	return strings.Join(sentences, " ")
}

func (s *Summary) whatWasTested() string {
	length := game.Count(float64(s.Games+s.Positions), true).In("en")
	unit := s.Mode
	if length == "1" {
		unit = strings.TrimSuffix(unit, "s")
	}
	asked := fmt.Sprintf("%s %s %s", length, s.Title(), unit)
	switch {
	case s.RankedBy == Error:
		return "This run tests inference: each player states the chance of a ship on four cells, in " + asked + "."
	case s.RankedBy == Skill && s.Guesses():
		return "This run tests inference: each player picks the most informative cell, or names the only " +
			"board that fits, in " + asked + "."
	case s.RankedBy == Skill:
		return "This run tests inference: each player picks the cell likeliest to hold a ship, in " + asked + "."
	}
	return fmt.Sprintf("This run tests play: each player finishes %s in as few %s as it can.", asked, s.unit())
}

func (s *Summary) format(figure float64) string {
	switch s.RankedBy {
	case Error:
		return fmt.Sprintf("%.3f", figure)
	case Skill:
		return rounded("%.0f", figure)
	}
	return fmt.Sprintf("%.1f", figure)
}

func (s *Summary) scoreInWords(p Player) string {
	e := p.estimate(s.RankedBy)
	bounds := fmt.Sprintf("(95%% interval %s to %s)", s.format(e.CI95[0]), s.format(e.CI95[1]))
	switch s.RankedBy {
	case Error:
		return fmt.Sprintf("a mean error of %s %s and %.0f%% solved", s.format(e.Mean), bounds, 100*p.Solved.Mean)
	case Skill:
		text := fmt.Sprintf("a skill of %s out of 100 %s", s.format(e.Mean), bounds)
		if g := p.group(position.Declare); g != nil {
			text += fmt.Sprintf(" and %.0f of %d boards named", g.Mean/100*float64(g.Positions), g.Positions)
		}
		return text
	}
	return fmt.Sprintf("%s %s a game %s", s.format(e.Mean), s.unit(), bounds)
}

// shortfall qualifies the figure of a player that has not finished, since it may have skipped the hard part.
func (s *Summary) shortfall(p Player) string {
	if length := s.Games + s.Positions; p.Finished() < length {
		return fmt.Sprintf(", on only %d of the %d %s", p.Finished(), length, s.Mode)
	}
	return ""
}

func (s *Summary) comparison(best, other Player, lead string) string {
	score := s.format(other.estimate(s.RankedBy).Mean) + s.shortfall(other)
	text := fmt.Sprintf("%s %s, at %s: ", lead, other.Name, score)
	switch pair, _ := findPair(s.Pairs, best.Name, other.Name); {
	case pair.Decided:
		return text + s.verdict(pair) + ", by more than chance would explain."
	case pair.MoreNeeded != nil:
		return text + fmt.Sprintf("the gap may be chance, and about %d more %s would decide.", *pair.MoreNeeded, s.Mode)
	}
	return text + "this run cannot tell the two apart."
}
