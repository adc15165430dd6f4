package summary

import (
	"periscope/ai"
	"periscope/bench/internal/journal"
	"periscope/bench/internal/stats"
)

// Conduct counts a player's illegal, late and failed replies.
type Conduct struct {
	Moves         int      `json:"moves"`
	FirstTryLegal *float64 `json:"first_try_legal"`
	Retries       int      `json:"retries"`
	// IllegalReplies includes the three counts after it.
	IllegalReplies    int `json:"illegal_replies"`
	RepeatedReplies   int `json:"repeated_replies"`
	OffBoardReplies   int `json:"off_board_replies"`
	UnreadableReplies int `json:"unreadable_replies"`
	TruncatedReplies  int `json:"truncated_replies"`
	LateReplies       int `json:"late_replies"`
	Crashes           int `json:"crashes"`
	FallbackMoves     int `json:"fallback_moves"`
}

type conductTally struct {
	counts                   Conduct
	legalFirstTry, bestMoves int
}

func (t *conductTally) add(c journal.Conduct, best bool) {
	t.addTries(c)
	// A random fallback that lands on a best cell does not count for the model.
	t.bestMoves += count(best && !c.Fallback)
	t.counts.Retries += max(0, len(c.Rejected)-count(c.Fallback))
	t.counts.FallbackMoves += count(c.Fallback)
}

func (t *conductTally) addTries(c journal.Conduct) {
	p := &t.counts
	p.Moves++
	t.legalFirstTry += count(legalAtOnce(c))
	for _, reason := range c.Rejected {
		p.IllegalReplies += count(reason == ai.Illegal || reason == ai.Unreadable)
		p.UnreadableReplies += count(reason == ai.Unreadable)
		p.TruncatedReplies += count(reason == ai.Truncated)
		p.LateReplies += count(reason == ai.Timeout)
		p.Crashes += count(reason == ai.Crashed)
	}
	for _, mistake := range c.Mistakes {
		p.RepeatedReplies += count(mistake == ai.Repeated)
		p.OffBoardReplies += count(mistake == ai.OffBoard)
	}
}

func (t *conductTally) conduct() Conduct {
	c := t.counts
	c.FirstTryLegal = stats.Share(t.legalFirstTry, c.Moves)
	return c
}

func (t *conductTally) bestMoveShare() *float64 { return stats.Share(t.bestMoves, t.counts.Moves) }

func legalAtOnce(c journal.Conduct) bool { return len(c.Rejected) == 0 && !c.Fallback }

func count(b bool) int {
	if b {
		return 1
	}
	return 0
}
