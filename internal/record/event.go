package record

import (
	"time"

	"periscope/ai"
	"periscope/ai/game"
	"periscope/engine"
)

// A Type is a kind of event.
type Type uint8

// A game starts with Ready, unless its deal fails, and its play ends with Finished.
const (
	Ready Type = iota
	Joined
	Placed
	Shot
	Answer
	Talk
	Guess
	Stopped
	Finished
	Explained
	LocaleSet
	Rematched
	// RematchCancelled ends an offer of a rematch. It has no player if the offer lapsed.
	RematchCancelled
	// Extended gives the person on move the time that an outage took.
	Extended
)

var typeNames = [...]string{
	"ready", "joined", "placed", "shot", "answer", "talk", "guess", "stopped", "finished",
	"explanation", "locale", "rematch", "rematch_cancelled", "extended",
}

func (t Type) String() string { return typeNames[t] }

func (t Type) allowedAfterEnd() bool {
	return t == Talk || t == Explained || t == LocaleSet || t == Rematched || t == RematchCancelled
}

// An Event is one change to a game, secrets included.
type Event struct {
	Type Type
	// At is kept to the millisecond. It is zero in records of format 1.
	At time.Time
	// Move is passed to the rules. An event that is not a move sets only Move.Player.
	Move engine.Move
	// Fallback says why the solver made this move in another player's place.
	Fallback ai.Reason
	// Salt hides a computer's board in its commitment.
	Salt string
	// Deal is what was drawn for the game, in Ready.
	Deal *game.Deal
	// Token is the digest of the guest's token, in Joined.
	Token Digest
	// Assistant is set in Joined if the guest is a chat assistant.
	Assistant bool
	// Ref is the guest's Profile.Ref, in Joined.
	Ref string
	// Text is the message (Talk), the explanation (Explained), the guest's name (Joined), the
	// language (LocaleSet), the new game's id (the last Rematched), or why the deal failed (Finished).
	Text string
	// AfterShot is the shot, counted from 1, that Talk follows or Explained is about.
	AfterShot int
	// Extension is the time that Extended gives.
	Extension time.Duration
	Key       IdempotencyKey
}

// An IdempotencyKey holds short hashes of a request's key and of its move. It
// is zero for a request without a key.
type IdempotencyKey struct {
	Key  uint64
	Move uint32
}

// typeOf returns the type of the event for a move that leads to a phase.
func typeOf(kind engine.MoveKind, phase engine.Phase) Type {
	switch kind {
	case engine.Place, engine.PlaceSecret:
		return Placed
	case engine.Shoot:
		return Shot
	case engine.Answer, engine.Disclose:
		return Answer
	case engine.Guess:
		return Guess
	}
	if phase == engine.Finished {
		return Finished
	}
	return Stopped
}
