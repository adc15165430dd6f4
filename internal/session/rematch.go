package session

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/google/uuid"

	"periscope/ai"
	"periscope/engine"
	"periscope/internal/record"
	"periscope/internal/store"
)

const (
	// An offer of a rematch lapses when its maker has been unseen for offerTTL, or for hungUpTTL after closing
	// a stream. That is long enough for a page to reload, or for a stream on another server to be sighted.
	offerTTL  = 30 * time.Second
	hungUpTTL = attendInterval + 2*time.Second
	// maxOffers limits the offers of each person in one game, because every one is stored.
	maxOffers = 20
)

// Rematch asks to play a finished game again, and makes the new game once every
// person in it has asked. Like Create, it waits for that game to be ready. It
// returns the seat in the old game.
func (s *Service) Rematch(ctx context.Context, seat Seat, wait time.Duration) (_ Seat, err error) {
	if err := seat.CheckToken(); err != nil {
		return Seat{}, err
	}
	p := seat.side()
	var created *record.Game
	seat.Game, err = s.update(ctx, seat.Game, func(d *record.Draft) error {
		switch {
		case d.State.Phase != engine.Finished:
			return engine.Errorf(engine.WrongPhase,
				"a rematch follows the end of a game, and this one is in phase %s", d.State.Phase)
		case d.Vacant():
			return engine.Errorf(engine.WrongPhase, "nobody joined this game: create a new one")
		case d.RematchID != "" || slices.Contains(d.AskedRematch, p):
			return nil
		case len(d.AskedRematch) == 0 && offersBy(d.Game, p) >= maxOffers:
			return engine.Errorf(engine.InvalidParameters, "you can offer a rematch only %d times", maxOffers)
		}
		event := record.Event{Type: record.Rematched, Move: engine.Move{Player: p}}
		if d.Computer(p.Other()) || len(d.AskedRematch) > 0 {
			next := rematchOf(d.Game)
			started, err := s.start(ctx, next, guestOf(d.Game, next)...)
			if err != nil && !errors.Is(err, store.ErrConflict) {
				return err
			}
			created = cmp.Or(started, created)
			event.Text = next.ID
		}
		return d.Add(event)
	})
	if err == nil && created != nil && created.ID != seat.Game.RematchID {
		// The offer was withdrawn while it was being accepted. If this fails, the unused game expires.
		_ = s.store.Delete(context.WithoutCancel(ctx), created)
	}
	if err != nil || seat.Game.RematchID == "" {
		return seat, err
	}
	// The request has succeeded even if the new game cannot be loaded, or has been deleted.
	if next, err := s.load(ctx, seat.Game.RematchID); err == nil {
		s.awaitStart(ctx, next, wait)
	}
	return seat, nil
}

func offersBy(g *record.Game, p engine.Player) (offers int) {
	for _, e := range g.Log {
		if e.Type == record.Rematched && e.Player == p {
			offers++
		}
	}
	return offers
}

// CancelRematch withdraws the seat's offer of a rematch, or declines the other's. With no offer it does nothing.
func (s *Service) CancelRematch(ctx context.Context, seat Seat) (_ Seat, err error) {
	if err := seat.CheckToken(); err != nil {
		return Seat{}, err
	}
	seat.Game, err = s.update(ctx, seat.Game, func(d *record.Draft) error {
		switch {
		case d.RematchID != "":
			return engine.Errorf(engine.WrongPhase, "the rematch has begun: resign it instead")
		case d.Offering() == engine.Nobody:
			return nil
		}
		return d.Add(record.Event{Type: record.RematchCancelled, Move: engine.Move{Player: seat.side()}})
	})
	return seat, err
}

// lapseOffer cancels the offer of a rematch if its maker has left. If the store fails, a later request does.
func (s *Service) lapseOffer(ctx context.Context, g *record.Game) *record.Game {
	latest, err := s.update(ctx, g, func(d *record.Draft) error {
		maker := d.Offering()
		if maker == engine.Nobody || mayComeAndGo(d.Game, maker) || d.Profile(maker.Other()).Assistant {
			return nil
		}
		absent, err := s.absentSince(ctx, d.Game, maker)
		away := d.Now.Sub(absent.at)
		if err != nil || away < hungUpTTL || away < offerTTL && !absent.hungUp {
			return err
		}
		return d.Add(record.Event{Type: record.RematchCancelled})
	})
	if err != nil {
		return g
	}
	return latest
}

// rematchOf returns the header of g's rematch. Its id is derived from g, so racing
// or retried requests create only one game.
func rematchOf(g *record.Game) *record.Header {
	next := *g.Header
	name := append([]byte(g.ID), g.Creator[:]...)
	if cancelled := g.Count(record.RematchCancelled, g.Version()); cancelled > 0 {
		name = append(name, byte(cancelled))
	}
	next.ID = uuid.NewSHA1(uuid.Nil, name).String()
	next.Locale = g.Language()
	next.Public, next.Invite = false, record.Digest{}
	next.Series = &record.Series{Previous: g.ID, Played: 1, Wins: g.Score()}
	if g.Series != nil {
		next.Series.Played += g.Series.Played
		next.Series.Fleets = g.Series.Fleets
	}
	first, second := g.Profile(engine.Player1), g.Profile(engine.Player2)
	people := g.TwoPeople()
	// People swap seats, unless one is a chat assistant, whose tools are named after its seat.
	if people && !first.Assistant && !second.Assistant {
		next.Swapped = !g.Swapped
		next.Profiles = profiles(second, first)
		slices.Reverse(next.Series.Wins[:])
	}
	// The old seed is public now. Derive the new one from it only against a computer,
	// or one person could work out the other's random fleet.
	next.Seed = rand.Text()
	next.Seeded = g.Seeded && g.Computer(engine.Player2)
	if next.Seeded {
		next.Seed = fmt.Sprintf("%.16x", record.DigestOf("rematch\n"+g.Seed))
	}
	for _, p := range []engine.Player{engine.Player1, engine.Player2} {
		if fleet := g.State.Side(p).Fleet; fleet.Len() > 0 && !g.Computer(p) && !people {
			fleets := append(slices.Clone(next.Series.Fleets), fleet)
			next.Series.Fleets = fleets[max(0, len(fleets)-ai.MaxRememberedFleets):]
		}
	}
	return &next
}

// guestOf returns the event that seats g's guest in the next game, if g has one.
func guestOf(g *record.Game, next *record.Header) []record.Event {
	if g.Computer(g.GuestSeat()) {
		return nil
	}
	return []record.Event{joinEvent(next, g.Guest, g.Profile(g.GuestSeat()))}
}
