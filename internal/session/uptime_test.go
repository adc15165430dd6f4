package session

import (
	"context"
	"errors"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"periscope/ai"
	"periscope/engine"
	"periscope/internal/store"
	"periscope/internal/store/storetest"
)

// A failingStore refuses heartbeats while it is down.
type failingStore struct {
	store.Store
	down atomic.Bool
}

func (s *failingStore) Check(context.Context) error {
	if s.down.Load() {
		return errors.New("connection refused")
	}
	return nil
}

// battle seats two people with a clock, on Player 1's first turn.
func battle(t *testing.T, s *Service, moveSeconds int) (host, guest Credentials) {
	t.Helper()
	variant, _ := ai.Games().New("submarine", nil)
	host, err := s.Create(t.Context(), NewGame{Variant: variant, Opponent: "human", MoveSeconds: moveSeconds}, 0)
	storetest.Want(t, err, nil)
	guest, err = s.Join(t.Context(), host.Game, JoinRequest{Invite: host.Invite})
	storetest.Want(t, err, nil)
	for _, person := range []Credentials{host, guest} {
		_, err = s.Play(t.Context(), reopened(t, s, person), Action{Kind: engine.Place, Random: true}, 0)
		storetest.Want(t, err, nil)
	}
	return host, guest
}

func reopened(t *testing.T, s *Service, person Credentials) Seat {
	t.Helper()
	seat, err := s.Open(t.Context(), person.Game.ID, person.Token)
	storetest.Want(t, err, nil)
	return seat
}

func TestTimeInWhichNoMoveCouldBeTakenIsGivenBack(t *testing.T) {
	const outage = 33 * time.Second
	for name, test := range map[string]struct {
		// interrupt lasts for the outage, and returns the server to go on with.
		interrupt func(*testing.T, *Service, *failingStore) *Service
		left      time.Duration
	}{
		"the server restarts": {func(t *testing.T, s *Service, _ *failingStore) *Service {
			s.Close()
			time.Sleep(outage)
			return start(t, s.config)
		}, 80 * time.Second},
		"the store fails": {func(t *testing.T, s *Service, shared *failingStore) *Service {
			start(t, s.config)
			shared.down.Store(true)
			time.Sleep(outage)
			shared.down.Store(false)
			return s
		}, 80 * time.Second},
		"one of two servers restarts": {func(t *testing.T, s *Service, _ *failingStore) *Service {
			other := start(t, s.config)
			s.Close()
			time.Sleep(outage)
			defer other.Close()
			return start(t, s.config)
		}, 80*time.Second - 2*outage},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				shared := &failingStore{Store: memory()}
				s := start(t, Config{Store: shared, IdleTime: time.Hour})
				host, _ := battle(t, s, 100)
				short, _ := battle(t, s, 30)
				for range 2 {
					time.Sleep(10 * time.Second)
					s = test.interrupt(t, s, shared)
				}
				time.Sleep(time.Second)
				left := time.Until(reopened(t, s, host).Game.Deadline())
				if (left - test.left).Abs() > 3*time.Second {
					t.Errorf("%v is left, want %v", left, test.left)
				}
				wantOver := test.left < time.Minute
				if over := reopened(t, s, short).Game.Closed(); over != wantOver {
					t.Errorf("the game with a 30 s clock is over: %v", over)
				}
				time.Sleep(left + time.Second)
				if g, _ := shared.Load(t.Context(), host.Game.ID); g.State.End != engine.Timeout {
					t.Errorf("after the time given back, the game's end is %q", g.State.End)
				}
			})
		})
	}
}

func TestAnOutageIsNoAbsence(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := start(t, Config{Store: memory(), IdleTime: time.Hour})
		_, guest := battle(t, s, 0)
		time.Sleep(5 * time.Second)
		s.Close()
		time.Sleep(10 * time.Minute)
		s = start(t, s.config)
		for _, want := range []engine.Code{CannotClaim, ""} {
			_, err := s.Play(t.Context(), reopened(t, s, guest), Action{Kind: engine.Resign, Claim: true}, 0)
			if engine.CodeOf(err) != want {
				t.Errorf("the claim gave %v, want %q", err, want)
			}
			time.Sleep(claimAfter)
		}
	})
}
