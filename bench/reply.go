package bench

import (
	"periscope/ai"
	"periscope/bench/internal/duel"
	"periscope/bench/internal/journal"
	"periscope/bench/internal/position"
	"periscope/engine"
	"periscope/llm"
)

// leastLegalReward sets the worst legal move apart from an illegal one.
const leastLegalReward = 0.05

// A Score is what one reply to a position earns.
type Score struct {
	// Reward is 1 for the best answer, above 0 for every legal one, and 0 for any other.
	// It is 1 less the error or, for a shot, linear in the skill.
	Reward float64 `json:"reward"`
	// Skill is set in the task "shot", and Error and Solved in the task "chances".
	Skill  *float64 `json:"skill,omitempty"`
	Error  *float64 `json:"error,omitempty"`
	Solved *bool    `json:"solved,omitempty"`
	// Rejected is empty for a legal answer. Mistake says how an illegal one broke the rules.
	Rejected ai.Reason  `json:"rejected,omitempty"`
	Mistake  ai.Mistake `json:"mistake,omitempty"`
}

// Score reads a reply as Run does, and scores it by the position's own figures. It counts
// no layouts, and needs Messages only in format 1. An error means that the position is malformed.
func (p *Position) Score(reply string) (Score, error) {
	opened, err := p.upgraded().open()
	if err != nil {
		return Score{}, err
	}
	answer := gradeReply(opened, journal.Key{}, reply)
	score := Score{Rejected: answer.Rejected, Mistake: answer.Mistake}
	if p.Task == journal.Chances {
		score.Reward = journal.WorstError - answer.Error
		score.Error = &answer.Error
		score.Solved = new(opened.Solves(answer.Chances))
		return score, nil
	}
	score.Skill = &answer.Skill
	switch {
	case answer.Skill == 100 && answer.Rejected == "":
		score.Reward = 1
	case answer.Rejected == "":
		share := (answer.Skill - opened.Worst()) / (100 - opened.Worst())
		score.Reward = leastLegalReward + (1-leastLegalReward)*share
	}
	return score, nil
}

func gradeReply(p *position.Position, key journal.Key, reply string) *journal.Answer {
	reading := llm.ReadReply(p.View().PublicView, p.Cells(), reply)
	var conduct journal.Conduct
	if reading.Rejected != "" {
		conduct.Rejected = []ai.Reason{reading.Rejected}
		conduct.Mistakes = []ai.Mistake{reading.Mistake}
		if reading.Move.Kind == engine.Shoot {
			conduct.FirstTry = new(journal.CellOf(reading.Move.Cell))
		}
	}
	return p.Grade(key, duel.Reply{Move: reading.Move, Chances: reading.Chances}, conduct)
}
