package session

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"sync"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"
	"golang.org/x/sync/errgroup"

	"periscope/engine"
	"periscope/internal/record"
)

// A person was last seen at their latest event, or at their latest sighting if that is later. A sighting is
// stored only for someone who has no recent event, so quick play costs no extra write.
const (
	// sightingSlack is how out of date a sighting may be before a request replaces it.
	sightingSlack = 2 * time.Second
	// attendInterval is how often those who hold a stream are sighted.
	attendInterval = 3 * time.Second
	// recentSightings is how many sightings a server remembers having stored.
	recentSightings = 10_000
	// parallelSightings is how many are stored at once.
	parallelSightings = 16
)

// Presence is the part of a view that changes with no event. [Service.Look] fills it in.
type Presence struct {
	Now time.Time
	// LastSeen is zero for a computer and for a vacant seat.
	LastSeen [2]time.Time
	// ClaimableAt is when this seat may claim the game, unless the other is seen first. It is zero if it may not.
	ClaimableAt time.Time
}

type sighting struct {
	at time.Time
	// hungUp is set if the person was closing a stream.
	hungUp bool
}

// attendance is what one server knows of who is present. People are known by their
// token's digest, so that presence follows them into a rematch.
type attendance struct {
	stored *lru.Cache[record.Digest, time.Time]

	mu sync.Mutex
	// streams counts each person's open streams and long polls.
	streams map[record.Digest]int
}

func newAttendance() *attendance {
	stored, _ := lru.New[record.Digest, time.Time](recentSightings) // It fails only for a size below 1.
	return &attendance{stored: stored, streams: map[record.Digest]int{}}
}

func tokenOf(g *record.Game, p engine.Player) record.Digest {
	if p == g.CreatorSeat() {
		return g.Creator
	}
	return g.Guest
}

func sightingKey(token record.Digest) string { return fmt.Sprintf("seen %x", token[:12]) }

// noteRequest records that a seat has made a request.
func (s *Service) noteRequest(ctx context.Context, seat Seat) {
	now := s.config.Now()
	if seat.Player == engine.Nobody || now.Sub(seat.Game.LastActed(seat.Player)) < sightingSlack {
		return
	}
	token := tokenOf(seat.Game, seat.Player)
	if stored, _ := s.attendance.stored.Get(token); now.Sub(stored) >= sightingSlack {
		s.attendance.stored.Add(token, now)
		s.storeSighting(ctx, token, false)
	}
}

// storeSighting ignores a failure: the next sighting makes up for it, and no absence counts during an outage.
func (s *Service) storeSighting(ctx context.Context, token record.Digest, hungUp bool) {
	value := fmt.Sprint(s.config.Now().UnixMilli(), hungUp)
	_ = s.store.SaveKey(context.WithoutCancel(ctx), sightingKey(token), value, max(s.config.IdleTime, time.Hour))
}

// Attend counts a seat as present until leave is called. If ctx has been cancelled by then, the client has hung up.
func (s *Service) Attend(ctx context.Context, seat Seat) (leave func()) {
	if seat.Player == engine.Nobody {
		return func() {}
	}
	a, token := s.attendance, tokenOf(seat.Game, seat.Player)
	a.mu.Lock()
	defer a.mu.Unlock()
	a.streams[token]++
	return func() {
		a.mu.Lock()
		a.streams[token]--
		last := a.streams[token] == 0
		if last {
			delete(a.streams, token)
		}
		a.mu.Unlock()
		if last {
			// Forget the earlier sighting, so that the next request replaces this one.
			a.stored.Remove(token)
			s.storeSighting(ctx, token, ctx.Err() != nil)
		}
	}
}

func (a *attendance) holdsStream(token record.Digest) bool {
	a.mu.Lock()
	defer a.mu.Unlock()
	return a.streams[token] > 0
}

// recordAttendees stores a sighting of everyone who holds a stream on this server.
func (s *Service) recordAttendees() {
	s.attendance.mu.Lock()
	tokens := slices.Collect(maps.Keys(s.attendance.streams))
	s.attendance.mu.Unlock()
	var writes errgroup.Group
	writes.SetLimit(parallelSightings)
	for _, token := range tokens {
		writes.Go(func() error {
			if s.ctx.Err() != nil {
				return nil
			}
			s.storeSighting(s.ctx, token, false)
			// If the stream ended meanwhile, that write may have replaced the record of the hang-up.
			if !s.attendance.holdsStream(token) {
				s.storeSighting(s.ctx, token, true)
			}
			return nil
		})
	}
	_ = writes.Wait()
}

// lastSeen returns the latest sign of a person. If the store fails, it returns their latest event with the error.
func (s *Service) lastSeen(ctx context.Context, g *record.Game, p engine.Player) (sighting, error) {
	acted := sighting{at: g.LastActed(p)}
	if s.config.Now().Sub(acted.at) < sightingSlack {
		return acted, nil
	}
	value, err := s.store.LookUpKey(ctx, sightingKey(tokenOf(g, p)))
	var (
		at     int64
		hungUp bool
	)
	if n, _ := fmt.Sscan(value, &at, &hungUp); n == 2 && at >= acted.at.UnixMilli() {
		return sighting{time.UnixMilli(at).UTC(), hungUp}, nil
	}
	return acted, err
}

// absentSince returns when a person's absence starts to count. Nobody could be seen
// during an outage, so an absence starts no earlier than the end of the latest one.
func (s *Service) absentSince(ctx context.Context, g *record.Game, p engine.Player) (sighting, error) {
	outages, err := s.uptime.current(ctx)
	if err != nil {
		return sighting{}, s.storeError(ctx, err)
	}
	seen, err := s.lastSeen(ctx, g, p)
	if end := outages.end(); end.After(seen.at) {
		seen = sighting{at: end}
	}
	return seen, s.storeError(ctx, err)
}

// Look returns a seat with its Presence as of now.
func (s *Service) Look(ctx context.Context, seat Seat) Seat {
	g := seat.Game
	seat.Presence = Presence{Now: s.viewTime()}
	for i, p := range [...]engine.Player{engine.Player1, engine.Player2} {
		switch {
		case p == seat.Player:
			seat.LastSeen[i] = seat.Now
		case !g.Computer(p) && (p == g.CreatorSeat() || !g.Vacant()):
			// A view is still worth having if the store fails.
			seen, _ := s.lastSeen(ctx, g, p)
			seat.LastSeen[i] = seen.at
		}
	}
	if seat.Player != engine.Nobody && claimBarred(g, seat.Player) == "" {
		seen := seat.LastSeen[seat.Player.Other()-engine.Player1]
		seat.ClaimableAt = claimableAt(g, later(seen, s.uptime.known(ctx).end())).UTC()
	}
	return seat
}

// LookAtSaved returns the seat of someone who has a saved game's file. They may read its talk, and nobody is present.
func (s *Service) LookAtSaved(g *record.Game) Seat {
	return Seat{Game: g, Creator: true, Presence: Presence{Now: s.viewTime()}}
}

func (s *Service) viewTime() time.Time { return s.config.Now().UTC().Truncate(time.Millisecond) }

func later(a, b time.Time) time.Time {
	if a.After(b) {
		return a
	}
	return b
}
