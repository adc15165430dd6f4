package llm

import (
	"periscope/ai"
	"periscope/engine"
	"periscope/internal/answer"
	"periscope/llm/internal/chat"
)

// A Reading is what a reply was read as.
type Reading struct {
	// Move is set even if it is an illegal shot.
	Move    engine.Move
	Chances []float64
	// Rejected is empty for a legal answer. Mistake says how an illegal one broke the rules.
	Rejected ai.Reason
	Mistake  ai.Mistake
}

// ReadReply reads a reply that was got elsewhere, exactly as a model's own is read. It
// looks for a move or, if there are any cells, for their chances.
func ReadReply(view engine.PublicView, cells []engine.Cell, text string) Reading {
	q := question{view: view, want: answer.Chances, cells: cells}
	if cells == nil {
		q.want = answer.WantedMove(view)
	}
	v := q.judge(chat.Reply{Content: text})
	return Reading{v.move, v.chances, v.rejected, v.mistake.Category()}
}
