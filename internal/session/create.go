package session

import (
	"cmp"
	"context"
	"crypto/rand"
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

// Create starts a game, or joins one that waits for anyone. If dealing it takes
// longer than wait, it is returned in phase preparing.
func (s *Service) Create(ctx context.Context, request NewGame, wait time.Duration) (Credentials, error) {
	deadline := time.Now().Add(wait)
	h, err := s.newHeader(request)
	if err != nil {
		return Credentials{}, err
	}
	var credentials Credentials
	stranger := JoinRequest{Profile: request.Profile, Key: request.Key}
	repeatable := request.Key != ""
	switch {
	case h.Public && repeatable:
		credentials, err = s.matchOnce(ctx, h, stranger)
	case h.Public:
		credentials, err = s.matchStranger(ctx, h, stranger)
	case repeatable:
		credentials, err = s.startOnce(ctx, h, request)
	default:
		credentials, err = s.startPrivate(ctx, h, rand.Text())
	}
	if err != nil {
		return Credentials{}, err
	}
	credentials.HasKey = request.HasKey
	g := s.awaitStart(ctx, credentials.Game, time.Until(deadline))
	credentials.Game = g
	abandoned := ctx.Err() != nil && !repeatable
	if abandoned || g.State.End == record.DealFailed {
		if credentials.Creator {
			// Nobody will receive the token. If a stranger has already joined, Delete resigns instead.
			_ = s.Delete(context.WithoutCancel(ctx), credentials.Seat)
		}
		return Credentials{}, cmp.Or(ctx.Err(), engine.Errorf(engine.TooComplex, "%s", g.EndDetail()))
	}
	return credentials, nil
}

// startPrivate starts a game that is not offered to strangers.
func (s *Service) startPrivate(ctx context.Context, h *record.Header, token string) (Credentials, error) {
	h.Creator = record.DigestOf(token)
	if !h.Computer(engine.Player2) {
		h.Invite = record.DigestOf(InviteFor(token))
	}
	g, err := s.start(ctx, h)
	if err != nil {
		return Credentials{}, err
	}
	return creatorsCredentials(g, token), nil
}

func creatorsCredentials(g *record.Game, token string) Credentials {
	credentials := Credentials{Seat: creatorsSeat(g), Token: token}
	if !g.Computer(engine.Player2) {
		credentials.Invite = InviteFor(token)
	}
	return credentials
}

// awaitStart waits until a new game is dealt, and it is not waiting for a computer.
func (s *Service) awaitStart(ctx context.Context, g *record.Game, wait time.Duration) *record.Game {
	// In a game with no person, that would mean waiting until the end.
	computersOnly := g.Computer(engine.Player1) && (g.Computer(engine.Player2) || !g.Duel())
	return s.Await(ctx, g, wait, func(g *record.Game) bool {
		return g.State.Phase != engine.Preparing && (computersOnly || !g.ComputerToMove())
	})
}

// start checks the client's quotas, stores a new game and starts its worker.
// It returns store.ErrConflict if the id is taken.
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
	if err := s.store.Create(ctx, d); errors.Is(err, store.ErrConflict) {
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

// firstDraft fails if no game with h's parameters is possible. A game that needs no random deal is
// ready at once; any other is left for a worker to deal.
func (s *Service) firstDraft(ctx context.Context, h *record.Header) (*record.Draft, error) {
	check := searchFor(h, game.Checking, "check")
	if err := cmp.Or(s.admit(check), s.admit(searchFor(h, game.Dealing, "deal"))); err != nil {
		return nil, err
	}
	ctx, release := s.untilClosed(ctx)
	defer release()
	_, err := solve(ctx, s, check, func(pacer game.Pacer) (any, error) { return nil, h.Variant.Check(pacer) })
	d := record.New(h)
	d.Now = s.config.Now()
	if _, dealt := h.Variant.(game.Dealer); dealt || err != nil {
		return d, err
	}
	return d, d.Add(record.Event{Type: record.Ready})
}

// deal draws a game's random shapes, board or clues, and makes it ready.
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

// salt returns the salt of p's board commitment. It is derived from the seed, so that a seed reproduces it.
func salt(g *record.Game, p engine.Player) string {
	sum := sha256.Sum256(fmt.Appendf(nil, "salt %d\n%s", p, g.Seed))
	return hex.EncodeToString(sum[:16])
}
