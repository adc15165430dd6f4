package wire

import (
	"bytes"
	"strconv"

	"github.com/go-json-experiment/json/jsontext"

	"periscope/ai/game"
	"periscope/engine"
	"periscope/internal/record"
	"periscope/internal/session"
)

var resultsAsJSON = [...]string{record.NoResult: `null`, record.Hit: `"hit"`, record.Miss: `"miss"`}

// appendHistory appends a view's ships, shots and messages. Every reply repeats
// them, and by reflection they would cost more than the rest of a move. A test
// holds the output to the struct tags.
func appendHistory(b []byte, seat session.Seat) []byte {
	g := seat.Game
	if sinker, ok := g.Variant.(game.Sinker); ok {
		b = appendShips(b, sinker.Pieces(), seat)
	}
	var sources [len(players)][]byte
	for i, p := range players {
		if g.Computer(p) {
			sources[i] = appendText(make([]byte, 0, 32), `,"source":`, g.Kind(p))
		}
	}
	b = append(b, `,"shots":[`...)
	for _, e := range g.Log {
		if e.Type != record.Shot {
			continue
		}
		b = appendNumber(b, `{"player":`, int(e.Player))
		b = appendNumber(b, `,"x":`, e.Cell().X)
		b = appendNumber(b, `,"y":`, e.Cell().Y)
		b = append(append(b, `,"result":`...), resultsAsJSON[resultOf(g, e)]...)
		if e.Sank() {
			ship, _ := g.SunkBy(e)
			b = append(appendShip(append(b, `,"sunk":`...), ship), '}')
		}
		if reason := e.Fallback(); reason != "" {
			b = appendText(b, `,"source":`, g.Source(e))
			b = appendText(b, `,"fallback_reason":`, string(reason))
		} else {
			b = append(b, sources[e.Player-1]...)
		}
		b = append(b, `},`...)
	}
	b = append(endList(b), `,"messages":[`...)
	for e, text := range g.Messages() {
		b = appendNumber(b, `{"player":`, int(e.Player))
		b = appendNumber(b, `,"after_shot":`, e.AfterShot())
		b = append(appendText(b, `,"text":`, text), `},`...)
	}
	return endList(b)
}

func appendShips(b []byte, pieces []engine.Size, seat session.Seat) []byte {
	b = append(b, `,"pieces":[`...)
	for _, piece := range pieces {
		b = append(appendPiece(b, "", piece), ',')
	}
	if b = endList(b); seat.Player == engine.Nobody || seat.Game.State.Side(seat.Player).Fleet.Len() == 0 {
		return b
	}
	b = append(b, `,"own_ships":[`...)
	for s := range seat.Game.State.Side(seat.Player).Fleet.All() {
		b = append(appendNumber(appendShip(b, s), `,"hits":`, hitsOn(seat.Game, seat.Player, s)), `},`...)
	}
	return endList(b)
}

// appendShip leaves the ship's object open.
func appendShip(b []byte, s engine.Ship) []byte {
	b = appendPiece(b, `{"piece":`, s.Piece())
	b = appendNumber(appendNumber(b, `,"x":`, s.Corner.X), `,"y":`, s.Corner.Y)
	if s.Size.Height > s.Size.Width {
		return append(b, `,"o":"V"`...)
	}
	return append(b, `,"o":"H"`...)
}

func appendPiece(b []byte, label string, piece engine.Size) []byte {
	return append(appendNumber(appendNumber(append(b, label...), `"`, piece.Width), "x", piece.Height), '"')
}

func endList(b []byte) []byte { return append(bytes.TrimSuffix(b, []byte(",")), ']') }

func appendNumber(b []byte, label string, n int) []byte {
	if b = append(b, label...); n < 10 {
		return append(b, '0'+byte(n))
	}
	return strconv.AppendInt(b, int64(n), 10)
}

func appendText(b []byte, label, text string) []byte {
	b, _ = jsontext.AppendQuote(append(b, label...), text) // The error only reports replaced UTF-8.
	return b
}
