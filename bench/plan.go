package bench

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"runtime"
	"strconv"
	"strings"
	"unicode/utf8"

	"periscope/ai"
	"periscope/ai/game"
	"periscope/bench/internal/journal"
	"periscope/bench/internal/report"
	"periscope/bench/internal/summary"
)

// Limits and defaults.
const (
	maxGames       = 1_000_000
	maxConcurrency = 1024
	maxSeedLength  = 256
	// Games with a model cost money, and some games' searches take longer.
	defaultGames, defaultSlowGames = 100, 20
	defaultSeed                    = "1"
	defaultReplay                  = "1-200"
)

// A plan is a Config that has been checked and filled in.
type plan struct {
	Config
	identity journal.Run
	// length is the number of games or of positions.
	length int
	// variant is that of drawn boards, or of the last listed one.
	variant game.Variant
	listed  []journal.Board
	// players ends with the solver if nobody asked for it.
	players    []*player
	solver     *player
	replay     report.Span
	conditions conditions
}

func newPlan(ctx context.Context, config Config) (p *plan, err error) {
	p = &plan{Config: config}
	p.Seed, p.Stdout, p.Stderr = cmp.Or(p.Seed, defaultSeed), cmp.Or(p.Stdout, io.Discard), cmp.Or(p.Stderr, io.Discard)
	for _, step := range []func() error{p.checkLimits, p.chooseGame, p.choosePlayers} {
		if err := step(); err != nil {
			return nil, err
		}
	}
	p.identify()
	if p.replay, err = parseReplay(p.Replay); err != nil {
		return nil, err
	}
	if p.conditions, err = parseConditions(p.FailIf, p.names(), summary.Ranking(p.identity)); err != nil || p.listed != nil {
		return p, err
	}
	// A fleet that cannot fit is refused before a folder is made.
	return p, p.variant.Check(game.Unpaced(ctx))
}

// identify settles what the run is, and its length.
func (p *plan) identify() {
	p.identity = journal.Run{Game: p.Game, Seed: p.Seed, Boards: journal.Listed}
	if p.Positions > 0 {
		p.identity.Mode = journal.Positions
	}
	if p.listed == nil {
		p.identity.Boards, p.identity.Parameters = journal.Drawn, journal.Describe(p.variant.Params())
	}
	usual := defaultGames
	if p.hasModel() || p.variant.Cost(game.Moving) != game.Instant {
		usual = defaultSlowGames
	}
	p.length = cmp.Or(p.Positions, p.Games, len(p.listed), usual)
}

func (p *plan) checkLimits() error {
	switch {
	case p.Games < 0 || p.Games > maxGames:
		return fmt.Errorf("--games must be from 1 to %d", maxGames)
	case p.Positions < 0 || p.Positions > maxGames:
		return fmt.Errorf("--positions must be from 1 to %d", maxGames)
	case p.Positions > 0 && p.Games > 0:
		return errors.New("give --games or --positions, not both")
	case p.Concurrency < 0 || p.Concurrency > maxConcurrency:
		return fmt.Errorf("--concurrency must be from 1 to %d", maxConcurrency)
	case len(p.Seed) > maxSeedLength || !utf8.ValidString(p.Seed):
		return fmt.Errorf("--seed must be text of at most %d bytes", maxSeedLength)
	case p.TokenBudget < 0:
		return errors.New("--token-budget cannot be negative")
	case p.CostBudget < 0 || math.IsNaN(p.CostBudget):
		return errors.New("--cost-budget must be a positive number")
	case p.OutageWait < 0:
		return errors.New("--outage-wait cannot be negative")
	}
	return nil
}

func parseReplay(text string) (report.Span, error) {
	text = cmp.Or(text, defaultReplay)
	from, to, isRange := strings.Cut(text, "-")
	if !isRange {
		to = from
	}
	first, firstErr := strconv.Atoi(strings.TrimSpace(from))
	last, lastErr := strconv.Atoi(strings.TrimSpace(to))
	if firstErr != nil || lastErr != nil || first < 1 || last < first {
		return report.Span{}, fmt.Errorf("--replay is %q: give a number or a range, such as 7 or 201-400", text)
	}
	return report.Span{First: first, Last: last}, nil
}

// chooseGame takes a game's parameters, in flags or in a boards file, to mean
// that game.
func (p *plan) chooseGame() error {
	params, err := ai.Games().Typed(p.params())
	if err != nil {
		return err
	}
	p.Parameters, p.Game = params, strings.ToLower(strings.TrimSpace(p.Game))
	if p.Game == "" && len(params) > 0 {
		p.Game = ai.Games().Infer(params).Name
	}
	definition, err := ai.Games().Find(p.Game)
	switch {
	case err != nil:
		return fmt.Errorf("--game is %q: the games are %s", p.Game, strings.Join(ai.Games().Names(), ", "))
	case !definition.Takes(params):
		for name := range params {
			if one := (game.Params{name: nil}); !definition.Takes(one) {
				err = fmt.Errorf("parameters such as --%s need --game %s", strings.ReplaceAll(name, "_", "-"), ai.Games().Infer(one).Name)
			}
		}
	case p.Boards != "":
		err = p.readBoards()
	default:
		p.Game = definition.Name
		p.variant, err = definition.New(params)
	}
	if err == nil && !p.variant.Duel() {
		return errors.New("a puzzle has no queries to grade: use --mode duel")
	}
	return err
}

// typicalMoves is a rough length of a game, or 1 for a position.
func (p *plan) typicalMoves() int {
	if p.Positions > 0 {
		return 1
	}
	return p.variant.Rules().Size().Area() * 6 / 7
}

// unit is what the run consists of: "games" or "positions".
func (p *plan) unit() string { return cmp.Or(p.identity.Mode, journal.Games) }

// cores is how much computing goes on at once.
func (p *plan) cores() int { return min(runtime.GOMAXPROCS(0), cmp.Or(p.Concurrency, maxConcurrency)) }
