package chat

import (
	"context"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/sashabaranov/go-openai"

	"periscope/ai"
)

// usage adds the ways in which providers count their cache to go-openai's type.
type usage struct {
	openai.Usage
	Details struct {
		Read    int `json:"cached_tokens"`
		Written int `json:"cache_write_tokens"`
	} `json:"prompt_tokens_details"`
	DeepSeekRead     int `json:"prompt_cache_hit_tokens"`
	KimiRead         int `json:"cached_tokens"`
	AnthropicRead    int `json:"cache_read_input_tokens"`
	AnthropicWritten int `json:"cache_creation_input_tokens"`
}

func (u usage) counts() (call ai.Call) {
	call.InputTokens = max(0, u.PromptTokens)
	call.CachedTokens = min(max(0, u.Details.Read, u.DeepSeekRead, u.KimiRead, u.AnthropicRead), call.InputTokens)
	call.CacheWriteTokens = min(max(0, u.Details.Written, u.AnthropicWritten), call.InputTokens-call.CachedTokens)

	// Gemini counts thinking only in the total.
	visible := max(0, u.CompletionTokens)
	call.OutputTokens = max(visible, u.TotalTokens-call.InputTokens)
	call.ReasoningTokens = call.OutputTokens - visible
	if details := u.CompletionTokensDetails; details != nil && details.ReasoningTokens > 0 {
		call.ReasoningTokens = min(details.ReasoningTokens, call.OutputTokens)
	}
	return call
}

// estimateUsage fills in the counts if the endpoint gave none, so that budgets still hold.
func estimateUsage(call *ai.Call, unseenTokens int) {
	const bytesPerToken = 3
	if call.InputTokens+call.OutputTokens > 0 {
		return
	}
	call.Estimated = true
	for _, m := range call.Prompt {
		call.InputTokens += len(m.Content) / bytesPerToken
	}
	call.OutputTokens = max(unseenTokens, (len(call.Reply)+len(call.Reasoning))/bytesPerToken)
}

// unseenTokens guesses how much the model wrote in a failed call that showed nothing.
func (r result) unseenTokens() int {
	const tokensPerSecond = 50
	tokens := int(r.Took.Seconds() * tokensPerSecond)
	switch {
	case r.hasText():
		return 0
	case r.Cap > 0:
		return min(tokens, r.Cap)
	}
	return tokens
}

// filledContext reports whether a reply was cut off by a small context, and not
// by a cap. No endpoint says so, but the reply then stops short of its cap, with
// the prompt and the reply adding up to a round number.
func (r result) filledContext() bool {
	// A model that fills a context larger than this has had room enough to answer.
	const smallest, largest = 2000, 32000
	const slack = 8 // Endpoints keep a few tokens for themselves.
	written := r.usage.OutputTokens
	total := r.usage.InputTokens + written
	isRound := func(n, slack int) bool { return (n+slack)%256 <= 2*slack || (n+slack)%1000 <= 2*slack }
	stoppedShort := r.Cap == 0 || written < r.Cap-slack
	// A round count of its own points to the model's limit on output.
	return stoppedShort && total >= smallest && total < largest && isRound(total, slack) && !isRound(written, 0)
}

// A fittedPrompt is the longest prompt that the endpoint is known to have read whole.
type fittedPrompt struct {
	mu             sync.Mutex
	pieces, tokens int
}

// piece matches what a tokenizer splits text into, roughly. Counting these follows
// a prompt's tokens far better than counting bytes does, as boards fill with marks.
var piece = regexp.MustCompile(` ?[A-Za-z]+|\d| ?[^\sA-Za-z\d]{1,2}|\s+`)

// promptWasCut reports whether the endpoint dropped part of the call's prompt, as
// Ollama does without a word. The sign is a longer prompt whose token count has not
// grown. To confirm it, a shorter copy is sent, which counts no less only if the
// prompt was cut. That copy's tokens are added to the call's.
func (c *Client) promptWasCut(ctx context.Context, a *attempt, call *ai.Call) bool {
	// Any context holds this many pieces. Of the smallest, Ollama keeps this many tokens.
	const alwaysFits, leastKept = 1500, 1024
	pieces, tokens := 0, call.InputTokens
	for _, m := range a.Messages {
		pieces += len(piece.FindAllStringIndex(m.Content, -1))
	}
	if pieces > alwaysFits && tokens >= leastKept && c.fitted.doubts(pieces, tokens) {
		start := time.Now()
		shorter, p, err := c.sendInTime(ctx, &attempt{Request: withoutOldestText(*a.Request), form: a.form})
		if c.config.Queue != nil {
			a.Deadline = a.Deadline.Add(time.Since(start)) // The check is not the model's time.
		}
		if p != nil || err != nil {
			return false // The next long prompt is checked instead.
		}
		call.InputTokens += shorter.usage.InputTokens
		call.OutputTokens += shorter.usage.OutputTokens
		call.CachedTokens += shorter.usage.CachedTokens
		// A count that is far higher comes from an endpoint that leaves out cached tokens.
		if count := shorter.usage.InputTokens; count >= tokens && count <= tokens*5/4 {
			return true
		}
	}
	c.fitted.note(pieces, tokens)
	return false
}

// withoutOldestText halves the message that an endpoint would drop first, and asks
// for next to no reply.
func withoutOldestText(request Request) *Request {
	oldest := 0
	if len(request.Messages) > 2 {
		oldest = 1 // The system message is kept while there are turns to drop.
	}
	request.Messages = slices.Clone(request.Messages)
	text := request.Messages[oldest].Content
	request.Messages[oldest].Content = strings.ToValidUTF8(text[:len(text)/2], "")
	request.MaxTokens = leastCap
	return &request
}

// doubts reports whether a prompt is longer than the fitted one, and yet has gained
// less than half the tokens that it should have.
func (f *fittedPrompt) doubts(pieces, tokens int) bool {
	f.mu.Lock()
	defer f.mu.Unlock()
	if pieces <= f.pieces {
		return false
	}
	if f.pieces == 0 || pieces > f.pieces*5/4 {
		return true // It is too much longer to judge by.
	}
	expectedGain := (pieces - f.pieces) * f.tokens / f.pieces
	return tokens-f.tokens < expectedGain/2
}

func (f *fittedPrompt) note(pieces, tokens int) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if pieces > f.pieces {
		f.pieces, f.tokens = pieces, tokens
	}
}
