package wire

import (
	"time"

	"periscope/ai"
	"periscope/engine"
	"periscope/internal/record"
)

// An Event describes one change to a game. Apart from private talk, it holds nothing that a spectator may not see.
type Event struct {
	Type          string         `json:"type"`
	Version       int            `json:"version"`
	At            time.Time      `json:"at,omitzero"`
	Phase         engine.Phase   `json:"phase"`
	CurrentPlayer *engine.Player `json:"current_player"`
	Player        engine.Player  `json:"player,omitzero"`
	*target
	Source          string       `json:"source,omitzero"`
	PlacementSource string       `json:"placement_source,omitzero"`
	FallbackReason  ai.Reason    `json:"fallback_reason,omitzero"`
	Basis           engine.Basis `json:"basis,omitzero"`
	Commitment      string       `json:"commitment,omitzero"`
	Name            string       `json:"name,omitzero"`
	Locale          ai.Locale    `json:"locale,omitzero"`
	Rematch         *Rematch     `json:"rematch,omitzero"`
	*message
	*decision
}

type target struct {
	Cell
	Result *string `json:"result"`
	Sunk   *Ship   `json:"sunk,omitzero"`
}

type message struct {
	AfterShot int    `json:"after_shot"`
	Text      string `json:"text,omitzero"`
}

type decision struct {
	Winner    *engine.Player   `json:"winner"`
	EndReason engine.EndReason `json:"end_reason"`
}

// NewEvent describes the change that made a version. The description is the
// same however far the game has gone since. Without withTalk, a message has no text.
func NewEvent(g *record.Game, version int, withTalk bool) Event {
	e := g.Log[version-1]
	event := Event{
		Type: e.Type.String(), Version: version, At: g.TimeOf(version),
		Phase: e.Phase(), CurrentPlayer: orNull(e.Turn), Player: e.Player, FallbackReason: e.Fallback(),
	}
	if e.Type == record.Shot || e.Result != record.NoResult {
		event.target = &target{Cell(e.Cell()), results[e.Result], sunkBy(g, e)}
	}
	switch e.Type {
	case record.Ready:
		if !g.Duel() {
			event.Commitment = g.Commitments[1]
		}
	case record.Placed:
		event.PlacementSource = g.Source(e)
		event.Commitment = g.Commitments[e.Player-engine.Player1]
	case record.Shot, record.Guess:
		event.Source, event.Basis = g.Source(e), e.Basis()
	case record.Talk:
		event.message = &message{AfterShot: e.AfterShot()}
		if withTalk {
			event.Text = g.Texts[g.Count(record.Talk, version)-1].Value()
		}
	case record.Joined:
		event.Name = g.Profile(e.Player).Name
	case record.Explained:
		given := g.Explanations[g.Count(record.Explained, version)-1]
		event.message = &message{given.Shot, given.Text}
		event.Source = given.Source
		event.Locale = given.Locale
	case record.LocaleSet:
		event.Locale = g.Locales[g.Count(record.LocaleSet, version)-1]
	case record.Rematched:
		event.Rematch = newRematch(g, version)
	}
	if g.DecidedAt() > 0 && version >= g.DecidedAt() {
		event.decision = &decision{orNull(g.State.Winner), g.State.End}
	}
	return event
}
