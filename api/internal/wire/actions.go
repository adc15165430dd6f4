package wire

import (
	"fmt"

	"github.com/go-json-experiment/json/jsontext"

	"periscope/engine"
	"periscope/internal/session"
)

// maxShips bounds the ships that are read. It is well above any fleet, so that a
// few ships too many still get the rules' own, more helpful, message.
const maxShips = 50

// A Reader reads the body of one kind of move.
type Reader func(body []byte) (session.Action, error)

// ReadPlacement reads a fleet that is listed, drawn, random or secret.
func ReadPlacement(body []byte) (a session.Action, err error) {
	err = read(body, func(o *object) {
		var drawn bool
		a, drawn = o.fleet()
		secret, _ := o.flag("secret")
		if secret {
			a.Kind = engine.PlaceSecret
		}
		const choices = `"placements", "board", "random": true and "secret": true`
		o.requireOneOf(choices, a.Ships != nil, drawn, a.Random, secret)
	})
	return a, err
}

// ReadOpenPlacement is ReadPlacement for a seat that can never keep its board secret.
func ReadOpenPlacement(body []byte) (a session.Action, err error) {
	err = read(body, func(o *object) {
		var drawn bool
		a, drawn = o.fleet()
		o.requireOneOf(`"placements", "board" and "random": true`, a.Ships != nil, drawn, a.Random)
	})
	return a, err
}

func (o *object) fleet() (a session.Action, drawn bool) {
	a.Kind = engine.Place
	a.Ships = o.ships("placements")
	a.Rows, drawn = o.board()
	a.Random, _ = o.flag("random")
	return a, drawn
}

func (o *object) ships(name string) []engine.Placement {
	items, ok := field(o, name, "an array of ships", plain[[]jsontext.Value])
	if len(items) > maxShips {
		o.fault(name, fmt.Sprintf("has %d ships: no fleet has more than %d", len(items), engine.MaxShips))
	}
	if !ok || len(items) > maxShips {
		return nil
	}
	ships := make([]engine.Placement, len(items))
	for i, item := range items {
		readObject(item, fmt.Sprintf("%s/%d/", name, i), o.faults, func(ship *object) {
			ship.require("piece")
			ships[i].Piece, _ = ship.text("piece")
			ships[i].Corner = ship.cell()
			ships[i].Orientation, _ = ship.text("o")
		})
	}
	return ships
}

func (o *object) cell() (c engine.Cell) {
	o.require("x", "y")
	c.X, _ = o.integer("x")
	c.Y, _ = o.integer("y")
	return c
}

// ReadAttack reads a cell to shoot.
func ReadAttack(body []byte) (a session.Action, err error) {
	a.Kind = engine.Shoot
	err = read(body, func(o *object) { a.Cell = o.cell() })
	return a, err
}

// ReadAnswer reads an answer for a secret board, or its disclosure.
func ReadAnswer(body []byte) (a session.Action, err error) {
	a.Kind = engine.Answer
	err = read(body, func(o *object) {
		var answered, disclosed bool
		a.Hit, answered = o.flag("hit")
		if a.Rows, disclosed = o.board(); disclosed {
			a.Kind = engine.Disclose
		}
		o.requireOneOf(`"hit" and "board"`, answered, disclosed)
	})
	return a, err
}

// ReadGuess reads a guess at a whole board.
func ReadGuess(body []byte) (a session.Action, err error) {
	a.Kind = engine.Guess
	err = read(body, func(o *object) {
		o.require("board")
		a.Rows, _ = o.board()
	})
	return a, err
}

// ReadResignation reads a body that has no fields.
func ReadResignation(body []byte) (session.Action, error) {
	return session.Action{Kind: engine.Resign}, ReadNothing(body)
}

// CheckObject refuses a body that is not a JSON object.
func CheckObject(body []byte) error { return read(body, func(o *object) { o.fields = nil }) }

// ReadNothing accepts an empty body or an empty object.
func ReadNothing(body []byte) error { return read(body, func(*object) {}) }
