package ai

import (
	"context"
	"time"

	"periscope/engine"
)

// A Reason says why a player gave no usable answer.
type Reason string

// The first four are the player's own failures; the rest may not be.
const (
	Illegal       Reason = "illegal"
	Unreadable    Reason = "unreadable"
	Truncated     Reason = "truncated"
	Crashed       Reason = "crashed"
	Timeout       Reason = "timeout"
	ProviderError Reason = "provider_error"
	Budget        Reason = "budget"
)

// IsPlayerFault reports whether the player caused the failure, and not its endpoint or the operator.
func (r Reason) IsPlayerFault() bool {
	return r == Illegal || r == Unreadable || r == Truncated || r == Crashed
}

// A Failure is the error of a player that has run out of tries.
type Failure struct {
	Reason Reason
	// Advice tells the operator what happened and what to change. It holds no
	// key, no prompt and no reply, so it may be logged; players never see it.
	Advice string
	// Permanent says that waiting will not help, as with a wrong key.
	Permanent bool
	// NotAsked says that the request never reached the player, so it must not be scored.
	NotAsked bool
}

func (f *Failure) Error() string { return string(f.Reason) + ": " + f.Advice }

// A Meter lets a server or a benchmark limit and record model calls.
type Meter interface {
	// Admit is asked before each call. An error ends the turn with reason Budget.
	Admit(ctx context.Context) error
	// Record is told of each admitted call once its reply has been judged.
	Record(ctx context.Context, call Call)
}

// A Call is one request to a model or a bot, and what came of it.
type Call struct {
	Prompt []Message
	// Form says in words how the request was sent, as in "a JSON schema,
	// max_tokens and a system message".
	Form string
	// Model is the name that the endpoint gave for the model that answered.
	Model string
	// Reply is the model's raw answer, and Reasoning its thinking if sent separately.
	Reply, Reasoning          string
	InputTokens, OutputTokens int
	// CachedTokens is a part of InputTokens, and ReasoningTokens of OutputTokens.
	CachedTokens, ReasoningTokens int
	// CacheWriteTokens is the part of InputTokens that was written to the cache.
	CacheWriteTokens int
	// Estimated says that the endpoint reported no token counts.
	Estimated bool
	Latency   time.Duration
	// Move is what the reply was read as, legal or not. It is zero if the reply
	// was unreadable, or held a board that the rules refuse.
	Move engine.Move
	// Rejected says why the reply was not used; it is empty if the reply was used.
	Rejected Reason
	// Mistake says how the answer broke the rules, when Rejected is Illegal.
	Mistake Mistake
	// Late reports that the player was working on a call that ended in a Timeout,
	// as when it had begun to stream its reply.
	Late bool
}

// A Mistake is a way in which an answer is illegal.
type Mistake string

// The mistakes. BadBoard is an illegal placement, or a guess of the wrong size or count.
const (
	Repeated Mistake = "repeated"
	OffBoard Mistake = "off_board"
	BadBoard Mistake = "bad_board"
	// BadChances is a list of chances that has the wrong length, or a number outside 0 to 1.
	BadChances Mistake = "bad_chances"
)

// A Message is one part of a chat prompt.
type Message struct{ Role, Content string }
