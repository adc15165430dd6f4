package record

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"
	"unique"

	"periscope/ai/game"
	"periscope/engine"
)

// DealFailed is the end reason of a game whose boards or clues could not be found.
const DealFailed = engine.EndReason(engine.TooComplex)

// Aborted is the end reason of a game between two people that was called off before both had placed.
const Aborted engine.EndReason = "aborted"

// A Draft is a private copy of a game, with the events that have been added to
// it. A store appends those atomically.
type Draft struct {
	*Game
	Events []Event
	// Now is the time of the events that are added without one.
	Now time.Time
}

// New starts a game that has no events yet.
func New(h *Header) *Draft {
	state := engine.NewState(h.Size())
	state.Status = engine.Status{Phase: engine.Preparing}
	return &Draft{Game: &Game{Header: h, State: state, Setup: &Setup{Extras: noExtras}}}
}

// Draft returns a copy of g to add events to.
func (g *Game) Draft() *Draft {
	next := *g
	events := 1
	if g.Computer(engine.Player2) {
		events = 3 // A shot, a message and the answering shot.
	}
	// Leave room for a Finished event too, or appending it would double the log's capacity.
	next.Log = append(make([]Entry, 0, len(g.Log)+events+1), g.Log...)
	return &Draft{Game: &next, Events: make([]Event, 0, events)}
}

// Base is the version that the draft was made from.
func (d *Draft) Base() int { return d.Version() - len(d.Events) }

// Add applies an event, or refuses it and changes nothing. If the event has a move,
// Add sets its Type.
func (d *Draft) Add(e Event) error {
	// After the end, the rules refuse any move, and only some other events are allowed.
	if d.Closed() && e.Move.Kind == 0 && !e.Type.allowedAfterEnd() {
		return engine.Errorf(engine.WrongPhase, "the game is already finished")
	}
	before := d.State.Status
	var err error
	switch {
	case e.Move.Kind != 0:
		err = d.move(&e)
		e.Type = typeOf(e.Move.Kind, d.State.Phase)
	case e.Type == Ready:
		err = d.ready(e)
	case e.Type == Joined:
		err = d.join(e)
	case e.Type == Talk:
		d.Texts = appendToCopy(d.Texts, unique.Make(e.Text))
	case e.Type == Explained:
		err = d.explain(e)
	case e.Type == LocaleSet:
		err = d.setLocale(e)
	case e.Type == Rematched:
		err = d.askRematch(e)
	case e.Type == RematchCancelled:
		err = d.cancelRematch()
	case e.Type == Extended:
		err = d.extend(e)
	case e.Type == Finished && d.CanAbort():
		d.State.Status = engine.Status{Phase: engine.Finished, End: Aborted}
	case e.Type == Finished && d.State.Phase == engine.Preparing:
		d.editSetup().Failure = e.Text
		d.State.Status = engine.Status{Phase: engine.Finished, End: DealFailed}
	case e.Type != Finished || d.State.Phase != engine.Finished:
		err = errors.New("the event has no move")
	}
	if err != nil {
		return err
	}
	if e.At.IsZero() {
		e.At = d.Now
	}
	d.log(e, before)
	d.Events = append(d.Events, e)
	return nil
}

// log appends the entry for an event that has been applied, and updates what is derived from the log.
func (d *Draft) log(e Event, before engine.Status) {
	cell, result := e.Move.Cell, NoResult
	switch e.Move.Kind {
	case engine.Shoot:
		result = ResultAt(d.State.Side(e.Move.Player).Seen, cell)
	case engine.Answer:
		cell = before.Query
		result = ResultAt(d.State.Side(e.Move.Player.Other()).Seen, cell)
	}
	entry := newEntry(e, d.State.Status, cell, result)
	if e.Type == Shot && result == Hit {
		if _, sunk := d.State.Side(e.Move.Player).Seen.Sunk.At(cell); sunk {
			entry.packed |= flagBit
		}
	}
	switch at := e.At.UnixMilli(); {
	case d.updated != 0:
		// Servers' clocks differ, but a game's time never runs backwards.
		entry.delay = uint32(min(max(at-d.updated, 0), math.MaxUint32))
		d.updated = max(d.updated, at)
	case at > 0:
		d.updated = at
	default:
		d.untimed++
	}
	d.Log = append(d.Log, entry)
	if e.Key != (IdempotencyKey{}) {
		d.keys = appendToCopy(d.keys, usedKey{e.Key.Key, e.Key.Move, uint32(d.Version())})
	}
	version := uint16(d.Version())
	if d.decided == 0 && d.State.End != "" {
		d.decided = version
	}
	if e.Type == Finished {
		d.closed = version
	}
	if restartsClock(e, before, d.State.Status) {
		d.clockStart = version
	}
}

// Try returns the state after a move, without making it.
func (g *Game) Try(m engine.Move) (engine.State, error) {
	if g.Rules == nil {
		return g.State, g.NotReady()
	}
	if g.State.Phase == engine.PlacementP1 && g.TwoPeople() && (m.Kind == engine.Place || m.Kind == engine.PlaceSecret) {
		return g.placeInEitherOrder(m)
	}
	return g.Rules.Apply(g.State, m)
}

// NotReady returns the error for a request that needs the rules before the game has been dealt.
func (g *Game) NotReady() error {
	return engine.Errorf(engine.WrongPhase, "the game is not ready: it is in phase %s", g.State.Phase)
}

// move applies a move. For a placement it also saves the ships in the event,
// so that replaying the record never has to split a drawn board into ships again.
func (d *Draft) move(e *Event) error {
	next, err := d.Try(e.Move)
	if err != nil {
		return err
	}
	d.State = next
	if side := next.Side(e.Move.Player); e.Move.Kind == engine.Place {
		e.Move.Board, e.Move.Fleet = side.Ships, side.Fleet
	}
	if e.Salt != "" {
		d.commitToBoard(e.Move.Player, e.Salt)
	}
	return nil
}

func (d *Draft) ready(e Event) (err error) {
	dealer, dealt := d.Variant.(game.Dealer)
	if d.State.Phase != engine.Preparing || dealt != (e.Deal != nil) {
		return errors.New("the deal does not match the game")
	}
	variant, state := d.Variant, engine.NewState(d.Size())
	if dealt {
		if variant, state, err = dealer.Start(*e.Deal); err != nil {
			return err
		}
		d.editSetup().Goal = e.Deal.Goal
	}
	setup := d.editSetup()
	setup.Dealt, setup.Rules = variant, variant.Rules()
	d.State = state
	if !d.Duel() {
		d.commitToBoard(engine.Player2, e.Salt)
	}
	return nil
}

// commitToBoard publishes a hash of p's board, so that anyone can check later
// that no ship moved.
func (d *Draft) commitToBoard(p engine.Player, salt string) {
	lines := append([]string{salt}, d.Board(p)...)
	if d.AnnouncesSinkings() {
		// List the ships too. Otherwise cells of touching ships could be regrouped to delay a sinking.
		for _, ship := range d.State.Side(p).Fleet.Placements() {
			line := fmt.Sprintf("%s %d %d %s", ship.Piece, ship.Corner.X, ship.Corner.Y, ship.Orientation)
			lines = append(lines, line)
		}
	}
	sum := sha256.Sum256([]byte(strings.Join(lines, "\n")))
	setup, i := d.editSetup(), p-engine.Player1
	setup.Salts[i], setup.Commitments[i] = salt, hex.EncodeToString(sum[:])
}

// editSetup gives the draft its own copy of Setup to change.
func (d *Draft) editSetup() *Setup {
	d.Setup = new(*d.Setup)
	return d.Setup
}

// Board draws p's hidden board with 'S' and '.'.
func (g *Game) Board(p engine.Player) []string {
	return engine.Drawing{Seen: engine.Seen{Size: g.Size()}, Ships: g.State.Side(p).Ships}.Rows()
}

// appendToCopy never writes to s, which other versions share, and allocates no
// spare capacity.
func appendToCopy[T any](s []T, item T) []T { return slices.Concat(s, []T{item}) }
