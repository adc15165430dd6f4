package bench

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"periscope/ai"
	"periscope/ai/game"
	"periscope/bench/internal/journal"
	"periscope/bench/internal/plan"
)

const (
	defaultSeed  = "1"
	defaultGames = 100
	// defaultSlowGames is for runs with a model, which cost money, and for games whose solver is slow.
	defaultSlowGames = 20
)

// newPlan checks a Config and fills in its defaults. If released is set, the plan
// has the positions, prompt and players that an earlier release gave it.
func newPlan(ctx context.Context, c Config, released bool) (*plan.Plan, error) {
	if err := c.checkLimits(); err != nil {
		return nil, err
	}
	p := &plan.Plan{
		Run:         journal.Run{Seed: cmp.Or(c.Seed, defaultSeed)},
		Concurrency: c.Concurrency, TokenBudget: c.TokenBudget, CostBudget: c.CostBudget, OutageWait: c.OutageWait,
		SamePlayers: c.SamePlayers,
	}
	if c.Positions > 0 {
		p.Mode = journal.Positions
	}
	if err := chooseGame(p, c); err != nil {
		return nil, err
	}
	// A fleet that cannot fit is refused before a folder is made.
	if err := p.Variant.Check(game.Unpaced(ctx)); err != nil && p.Listed == nil {
		return nil, err
	}
	if !released {
		p.PromptVersion = journal.PromptVersion
		if err := chooseSelection(ctx, p, c); err != nil {
			return nil, err
		}
	}
	if err := choosePlayers(p, c); err != nil {
		return nil, err
	}
	games := defaultGames
	if p.HasModel() || p.Variant.Cost(game.Moving) != game.Instant {
		games = defaultSlowGames
	}
	p.Length = cmp.Or(c.Positions, c.Games, len(p.Listed), games)

	if p.Listed != nil {
		p.Boards = journal.Listed
		return p, nil
	}
	p.Boards = journal.Drawn
	p.Parameters = journal.Describe(p.Variant.Params())
	return p, nil
}

// chooseGame sets the plan's game and variant. If no game is named, the parameters
// imply one, whether they are in the Config or in a boards file.
func chooseGame(p *plan.Plan, c Config) error {
	params, err := ai.Games().Typed(c.Parameters)
	if err != nil {
		return err
	}
	// A player's queries are the same with or without an opponent.
	if strings.EqualFold(strings.TrimSpace(game.Get(params, "mode", "")), "single") {
		params["mode"] = "duel"
	}
	p.Game = strings.ToLower(strings.TrimSpace(c.Game))
	if p.Game == "" && len(params) > 0 {
		p.Game = ai.Games().Infer(params).Name
	}
	definition, err := ai.Games().Find(p.Game)
	if err != nil {
		return fmt.Errorf("--game is %q: the games are %s", p.Game, strings.Join(ai.Games().Names(), ", "))
	}
	for name := range params {
		if one := (game.Params{name: nil}); !definition.Takes(one) {
			flag := strings.ReplaceAll(name, "_", "-")
			return fmt.Errorf("parameters such as --%s need --game %s", flag, ai.Games().Infer(one).Name)
		}
	}
	if c.Boards != "" {
		err = readBoards(p, c.Boards, params)
	} else {
		p.Game = definition.Name
		p.Variant, err = definition.New(params)
	}
	if err == nil && !p.Variant.Duel() {
		return errors.New("a puzzle has no queries to grade: use --mode duel")
	}
	return err
}
