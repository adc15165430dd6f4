package record

import (
	"encoding/binary"
	"slices"

	"periscope/engine"
	"periscope/engine/submarine"
)

// A Packed is a game of Submarine in one allocation without pointers, which the
// collector need not read. It never leaves the process, so it has no version.
type Packed string

// Pack returns g packed, or "" if g is not Submarine.
func (g *Game) Pack() Packed {
	if g.Rules != (submarine.Rules{}) {
		return ""
	}
	c := coder{packing: true, out: make([]byte, 0, 512+12*len(g.Log))}
	c.game(g)
	return Packed(c.out)
}

// Unpack returns a game equal to the one that was packed.
func (p Packed) Unpack() *Game {
	g := &Game{Header: new(Header), Setup: new(Setup), Rules: submarine.Rules{}}
	(&coder{in: string(p)}).game(g)
	return g
}

// ID is the game's. It shares p's memory.
func (p Packed) ID() (id string) {
	text(&coder{in: string(p)}, &id)
	return id
}

// A coder walks a game's fields to pack them or to unpack them, so that the two
// cannot disagree. Packing only reads the game.
type coder struct {
	packing bool
	out     []byte
	in      string
}

func (c *coder) game(g *Game) {
	text(c, &g.ID, &g.Seats[0], &g.Seats[1], &g.Seed, &g.Client, &g.Failure)
	text(c, &g.Salts[0], &g.Salts[1], &g.Commitments[0], &g.Commitments[1])
	text(c, &g.Locale)
	c.flag(&g.Seeded, &g.Talk)
	c.digest(&g.Creator, &g.Invite, &g.Guest)
	number(c, &g.Goal, &g.DecidedAt)
	c.state(&g.State)
	for i := range list(c, &g.Log) {
		e := &g.Log[i]
		number(c, (*uint8)(&e.Type), (*uint8)(&e.Player), (*uint8)(&e.Turn), (*uint8)(&e.Result), &e.phase, &e.fallback)
		number(c, &e.subject)
	}
	for i := range list(c, &g.keys) {
		number(c, &g.keys[i].key)
		number(c, &g.keys[i].move, &g.keys[i].version)
	}
	c.said(&g.Texts)
}

func (c *coder) state(s *engine.State) {
	text(c, &s.Phase)
	text(c, &s.End)
	number(c, &s.Turn, &s.Winner)
	number(c, &s.Query.X, &s.Query.Y)
	c.flag(&s.Asking)
	for i := range s.Sides {
		side := &s.Sides[i]
		for _, set := range []*engine.CellSet{&side.Ships, &side.Seen.Hits, &side.Seen.Misses, &side.Guess} {
			number(c, &set[0], &set[1], &set[2], &set[3])
		}
		number(c, &side.Seen.Size.Width, &side.Seen.Size.Height, &side.Shots)
		number(c, &side.Verdict)
		c.flag(&side.Secret, &side.Stopped)
	}
}

// said keeps a line once, as a built-in player repeats its few.
func (c *coder) said(lines *[]string) {
	for i := range list(c, lines) {
		first := i
		if c.packing {
			first = slices.Index(*lines, (*lines)[i])
		}
		if number(c, &first); first == i {
			text(c, &(*lines)[i])
		} else if !c.packing {
			(*lines)[i] = (*lines)[first]
		}
	}
}

func number[T ~int | ~uint8 | ~uint16 | ~uint32 | ~uint64](c *coder, fields ...*T) {
	for _, field := range fields {
		if c.packing {
			c.out = binary.AppendUvarint(c.out, uint64(*field))
			continue
		}
		n, width := binary.Uvarint([]byte(c.in[:min(len(c.in), binary.MaxVarintLen64)]))
		*field, c.in = T(n), c.in[width:]
	}
}

func text[T ~string](c *coder, fields ...*T) {
	for _, field := range fields {
		n := len(*field)
		if number(c, &n); c.packing {
			c.out = append(c.out, *field...)
		} else {
			*field, c.in = T(c.in[:n]), c.in[n:]
		}
	}
}

func (c *coder) flag(fields ...*bool) {
	for _, field := range fields {
		n := 0
		if *field {
			n = 1
		}
		if number(c, &n); !c.packing {
			*field = n == 1
		}
	}
}

func (c *coder) digest(fields ...*Digest) {
	for _, field := range fields {
		if c.packing {
			c.out = append(c.out, field[:]...)
		} else {
			c.in = c.in[copy(field[:], c.in):]
		}
	}
}

// list codes a slice's length, and returns it.
func list[T any](c *coder, field *[]T) int {
	n := len(*field)
	if number(c, &n); !c.packing && n > 0 {
		*field = make([]T, n)
	}
	return n
}
