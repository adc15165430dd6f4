package llm

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"periscope/ai"
	"periscope/engine"
	"periscope/internal/answer"
	"periscope/llm/internal/chat"
	"periscope/llm/internal/prompt"
	"periscope/llm/internal/reply"
)

const (
	// capRaise multiplies the token cap after a first reply is cut off.
	capRaise = 4
	// maxQuoted limits how much of its reply a model is shown in a retry, which
	// must still fit a 4,096-token context.
	maxQuoted = 600
)

// A question asks for one placement or move, or for the chances of some cells.
type question struct {
	view     engine.PublicView
	style    prompt.Style
	client   string
	meter    ai.Meter
	placing  bool
	messages []ai.Message
	schema   json.RawMessage
	// tools names the tools whose calls are answers, or is nil for any.
	tools []string
	want  answer.Kind
	cells []engine.Cell
}

// A Memory is an ai.Meter that has saved the replies of an interrupted turn.
// The player resumes after them, so no reply is paid for twice and an outage
// gives the model no extra tries.
type Memory interface {
	// Recall returns the turn's next saved reply, if one is left.
	Recall() (ai.Call, bool)
}

// A verdict is the outcome of one reply: a move or chances, or why it was rejected.
type verdict struct {
	move     engine.Move
	chances  []float64
	rejected ai.Reason
	mistake  answer.Mistake
	// said is the reply without its thinking.
	said string
}

func (p *player) decide(ctx context.Context, q question) (ai.Decision, error) {
	v, err := p.answer(ctx, q)
	if err != nil {
		return ai.Decision{}, err
	}
	v.move.Player = q.view.You
	return ai.Decision{Move: v.move}, nil
}

func (p *player) answer(ctx context.Context, q question) (v verdict, err error) {
	request := &chat.Request{
		Messages:  q.messages,
		MaxTokens: p.model.MaxTokens,
		Schema:    q.schema,
		Tools:     q.tools,
		Meter:     q.meter,
	}
	err = p.withSlot(ctx, p.moves, q.client, request, func(ctx context.Context) (err error) {
		v, err = p.ask(ctx, q, request)
		return err
	})
	return v, err
}

// ask repeats a question until the answer is legal or the tries run out. Each
// prompt follows from the view and the reply before it, and from nothing else.
func (p *player) ask(ctx context.Context, q question, request *chat.Request) (verdict, error) {
	var (
		last chat.Reply
		v    verdict
	)
	request.Judge = func(r chat.Reply, call *ai.Call) {
		p.noteThinking(r, call)
		last = r
		v = q.judge(r)
		call.Move = v.move
		call.Rejected = v.rejected
		call.Mistake = v.mistake.Category()
	}
	for try := 1; ; {
		if saved, ok := q.recall(); ok {
			request.Judge(saved, new(ai.Call))
		} else if time.Until(request.Deadline) < last.Took {
			return verdict{}, context.DeadlineExceeded // Another call would be paid for, and probably wasted.
		} else if err := p.client.Complete(ctx, request); err != nil {
			return verdict{}, err
		}
		switch {
		case v.rejected == "":
			return v, nil
		case v.rejected == ai.Truncated && request.MaxTokens == p.model.MaxTokens && !atLimit(last, request):
			request.MaxTokens *= capRaise
		case v.rejected == ai.Truncated:
			return verdict{}, truncated(last, request)
		case try == p.model.Tries || q.want == answer.Chances:
			advice := fmt.Sprintf("the model gave no legal answer (tries: %d): ", try) +
				"allow more tries, or use a larger model"
			return verdict{}, &ai.Failure{Reason: v.rejected, Advice: cmp.Or(last.Withheld, advice)}
		default:
			request.Messages = retry(q.messages, v.said, prompt.Retry(q.style, q.view, q.placing, try, v.mistake))
			try++
		}
	}
}

// atLimit reports whether the endpoint allowed a reply fewer tokens than were asked for.
func atLimit(r chat.Reply, request *chat.Request) bool {
	return r.Cap != 0 && r.Cap < request.MaxTokens
}

func truncated(r chat.Reply, request *chat.Request) error {
	var advice string
	switch {
	case r.Cap == 0:
		advice = "the model ran out of room without answering: give it a longer context, or"
	case atLimit(r, request):
		advice = fmt.Sprintf("the model used %d tokens, the endpoint's limit, without answering:", r.Cap)
	default:
		advice = fmt.Sprintf("the model used %d tokens without answering: raise max_tokens, or", r.Cap)
	}
	return &ai.Failure{Reason: ai.Truncated, Advice: advice + " lower reasoning_effort"}
}

// recall rebuilds the next saved reply. One that was rejected as unreadable is
// rejected again even if its text parses, because it may have been withheld.
func (q question) recall() (chat.Reply, bool) {
	memory, ok := q.meter.(Memory)
	if !ok {
		return chat.Reply{}, false
	}
	call, ok := memory.Recall()
	r := chat.Reply{Content: call.Reply, Reasoning: call.Reasoning, CutOff: call.Rejected == ai.Truncated}
	if _, err := q.read(r); err == nil && (r.CutOff || call.Rejected == ai.Unreadable) {
		r.Withheld = "the model's saved reply was unreadable"
	}
	return r, ok
}

// retry returns the messages for another try. They hold only the latest mistake,
// so prompts never grow.
func retry(first []ai.Message, said, correction string) []ai.Message {
	messages := slices.Clone(first)
	if said == "" {
		// Endpoints refuse an empty message, and some refuse two user messages in a row.
		messages[len(messages)-1].Content += "\n\n" + correction
		return messages
	}
	return append(messages,
		ai.Message{Role: "assistant", Content: clip(said, maxQuoted)},
		ai.Message{Role: "user", Content: correction})
}

func clip(text string, limit int) string {
	if len(text) <= limit {
		return text
	}
	return strings.ToValidUTF8(text[:limit], "") + "…"
}

func (q question) judge(r chat.Reply) verdict {
	v := verdict{said: reply.Final(r.Content)}
	if extra := len(v.said) - maxQuoted + len("…"); q.style.ReasonFirst && extra > 0 {
		v.said = "…" + strings.ToValidUTF8(v.said[extra:], "") // The answer is at the end.
	}
	given, err := q.read(r)
	switch {
	case err != nil && r.CutOff:
		v.rejected = ai.Truncated
	case errors.Is(err, reply.ErrUndecided):
		v.rejected, v.mistake.Kind = ai.Unreadable, answer.Undecided
	case err != nil:
		v.rejected, v.mistake.Kind = ai.Unreadable, answer.NoAnswer
	case q.want == answer.Chances:
		v.chances, v.mistake = given.Chances, answer.CheckChances(given, q.cells)
	default:
		v.move, v.mistake = answer.Check(q.view, given)
	}
	if v.mistake.Category() != "" {
		v.rejected = ai.Illegal
	}
	return v
}

func (q question) read(r chat.Reply) (answer.Answer, error) {
	switch {
	case r.Withheld != "":
		return answer.Answer{}, reply.ErrNoAnswer
	case r.CutOff:
		return reply.ReadWhole(r.Content, q.want)
	case strings.TrimSpace(r.Content) == "":
		return reply.ReadWhole(r.Reasoning, q.want)
	case q.want == answer.Chances:
		return reply.ReadChances(r.Content, q.cells)
	}
	return reply.Read(r.Content, q.want, q.view.Seen.Open())
}
