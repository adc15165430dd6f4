package session

import (
	"context"
	"errors"
	"slices"

	"periscope/ai"
	"periscope/ai/game"
	"periscope/ai/referee"
	"periscope/engine"
	"periscope/internal/record"
)

// entry returns the computer player in a seat. A stored game can outlive the
// configuration that named its player, who then fails, so that the solver moves instead.
func (s *Service) entry(g *record.Game, p engine.Player) ai.Entry {
	if entry, found := s.config.Roster.Find(g.Seat(p)); found {
		return entry
	}
	return ai.Entry{Name: g.Seat(p), Player: missingPlayer{}}
}

type missingPlayer struct{ ai.Silent }

func (missingPlayer) Place(context.Context, ai.Turn) (ai.Decision, error) {
	return ai.Decision{}, &ai.Failure{Reason: ai.ProviderError, Advice: "the player is not configured on this server"}
}

func (m missingPlayer) Move(ctx context.Context, turn ai.Turn) (ai.Decision, error) {
	return m.Place(ctx, turn)
}

// setting returns p's context for a request. The purpose and n choose its random stream.
func setting(g *record.Game, purpose string, p engine.Player, n int) ai.Setting {
	random := game.Stream(g.Seed, purpose+string('0'+rune(p)), n)
	return ai.Setting{Locale: g.Language(), Rand: random, GameID: g.ID, Client: g.Client}
}

// history returns the shots up to a version, and what p may know of its opponent.
// Built-in players do not read the shots, so the list is not built for them.
func history(g *record.Game, p engine.Player, version int, entry ai.Entry) *ai.History {
	other := p.Other()
	past := &ai.History{Person: g.Duel() && !g.Computer(other) && !g.Profile(other).Assistant}
	if g.Series != nil {
		past.Fleets = slices.Clone(g.Series.Fleets)
	}
	if entry.BuiltIn() {
		return past
	}
	for _, e := range g.Log[:version] {
		if e.Type == record.Shot {
			hit := g.State.Side(e.Player).Seen.Hits.Has(e.Cell())
			shot := ai.Shot{Player: e.Player, Cell: e.Cell(), Hit: hit, Fallback: e.Fallback() != ""}
			past.Shots = append(past.Shots, shot)
		}
	}
	return past
}

func moveRequest(g *record.Game, p engine.Player, entry ai.Entry, given resources) referee.Request {
	purpose := "fleet"
	if g.State.Phase == engine.Battle {
		purpose = "move"
	}
	r := referee.Request{Entry: entry, Rules: g.Rules, State: g.State, Seat: p}
	r.Setting = setting(g, purpose, p, g.State.Side(p).Shots)
	r.Setting.History = history(g, p, g.Version(), entry)
	given.addTo(&r.Setting)
	return r
}

// resources are what the server gives a player for one call. Any of them may be nil.
type resources struct {
	pacer    game.Pacer
	analyzer ai.Analyzer
	meter    ai.Meter
}

func (r resources) addTo(setting *ai.Setting) {
	setting.Pacer, setting.Analyzer, setting.Meter = r.pacer, r.analyzer, r.meter
}

// ask makes one call to the referee. A built-in player's call is scheduled as a search,
// and a model's is metered.
func ask[T any](
	ctx context.Context, s *Service, g *record.Game, entry ai.Entry, label string, call func(resources) (T, error),
) (T, error) {
	if entry.BuiltIn() {
		return solve(ctx, s, searchFor(g.Header, game.Moving, label), func(pacer game.Pacer) (T, error) {
			return call(resources{pacer: pacer})
		})
	}
	analyzer := s.analyzerFor(g.Client)
	if !entry.IsModel() {
		return call(resources{analyzer: analyzer})
	}
	m := &meter{Service: s, game: g.ID, model: entry.Name, client: g.Client}
	result, err := call(resources{analyzer: analyzer, meter: m})
	if m.storeFailed.Load() {
		err = errStore
	}
	return result, err
}

// decide returns a legal move for the computer whose turn it is. The solver
// moves for a player that fails, so a game never hangs. An error comes from
// the context or the store, and the turn is retried later.
func (s *Service) decide(ctx context.Context, g *record.Game) (event record.Event, err error) {
	p, label := g.State.Turn, "place"
	if g.State.Phase == engine.Battle {
		label = "move"
	}
	moveOf := func(entry ai.Entry) (engine.Move, error) {
		return ask(ctx, s, g, entry, label, func(given resources) (engine.Move, error) {
			return referee.Move(ctx, moveRequest(g, p, entry, given))
		})
	}
	event.Move, err = moveOf(s.entry(g, p))
	event.Fallback = s.logFailure(ctx, g, p, err)
	if event.Fallback != "" {
		event.Move, err = moveOf(s.solver)
		if s.logFailure(ctx, g, p, err) != "" {
			event.Move, err = engine.Move{Kind: engine.Resign, Player: p}, nil
		}
	}
	if event.Move.Kind == engine.Place {
		event.Salt = salt(g, p)
	}
	return event, err
}

// logFailure logs a player's failure and returns its reason. It returns "" for
// any other error.
func (s *Service) logFailure(ctx context.Context, g *record.Game, p engine.Player, err error) ai.Reason {
	failure, failed := errors.AsType[*ai.Failure](err)
	if !failed {
		return ""
	}
	s.config.Logger.WarnContext(ctx, "a player failed",
		"game", g.ID, "player", g.Seat(p), "reason", failure.Reason, "advice", failure.Advice)
	return record.KnownReason(failure.Reason)
}

// conclude adds p's guess or challenge, out of turn, if the answers so far prove one.
// The solver challenges a secret board's impossible answers on behalf of any player.
// A model or bot may be slow, so it is asked only after its own move, when no request is blocked.
func (s *Service) conclude(ctx context.Context, d *record.Draft, p engine.Player, ownMove bool) error {
	_, deduces := d.Variant.(game.Deducer)
	if !deduces || d.State.Phase != engine.Battle || d.State.Asking || d.State.Side(p).Stopped {
		return nil
	}
	conclusionOf := func(entry ai.Entry) engine.Move {
		// A player that fails here is asked again on its turn.
		move, _ := ask(ctx, s, d.Game, entry, "move", func(given resources) (engine.Move, error) {
			move, _, err := referee.Conclude(ctx, moveRequest(d.Game, p, entry, given))
			return move, err
		})
		return move
	}
	var move engine.Move
	switch entry := s.entry(d.Game, p); {
	case entry.BuiltIn():
		move = conclusionOf(entry)
	case d.State.Side(p.Other()).Secret && conclusionOf(s.solver).Kind == engine.Challenge:
		move = engine.Move{Kind: engine.Challenge, Player: p}
	case ownMove && d.Computer(p):
		move = conclusionOf(entry)
	}
	if move.Kind == 0 {
		return ctx.Err()
	}
	return d.Add(record.Event{Move: move})
}
