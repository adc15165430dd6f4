package llm

import (
	"context"

	"periscope/ai"
	"periscope/llm/internal/chat"
	"periscope/llm/internal/prompt"
	"periscope/llm/internal/reply"
)

// A speechKind is talk about a shot, an answer to a message or an explanation.
type speechKind struct {
	request    func(ai.Scene) string
	characters int
	// tokens stops a small model from rambling. One that thinks gets its full cap.
	tokens   int
	optional bool
}

var (
	talk        = speechKind{request: prompt.Talk, characters: 200, tokens: 80, optional: true}
	chatReply   = speechKind{request: prompt.Talk, characters: 280, tokens: 120}
	explanation = speechKind{request: prompt.Explain, characters: 600, tokens: 240}
)

func (p *player) Talk(ctx context.Context, scene ai.Scene) (string, error) {
	if scene.Conversation != nil && scene.Conversation.Reply {
		return p.speak(ctx, scene, chatReply)
	}
	return p.speak(ctx, scene, talk)
}

func (p *player) Explain(ctx context.Context, scene ai.Scene) (string, error) {
	return p.speak(ctx, scene, explanation)
}

// speak starts a new conversation from the scene, so the model cannot reveal its ships.
func (p *player) speak(ctx context.Context, scene ai.Scene, kind speechKind) (string, error) {
	var (
		words    string
		rejected ai.Reason
		last     chat.Reply
	)
	request := &chat.Request{
		Messages:  p.model.conversation(scene.View, prompt.Style{Locale: scene.Locale}, nil, kind.request(scene)),
		MaxTokens: p.model.MaxTokens,
		Optional:  kind.optional,
		Meter:     scene.Meter,
	}
	if effort := p.model.ReasoningEffort; !p.thinks.Load() && (effort == "" || effort == "none") {
		request.MaxTokens = min(kind.tokens, p.model.MaxTokens)
	}
	request.Judge = func(r chat.Reply, call *ai.Call) {
		p.noteThinking(r, call)
		last = r
		if r.Withheld == "" {
			words = reply.Words(r.Content, kind.characters, r.CutOff)
		}
		switch {
		case words != "":
			rejected = ""
		case r.CutOff:
			rejected = ai.Truncated
		default:
			rejected = ai.Unreadable
		}
		call.Rejected = rejected
	}
	err := p.withSlot(ctx, p.speech, scene.Client, request, func(ctx context.Context) error {
		err := p.client.Complete(ctx, request)
		// A model that spent its tokens on thinking gets as many as it would for a move.
		for _, raised := range []int{p.model.MaxTokens, p.model.MaxTokens * capRaise} {
			if err == nil && rejected == ai.Truncated && request.MaxTokens < raised && !atLimit(last, request) {
				request.MaxTokens = raised
				err = p.client.Complete(ctx, request)
			}
		}
		return err
	})
	if err == nil && rejected != "" && !kind.optional {
		err = &ai.Failure{Reason: rejected, Advice: "the model said nothing: raise max_tokens if it thinks at length"}
	}
	return words, err
}
