package session

import (
	"context"
	"fmt"
	"strings"

	"periscope/ai"
	"periscope/engine"
	"periscope/internal/record"
)

// Messages are limited, because they are stored and every view includes them all.
const (
	// maxMessages limits the messages of one person, and maxTalk the total bytes of any one player.
	maxMessages = 250
	maxTalk     = 16 << 10
	// maxRemark limits the bytes of one message from a computer.
	maxRemark        = 1200
	maxLocaleChanges = 20
)

// messageEvent returns the event for a person's message, if it is within the limits.
func messageEvent(g *record.Game, p engine.Player, text string) (record.Event, error) {
	said := 0
	for e := range g.Messages() {
		if e.Player == p {
			said++
		}
	}
	if said >= maxMessages {
		return record.Event{}, talkLimit("you have reached the limit of %d messages in a game", maxMessages)
	}
	if left := talkLeft(g, p); storedSize(text) > left {
		return record.Event{}, talkLimit("your messages in a game may total %d KiB, and you have %d bytes left",
			maxTalk>>10, max(0, left))
	}
	return record.Event{Type: record.Talk, Move: engine.Move{Player: p}, Text: text, AfterShot: g.Shots()}, nil
}

func talkLimit(format string, args ...any) error {
	fault := engine.Fault{Code: "talk_limit", Detail: fmt.Sprintf(format, args...)}
	return engine.Faulty(engine.InvalidParameters, []engine.Fault{fault})
}

// talkLeft returns how many more bytes of messages p may send.
func talkLeft(g *record.Game, p engine.Player) int {
	left := maxTalk
	for e, text := range g.Messages() {
		if e.Player == p {
			left -= storedSize(text)
		}
	}
	return left
}

// storedSize returns the size of a line of text once JSON has escaped it.
func storedSize(text string) int {
	return len(text) + strings.Count(text, `"`) + strings.Count(text, `\`)
}

// clip truncates text to a number of bytes, without splitting a character.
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
			return engine.Errorf(engine.InvalidParameters, "the language can change only %d times", maxLocaleChanges)
		}
		return d.Add(record.Event{Type: record.LocaleSet, Move: engine.Move{Player: seat.side()}, Text: string(locale)})
	})
	return seat, err
}
