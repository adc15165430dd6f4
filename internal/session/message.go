package session

import (
	"context"
	"fmt"
	"strings"

	"periscope/ai"
	"periscope/engine"
	"periscope/internal/record"
)

// Every view repeats a game's words, and the store holds them, so they are bounded.
const (
	// maxMessages is the messages of a person, and maxTalk the bytes of a seat.
	maxMessages = 250
	maxTalk     = 16 << 10
	// maxRemark is the bytes of one message from a computer.
	maxRemark        = 1200
	maxLocaleChanges = 20
)

// message returns the event for a person's words, if they may still talk.
func message(g *record.Game, p engine.Player, text string) (record.Event, error) {
	said := 0
	for e := range g.Messages() {
		if e.Player == p {
			said++
		}
	}
	if said >= maxMessages {
		return record.Event{}, talkLimit("a seat may say %d things in a game, and you have", maxMessages)
	}
	if left := talkLeft(g, p); storedSize(text) > left {
		return record.Event{}, talkLimit("a seat may say %d KiB in a game, and you have %d bytes left", maxTalk>>10, max(0, left))
	}
	return record.Event{Type: record.Talk, Move: engine.Move{Player: p}, Text: text, AfterShot: g.Shots()}, nil
}

func talkLimit(format string, args ...any) error {
	return engine.Faulty(engine.InvalidParameters, []engine.Fault{{Code: "talk_limit", Detail: fmt.Sprintf(format, args...)}})
}

// talkLeft is the bytes that p may still say.
func talkLeft(g *record.Game, p engine.Player) int {
	left := maxTalk
	for e, text := range g.Messages() {
		if e.Player == p {
			left -= storedSize(text)
		}
	}
	return left
}

// storedSize is the bytes of a line of text once JSON has escaped it.
func storedSize(text string) int {
	return len(text) + strings.Count(text, `"`) + strings.Count(text, `\`)
}

// clip cuts text to a number of bytes, between characters.
func clip(text string, bytes int) string {
	if len(text) <= bytes {
		return text
	}
	return strings.ToValidUTF8(text[:bytes], "")
}

// SetLocale changes the language in which computer players talk and explain.
func (s *Service) SetLocale(ctx context.Context, seat Seat, locale ai.Locale) (_ Seat, err error) {
	if err := seat.CheckToken(); err != nil {
		return Seat{}, err
	}
	seat.Game, err = s.update(ctx, seat.Game, func(d *record.Draft) error {
		switch {
		case d.Language() == locale:
			return nil
		case len(d.Locales) >= maxLocaleChanges:
			return engine.Errorf(engine.InvalidParameters, "a game's language may change %d times, and this one's has", maxLocaleChanges)
		}
		return d.Add(record.Event{Type: record.LocaleSet, Move: engine.Move{Player: seat.side()}, Text: string(locale)})
	})
	return seat, err
}
