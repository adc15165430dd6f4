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

// appendHistory appends a view's ships, shots and messages as JSON fields.
//
// They are written by hand because every response repeats them in full: with
// struct tags, an attack takes 1.7 times the CPU time in BenchmarkAttackRoute.
// TestWritingByHandMatchesReflection checks the output.
func appendHistory(b []byte, seat session.Seat) []byte {
	g := seat.Game
	if sinker, ok := g.Variant.(game.Sinker); ok {
		b = appendShips(b, sinker.Pieces(), seat)
	}
	b = appendShots(b, g)
	if !seat.HearsTalk() {
		return append(b, `,"messages":[]`...)
	}
	return appendMessages(b, g)
}

func appendShots(b []byte, g *record.Game) []byte {
	// Each computer's "source" field is encoded once, not for every shot.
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
		b = append(b, `,"result":`...)
		b = append(b, resultsAsJSON[resultOf(g, e)]...)
		if e.Sank() {
			ship, _ := g.SunkBy(e)
			b = append(b, `,"sunk":`...)
			b = append(beginShip(b, ship), '}')
		}
		if reason := e.Fallback(); reason != "" {
			b = appendText(b, `,"source":`, g.Source(e))
			b = appendText(b, `,"fallback_reason":`, string(reason))
		} else {
			b = append(b, sources[e.Player-1]...)
		}
		if basis := e.Basis(); basis != "" {
			b = appendText(b, `,"basis":`, string(basis))
		}
		b = append(b, `},`...)
	}
	return endList(b)
}

func appendMessages(b []byte, g *record.Game) []byte {
	b = append(b, `,"messages":[`...)
	for e, text := range g.Messages() {
		b = appendNumber(b, `{"player":`, int(e.Player))
		b = appendNumber(b, `,"after_shot":`, e.AfterShot())
		b = appendText(b, `,"text":`, text)
		b = append(b, `},`...)
	}
	return endList(b)
}

func appendShips(b []byte, pieces []engine.Size, seat session.Seat) []byte {
	b = append(b, `,"pieces":[`...)
	for _, piece := range pieces {
		b = append(appendPiece(b, "", piece), ',')
	}
	b = endList(b)
	if seat.Player == engine.Nobody || seat.Game.State.Side(seat.Player).Fleet.Len() == 0 {
		return b
	}
	b = append(b, `,"own_ships":[`...)
	for s := range seat.Game.State.Side(seat.Player).Fleet.All() {
		b = beginShip(b, s)
		b = appendNumber(b, `,"hits":`, hitsOn(seat.Game, seat.Player, s))
		b = append(b, `},`...)
	}
	return endList(b)
}

// beginShip appends a ship's object without its closing brace.
func beginShip(b []byte, s engine.Ship) []byte {
	b = appendPiece(b, `{"piece":`, s.Piece())
	b = appendNumber(b, `,"x":`, s.Corner.X)
	b = appendNumber(b, `,"y":`, s.Corner.Y)
	if s.Size.Height > s.Size.Width {
		return append(b, `,"o":"V"`...)
	}
	return append(b, `,"o":"H"`...)
}

func appendPiece(b []byte, label string, piece engine.Size) []byte {
	b = append(b, label...)
	b = appendNumber(b, `"`, piece.Width)
	b = appendNumber(b, "x", piece.Height)
	return append(b, '"')
}

// endList replaces the comma after the last item, if there was one, with a closing bracket.
func endList(b []byte) []byte { return append(bytes.TrimSuffix(b, []byte(",")), ']') }

func appendNumber(b []byte, label string, n int) []byte {
	b = append(b, label...)
	if n < 10 {
		return append(b, '0'+byte(n))
	}
	return strconv.AppendInt(b, int64(n), 10)
}

func appendText(b []byte, label, text string) []byte {
	b, _ = jsontext.AppendQuote(append(b, label...), text) // The error only reports replaced UTF-8.
	return b
}
