package duel

import (
	"errors"
	"fmt"
	"maps"
	"reflect"

	"periscope/ai"
	"periscope/ai/game"
	"periscope/bench/internal/journal"
	"periscope/engine"
)

// Open returns a duel in which Player 1 has placed a saved board. The flags
// fill in parameters that the board leaves out, and must not contradict it.
func Open(name string, b journal.Board, flags game.Params) (Duel, error) {
	drawing, err := engine.ParseDrawing(b.Rows...)
	if err != nil {
		return Duel{}, err
	}
	v, err := variantOf(name, b, drawing.Size, flags)
	if err != nil {
		return Duel{}, err
	}
	if dealer, ok := v.(game.Dealer); ok {
		if v, _, err = dealer.Start(game.Deal{}); err != nil {
			v, _, err = dealer.Start(game.Deal{Shapes: b.Shapes})
		}
		if err != nil {
			return Duel{}, err
		}
	}
	d := Duel{v, engine.NewState(drawing.Size)}
	err = d.Place(b.Layout)
	return d, err
}

func variantOf(name string, b journal.Board, size engine.Size, flags game.Params) (game.Variant, error) {
	definition, err := ai.Games().Find(name)
	if err != nil {
		return nil, err
	}
	own := b.Params()
	if !definition.Takes(own) {
		if b.NamesGame() {
			return nil, fmt.Errorf("it has a config or parameters, so it is for --game %s", ai.Games().Infer(own).Name)
		}
		own = nil
	}
	if sides := (game.Params{"width": size.Width, "height": size.Height}); definition.Takes(sides) {
		own = overlay(sides, own)
	}
	v, err := definition.New(overlay(own, flags))
	if err != nil {
		return nil, err
	}
	if asked, err := definition.New(overlay(flags, own)); err != nil || !reflect.DeepEqual(asked.Params(), v.Params()) {
		return nil, errors.New("its parameters contradict the flags: leave the flags out")
	}
	if v.Rules().Size() != size {
		return nil, fmt.Errorf("the board is %v and %s's is %v", size, definition.Title, v.Rules().Size())
	}
	return v, nil
}

func overlay(top, bottom game.Params) game.Params {
	both := game.Params{}
	maps.Copy(both, bottom)
	maps.Copy(both, top)
	return both
}

// Place places the next fleet as it was saved.
func (d *Duel) Place(l journal.Layout) error {
	drawing, err := engine.ParseDrawing(l.Rows...)
	if err != nil {
		return err
	}
	move := engine.Move{Kind: engine.Place, Board: drawing.Ships.Union(drawing.Hits)}
	if sinker, ok := d.Variant.(game.Sinker); ok && l.Ships != nil {
		var list []engine.Placement
		for _, s := range l.Ships {
			list = append(list, engine.Placement{Piece: s.Piece, Corner: engine.Cell{X: s.X, Y: s.Y}, Orientation: s.O})
		}
		if move.Fleet, err = sinker.List(list); err != nil {
			return err
		}
		if move.Fleet.Cells() != move.Board {
			return errors.New(`its "placements" are not the ships that its "board" shows`)
		}
	}
	return d.Play(d.Turn, move)
}

// Layout returns a fleet as it is saved.
func (d *Duel) Layout(cells engine.CellSet, fleet engine.Fleet) journal.Layout {
	l := journal.Layout{Rows: engine.SolutionRows(d.Variant.Rules().Size(), cells.Union(fleet.Cells()))}
	if sinker, ok := d.Variant.(game.Sinker); ok && fleet.Len() > 0 {
		if _, ambiguous := sinker.Split(fleet.Cells()); ambiguous != nil {
			for _, p := range fleet.Placements() {
				l.Ships = append(l.Ships, journal.Ship{Piece: p.Piece, X: p.Corner.X, Y: p.Corner.Y, O: p.Orientation})
			}
		}
	}
	return l
}

// Board returns Player 1's fleet and the rules, as they are saved.
func (d *Duel) Board() journal.Board {
	b := journal.NewBoard(d.Layout(d.Hidden(), d.Side(engine.Player1).Fleet), d.Variant.Params())
	if dealer, ok := d.Variant.(game.Dealer); ok {
		// Shapes are saved only if the parameters do not give them.
		if _, _, err := dealer.Start(game.Deal{}); err != nil {
			b.Shapes = dealer.Shapes()
		}
	}
	return b
}

// OpenShown returns a battle that looks to Player 2 as an exported position did. It has
// no fleets, only the ship cells that b draws and those that the player was shown as its own.
func OpenShown(name string, b journal.Board, shown journal.Shown) (Duel, error) {
	drawing, err := engine.ParseDrawing(shown.Board...)
	if err != nil {
		return Duel{}, err
	}
	params := b.Params()
	if b.Shapes != nil {
		params["shapes"] = b.Shapes
	}
	if shown.Afloat != nil {
		params["afloat"] = shown.Afloat
	}
	v, seen, err := ai.Games().Position(name, params, drawing)
	if err != nil {
		return Duel{}, err
	}
	d := Duel{v, engine.NewState(seen.Size)}
	d.Phase = engine.Battle
	hider, seeker := d.Side(engine.Player1), d.Side(engine.Player2)
	seeker.Seen = seen
	seeker.Shots = seen.Known().Len()
	if hidden, err := engine.ParseDrawing(b.Rows...); err == nil {
		hider.Ships = hidden.Ships
	}
	if own, err := engine.ParseDrawing(shown.Own...); err == nil && own.Size == seen.Size {
		hider.Seen = own.Seen
		seeker.Ships = own.Ships.Union(own.Hits)
	}
	return d, nil
}
