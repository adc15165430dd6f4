package llm

import (
	"context"
	"errors"
	"math"
	"slices"
	"strconv"

	"periscope/ai"
	"periscope/engine"
	"periscope/llm/internal/prompt"
)

// A History is how many of its earlier turns a model is shown with each move.
type History int

// AllTurns keeps the whole game in the conversation.
const AllTurns History = math.MaxInt32

func (h History) String() string {
	if h == AllTurns {
		return "all"
	}
	return strconv.Itoa(int(h))
}

// UnmarshalText accepts a number, or "all".
func (h *History) UnmarshalText(text []byte) error {
	word := keyword(string(text))
	switch n, err := strconv.Atoi(word); {
	case word == "all":
		*h = AllTurns
	case err == nil && n >= 0:
		*h = History(min(n, int(AllTurns)))
	default:
		return errors.New("give the number of earlier turns to keep, such as 0 or 10, or all")
	}
	return nil
}

// earlierTurns returns the model's last turns as requests and answers. They are
// rebuilt by undoing shots, so a player keeps no state and any replica sends
// the same messages. A fallback is left out, as the model never gave it.
func (m Model) earlierTurns(ctx context.Context, turn ai.Turn, style prompt.Style) ([]ai.Message, error) {
	if turn.History == nil {
		return nil, nil
	}
	var messages []ai.Message
	view := turn.View
	for _, shot := range slices.Backward(turn.History.Shots) {
		if len(messages)/2 == int(m.History) {
			break
		}
		if shot.Player != view.You {
			view.Incoming = before(view.Incoming, shot.Cell)
			view.OpponentShots--
			continue
		}
		view.Seen = before(view.Seen, shot.Cell)
		view.Shots--
		if shot.Fallback {
			continue
		}
		request, err := m.moveRequest(ctx, ai.Turn{View: view, Setting: turn.Setting}, style, nil)
		if err != nil {
			return nil, err
		}
		messages = append(messages,
			ai.Message{Role: "assistant", Content: prompt.Shot(view.Rules, shot.Cell)},
			ai.Message{Role: "user", Content: request})
	}
	slices.Reverse(messages)
	return messages, nil
}

// before returns what had been seen before the shot at c.
func before(seen engine.Seen, c engine.Cell) engine.Seen {
	shot := engine.CellSet{}.With(c)
	seen.Hits = seen.Hits.Minus(shot)
	seen.Misses = seen.Misses.Minus(shot)
	seen.Sunk = seen.Sunk.Within(seen.Hits)
	return seen
}
