package session

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"time"

	"periscope/ai/game"
	"periscope/engine"
	"periscope/internal/record"
	"periscope/internal/store"
)

// Create starts a game, or joins one that waits for anyone. If making it takes
// longer than wait, it is returned in phase preparing.
func (s *Service) Create(ctx context.Context, request NewGame, wait time.Duration) (Credentials, error) {
	deadline := time.Now().Add(wait)
	h, credentials, err := s.newHeader(request)
	if err != nil {
		return Credentials{}, err
	}
	stranger := JoinRequest{Profile: request.Profile, Key: request.Key}
	repeatable := h.Public && request.Key != ""
	switch {
	case repeatable:
		credentials, err = s.meetOnce(ctx, h, stranger)
	case h.Public:
		credentials, err = s.meet(ctx, h, stranger)
	default:
		if credentials.Game, err = s.start(ctx, h); err == nil {
			credentials.Seat = creatorsSeat(credentials.Game)
		}
	}
	if err != nil {
		return Credentials{}, err
	}
	g := s.awaitStart(ctx, credentials.Game, time.Until(deadline))
	if g.State.End == record.DealFailed || ctx.Err() != nil && !repeatable {
		if credentials.Creator {
			// Nobody will hold its token, but a stranger may already have the other seat.
			_ = s.Delete(context.WithoutCancel(ctx), creatorsSeat(g))
		}
		return Credentials{}, cmp.Or(ctx.Err(), engine.Errorf(engine.TooComplex, "%s", g.EndDetail()))
	}
	credentials.Game = g
	return credentials, nil
}

// awaitStart waits until a new game is dealt, and a person may act in it.
func (s *Service) awaitStart(ctx context.Context, g *record.Game, wait time.Duration) *record.Game {
	// A game that plays itself is for watching, so nobody waits for its moves.
	watched := g.Computer(engine.Player1) && (g.Computer(engine.Player2) || !g.Duel())
	return s.Await(ctx, g, wait, func(g *record.Game) bool {
		return g.State.Phase != engine.Preparing && (watched || !g.ComputerToMove())
	})
}

// start stores a new game, within its client's limits, and sets it going. If one
// has its id already, the error is store.ErrConflict.
func (s *Service) start(ctx context.Context, h *record.Header, events ...record.Event) (*record.Game, error) {
	if s.HasModel(h) {
		if err := s.checkDailyTokens(ctx, h.Client); err != nil {
			return nil, err
		}
	}
	if err := s.countNewGames(ctx, h.Client, 0); err != nil {
		return nil, err
	}
	d, err := s.firstDraft(ctx, h)
	if err != nil {
		return nil, s.interrupted(err)
	}
	for _, e := range events {
		if err := d.Add(e); err != nil {
			return nil, err
		}
	}
	if err := s.config.Store.Create(ctx, d); errors.Is(err, store.ErrConflict) {
		return nil, err
	} else if err != nil {
		return nil, s.storeError(ctx, err)
	}
	// A limit reached here applies to the client's next game.
	_ = s.countNewGames(context.WithoutCancel(ctx), h.Client, 1)
	s.config.Metrics.GamesCreated.WithLabelValues(h.Name(), h.Kind(engine.Player2)).Inc()
	s.startWorker(d.Game)
	return d.Game, nil
}

// countNewGames adds n to a client's games of this hour, and fails once they
// reach the limit. Without it, one client could fill the store with finished games.
func (s *Service) countNewGames(ctx context.Context, client string, n int64) error {
	limit := int64(s.config.NewGamesPerHour)
	if limit == 0 {
		return nil
	}
	now := time.Now().UTC()
	games, err := s.config.Store.Increment(ctx, "new:"+now.Format("2006-01-02T15:")+client, n, time.Hour)
	if games >= limit {
		return untilNext(time.Hour, now,
			engine.Errorf(RateLimited, "you may create %d games an hour (--max-new-games-per-hour): come back after the next full hour, UTC", limit))
	}
	return s.storeError(ctx, err)
}

// firstDraft refuses a game that can never be made. One that needs no deal is
// ready at once, and any other is dealt in the background.
func (s *Service) firstDraft(ctx context.Context, h *record.Header) (*record.Draft, error) {
	check := searchFor(h, game.Checking, "check")
	if err := cmp.Or(s.admit(check), s.admit(searchFor(h, game.Dealing, "deal"))); err != nil {
		return nil, err
	}
	ctx, release := s.untilClosed(ctx)
	defer release()
	_, err := solve(ctx, s, check, func(pacer game.Pacer) (struct{}, error) { return struct{}{}, h.Variant.Check(pacer) })
	d := record.New(h)
	d.Now = s.config.Now()
	if _, dealt := h.Variant.(game.Dealer); dealt || err != nil {
		return d, err
	}
	return d, d.Add(record.Event{Type: record.Ready})
}

// deal draws what a game needs, and makes it ready.
func (s *Service) deal(ctx context.Context, g *record.Game) error {
	deal, err := solve(ctx, s, searchFor(g.Header, game.Dealing, "deal"), func(pacer game.Pacer) (game.Deal, error) {
		return g.Variant.(game.Dealer).Deal(pacer, g.Seed)
	})
	event := record.Event{Type: record.Ready, Deal: &deal, Salt: salt(g, engine.Player2)}
	if engine.CodeOf(err) != "" {
		event = record.Event{Type: record.Finished, Text: err.Error()}
	} else if err != nil {
		return err
	}
	_, err = s.update(ctx, g, func(d *record.Draft) error {
		if d.State.Phase != engine.Preparing {
			return nil
		}
		return d.Add(event)
	})
	return err
}

// salt follows from the seed, so that a seed reproduces the commitment too.
func salt(g *record.Game, p engine.Player) string {
	sum := sha256.Sum256(fmt.Appendf(nil, "salt %d\n%s", p, g.Seed))
	return hex.EncodeToString(sum[:16])
}
