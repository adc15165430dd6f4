package plan

import (
	"cmp"
	"time"

	"periscope/ai"
	"periscope/bench/internal/journal"
	"periscope/llm"
)

// A Player is an entry of the roster that takes part in a run.
type Player struct {
	ai.Entry
	// Model is nil unless the player is a language model.
	Model *llm.Model
	// Bot is nil unless the player is a separate program.
	Bot Bot
	// Settings say which model or bot this is, and how it plays. Other players
	// have none. Plan.Configure sets them, and Resumes.
	Settings map[string]string
	// Build is a hash of this program, if the player is a user's own, written in Go.
	Build string
	// Resumes says that the journal holds answers of this same player.
	Resumes bool
	// ReferenceOnly marks the solver when it plays only to be compared with.
	ReferenceOnly bool
}

// A Bot is a player that runs as another program, and takes one turn at a time.
type Bot interface {
	// Fingerprint is a hash of the bot's command.
	Fingerprint() string
	// CodeFingerprint is a hash of the files that the command runs.
	CodeFingerprint() string
	// Timeout is the time allowed for one answer.
	Timeout() time.Duration
}

// External reports whether the player is a model or a bot. Each of their moves is saved as it is made.
func (p *Player) External() bool { return p.Model != nil || p.Bot != nil }

// Price is nil for a player that has none.
func (p *Player) Price() *journal.Price {
	if p.Model == nil || p.Model.Price == (llm.Price{}) {
		return nil
	}
	return new(journal.Price(p.Model.Price))
}

// Locale is the language in which the player is asked.
func (p *Player) Locale() ai.Locale {
	if p.Model == nil {
		return ai.English
	}
	return cmp.Or(p.Model.Locale, ai.English)
}

// Key names the player's game or answer with a number.
func (p *Player) Key(number int) journal.Key { return journal.Key{Player: p.Name, Number: number} }
