package session

import (
	"cmp"
	"context"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"strings"
	"time"

	"github.com/google/uuid"

	"periscope/ai"
	"periscope/api/internal/record"
	"periscope/engine"
	"periscope/internal/game"
)

// NewGame asks for a game, by default against the solver.
type NewGame struct {
	Variant game.Variant
	// Player1 and Opponent are as typed: "human", or a name in the roster.
	Player1, Opponent string
	Locale            ai.Locale
	Silent            bool
	// Seed is empty unless the creator chose one.
	Seed string
	// Client is who asks, for the limit on games per client.
	Client string
}

// UsesModel reports whether the game would spend the operator's model credit.
func (s *Service) UsesModel(request NewGame) bool {
	first, _ := s.config.Roster.Find(request.Player1)
	second, _ := s.config.Roster.Find(request.Opponent)
	return first.IsModel() || second.IsModel()
}

// Create starts a game. If making it takes longer than wait, it is returned in
// phase preparing.
func (s *Service) Create(ctx context.Context, request NewGame, wait time.Duration) (Credentials, error) {
	deadline := time.Now().Add(wait)
	credentials := Credentials{Token: rand.Text()}
	h := &record.Header{
		ID: uuid.NewString(), Variant: request.Variant, Client: request.Client,
		Locale: cmp.Or(request.Locale, ai.English), Talk: !request.Silent,
		Seed: cmp.Or(request.Seed, rand.Text()), Seeded: request.Seed != "",
		Creator: record.DigestOf(credentials.Token),
	}
	for i, name := range []string{cmp.Or(request.Player1, record.Human), cmp.Or(request.Opponent, "solver")} {
		var err error
		if h.Seats[i], err = s.seatName(name, h.Name()); err != nil {
			return Credentials{}, err
		}
	}
	if !h.Computer(engine.Player2) {
		credentials.Invite = rand.Text()
		h.Invite = record.DigestOf(credentials.Invite)
	}
	if s.UsesModel(request) {
		if err := s.checkDailyTokens(ctx); err != nil {
			return Credentials{}, err
		}
	}
	if err := s.countNewGames(ctx, h.Client, 0); err != nil {
		return Credentials{}, err
	}
	d, err := s.firstDraft(ctx, h)
	if err != nil {
		return Credentials{}, s.interrupted(err)
	}
	if err := s.config.Store.Create(ctx, d); err != nil {
		return Credentials{}, s.storeError(ctx, err)
	}
	// A limit reached here applies to the client's next game.
	_ = s.countNewGames(context.WithoutCancel(ctx), h.Client, 1)
	s.config.Metrics.GamesCreated.WithLabelValues(h.Name(), h.Kind(engine.Player2)).Inc()
	s.startWorker(d.Game)

	// A game that plays itself is for watching, so nobody waits for its moves.
	watched := h.Computer(engine.Player1) && (h.Computer(engine.Player2) || !h.Duel())
	g := s.Await(ctx, d.Game, time.Until(deadline), func(g *record.Game) bool {
		return g.State.Phase != engine.Preparing && (watched || !g.ComputerToMove())
	})
	if g.State.End == record.DealFailed || ctx.Err() != nil {
		// Nobody will ever hold this game's token. If deleting fails, it expires.
		_ = s.config.Store.Delete(context.WithoutCancel(ctx), g)
		return Credentials{}, cmp.Or(ctx.Err(), engine.Errorf(engine.TooComplex, "%s", g.EndDetail()))
	}
	credentials.Seat = creatorsSeat(g)
	return credentials, nil
}

// countNewGames adds n to a client's games of this hour, and fails once they
// reach the limit. Without it, one client could fill the store with finished games.
func (s *Service) countNewGames(ctx context.Context, client string, n int64) error {
	limit := int64(s.config.NewGamesPerHour)
	if limit == 0 {
		return nil
	}
	now := time.Now().UTC()
	games, err := s.config.Store.Add(ctx, "new:"+now.Format("2006-01-02T15:")+client, n, time.Hour)
	if games >= limit {
		return untilNext(time.Hour, now,
			engine.Errorf(RateLimited, "you may create %d games an hour (--max-new-games-per-hour): come back after the next full hour, UTC", limit))
	}
	return s.storeError(ctx, err)
}

// seatName returns the canonical name of a player that can play a game.
func (s *Service) seatName(typed, gameName string) (string, error) {
	if strings.EqualFold(strings.TrimSpace(typed), record.Human) {
		return record.Human, nil
	}
	entry, found := s.config.Roster.Find(typed)
	if found && entry.Plays(gameName) {
		return entry.Name, nil
	}
	choices := strings.Join(append(s.config.Roster.Names(gameName), record.Human), ", ")
	asked := ai.Entry{Name: strings.ToLower(strings.TrimSpace(typed))}
	switch {
	case found:
		return "", engine.Errorf(UnknownOpponent, "%s does not play %s: choose from %s", entry.Name, gameName, choices)
	case asked.Name == "llm" || asked.IsModel() && !strings.Contains(choices, "llm"):
		return "", engine.Errorf(LLMNotConfigured, "that model is not configured: start the server with --llm-model and "+
			"either --llm-base-url or OPENAI_API_KEY, or with a --models file; or choose from %s", choices)
	}
	return "", engine.Errorf(UnknownOpponent, "there is no player %.40q: choose from %s", typed, choices)
}

// firstDraft refuses a game that can never be made. One that needs no deal is
// ready at once, and any other is dealt in the background.
func (s *Service) firstDraft(ctx context.Context, h *record.Header) (*record.Draft, error) {
	if !h.Duel() && !h.Computer(engine.Player2) {
		return nil, engine.Errorf(engine.InvalidParameters, `this mode has one player: leave "opponent" out, or choose mode duel`)
	}
	check := searchFor(h, game.Checking, "check")
	if err := cmp.Or(s.admit(check), s.admit(searchFor(h, game.Dealing, "deal"))); err != nil {
		return nil, err
	}
	ctx, release := s.untilClosed(ctx)
	defer release()
	_, err := solve(ctx, s, check, func(ctx context.Context) (struct{}, error) { return struct{}{}, h.Variant.Check(ctx) })
	d := record.New(h)
	d.Now = s.config.Now()
	if _, dealt := h.Variant.(game.Dealer); dealt || err != nil {
		return d, err
	}
	return d, d.Add(record.Event{Type: record.Ready})
}

// deal draws what a game needs, and makes it ready.
func (s *Service) deal(ctx context.Context, g *record.Game) error {
	deal, err := solve(ctx, s, searchFor(g.Header, game.Dealing, "deal"), func(ctx context.Context) (game.Deal, error) {
		return g.Variant.(game.Dealer).Deal(ctx, g.Seed)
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
