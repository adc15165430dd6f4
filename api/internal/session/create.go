package session

import (
	"cmp"
	"context"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/google/uuid"

	"periscope/ai"
	"periscope/api/internal/record"
	"periscope/api/internal/store"
	"periscope/engine"
	"periscope/internal/game"
)

// NewGame asks for a game, by default against the solver.
type NewGame struct {
	Variant game.Variant
	// Player1 and Opponent are as typed: "human", a name in the roster,
	// or for Opponent "anyone".
	Player1, Opponent string
	Locale            ai.Locale
	Silent            bool
	// Seed is empty unless the creator chose one.
	Seed string
	// Profile is how whoever asks is shown.
	Profile record.Profile
	// MoveSeconds is a person's time for a move, or 0 for no clock.
	MoveSeconds int
	// Client is who asks, for the limit on games per client.
	Client string
}

// UsesModel reports whether the game would spend the operator's model credit.
func (s *Service) UsesModel(request NewGame) bool {
	first, _ := s.config.Roster.Find(request.Player1)
	second, _ := s.config.Roster.Find(request.Opponent)
	return first.IsModel() || second.IsModel()
}

// HasModel is UsesModel for a game that exists.
func (s *Service) HasModel(h *record.Header) bool {
	return s.UsesModel(NewGame{Player1: h.Seats[0], Opponent: h.Seats[1]})
}

// Create starts a game, or joins one that waits for anyone. If making it takes
// longer than wait, it is returned in phase preparing.
func (s *Service) Create(ctx context.Context, request NewGame, wait time.Duration) (Credentials, error) {
	deadline := time.Now().Add(wait)
	h, credentials, err := s.newHeader(request)
	if err != nil {
		return Credentials{}, err
	}
	if h.Public {
		credentials, err = s.meet(ctx, h, credentials, request.Profile)
	} else if credentials.Game, err = s.start(ctx, h); err == nil {
		credentials.Seat = creatorsSeat(credentials.Game)
	}
	if err != nil {
		return Credentials{}, err
	}

	// A game that plays itself is for watching, so nobody waits for its moves.
	watched := h.Computer(engine.Player1) && (h.Computer(engine.Player2) || !h.Duel())
	g := s.Await(ctx, credentials.Game, time.Until(deadline), func(g *record.Game) bool {
		return g.State.Phase != engine.Preparing && (watched || !g.ComputerToMove())
	})
	if g.State.End == record.DealFailed || ctx.Err() != nil {
		if credentials.Creator {
			s.discard(ctx, g)
		}
		return Credentials{}, cmp.Or(ctx.Err(), engine.Errorf(engine.TooComplex, "%s", g.EndDetail()))
	}
	credentials.Game = g
	return credentials, nil
}

// discard deletes a game whose token nobody will ever hold. If that fails, it expires.
func (s *Service) discard(ctx context.Context, g *record.Game) {
	_ = s.config.Store.Delete(context.WithoutCancel(ctx), g)
}

// newHeader checks a request, and returns its game's header and the creator's secrets.
func (s *Service) newHeader(request NewGame) (_ *record.Header, creator Credentials, err error) {
	creator.Token = rand.Text()
	h := &record.Header{
		ID: uuid.NewString(), Variant: request.Variant, Client: request.Client,
		Locale: cmp.Or(request.Locale, ai.English), Talk: !request.Silent,
		Seed: cmp.Or(request.Seed, rand.Text()), Seeded: request.Seed != "",
		Creator: record.DigestOf(creator.Token), MoveSeconds: int32(request.MoveSeconds),
		Public: strings.EqualFold(request.Opponent, Anyone),
	}
	if h.Public {
		request.Opponent = record.Human
	}
	shown := [2]record.Profile{request.Profile}
	for i, name := range []string{cmp.Or(request.Player1, record.Human), cmp.Or(request.Opponent, "solver")} {
		if h.Seats[i], err = s.seatName(name, h.Name()); err != nil {
			return nil, creator, err
		}
		if entry, found := s.config.Roster.Find(h.Seats[i]); found {
			shown[i] = record.Profile{Name: entry.Title}
		}
	}
	h.Profiles = profiles(shown[0], shown[1])
	switch most := int(s.config.IdleTime.Seconds()); {
	case request.MoveSeconds > most:
		err = game.Invalid("move_seconds", "is %d, and this server keeps an idle game for %d (--game-ttl)", request.MoveSeconds, most)
	case !h.Duel() && !h.Computer(engine.Player2):
		err = engine.Errorf(engine.InvalidParameters, `this mode has one player: leave "opponent" out, or choose mode duel`)
	case h.Public && h.Seeded:
		err = game.Invalid("seed", `would give away a stranger's random fleet: leave it out with "opponent": "anyone"`)
	case h.Public && h.Computer(engine.Player1):
		err = game.Invalid("player1", `must be a person with "opponent": "anyone": leave it out`)
	case !h.Computer(engine.Player2) && !h.Public:
		creator.Invite = rand.Text()
		h.Invite = record.DigestOf(creator.Invite)
	}
	return h, creator, err
}

// profiles returns nil, which takes no room, for seats that have none.
func profiles(first, second record.Profile) *[2]record.Profile {
	if first == second && first == (record.Profile{}) {
		return nil
	}
	return &[2]record.Profile{first, second}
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
