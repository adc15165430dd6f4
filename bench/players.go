package bench

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"periscope/ai"
	"periscope/bench/internal/journal"
	"periscope/engine"
	"periscope/llm"
)

const referenceName = "solver"

// A player is an entry of the roster that takes part in a run.
type player struct {
	ai.Entry
	// model and endpoint are nil unless the player is a language model.
	model    *llm.Model
	endpoint *endpoint
	// referenceOnly marks the solver when it plays only to be compared with.
	referenceOnly bool
}

// ask returns a player's answer to a turn. With a fallback in its conduct there is none.
func (p *player) ask(ctx context.Context, key journal.Key, move int, try func(ai.Meter) (engine.Move, error)) (engine.Move, journal.Conduct, error) {
	if err := ctx.Err(); err != nil {
		return engine.Move{}, journal.Conduct{}, err
	}
	if p.endpoint != nil {
		return p.endpoint.ask(ctx, key, move, try)
	}
	answer, err := try(nil)
	if failure, failed := errors.AsType[*ai.Failure](err); failed {
		return answer, journal.Conduct{Rejected: []ai.Reason{failure.Reason}, Fallback: true}, nil
	}
	return answer, journal.Conduct{}, err
}

func (p *player) record() journal.Player {
	if p.model == nil {
		return journal.Player{Name: p.Name}
	}
	rules := "built-in"
	if p.model.Rules != "" {
		rules = "custom"
	}
	return journal.Player{Name: p.Name, Settings: map[string]string{
		"model": p.model.ID, "prompt": string(p.model.Prompt), "locale": string(p.locale()),
		"rules": rules, "fingerprint": p.model.Fingerprint(),
	}}
}

func (p *player) locale() ai.Locale {
	if p.model == nil {
		return ai.English
	}
	return cmp.Or(p.model.Locale, ai.English)
}

func (p *player) key(game int) journal.Key { return journal.Key{Player: p.Name, Number: game} }

func (p *plan) choosePlayers() error {
	if p.Roster == nil {
		p.Roster = append(ai.Builtins(), llm.Entries(p.Models)...)
	}
	names := slices.DeleteFunc(slices.Clone(p.Players), func(name string) bool { return strings.TrimSpace(name) == "" })
	if len(names) == 0 {
		// Nobody pays for a model that they did not name.
		builtins := slices.DeleteFunc(slices.Clone(p.Roster), ai.Entry.IsModel)
		names = builtins.Names(p.Game)
	}
	for _, name := range names {
		if err := p.addPlayer(name); err != nil {
			return err
		}
	}
	if p.solver == nil {
		entry, _ := append(slices.Clip(p.Roster), ai.Builtins()...).Find(referenceName)
		p.solver = &player{Entry: entry, referenceOnly: true}
		p.players = append(p.players, p.solver)
	}
	return nil
}

func (p *plan) addPlayer(name string) error {
	entry, found := p.Roster.Find(name)
	choices := strings.Join(p.Roster.Names(p.Game), ", ")
	switch {
	case !found && (ai.Entry{Name: strings.ToLower(strings.TrimSpace(name))}).IsModel():
		return fmt.Errorf("no model is called %q: set --llm-model for llm, or list NAME in a --models file for llm:NAME; the players are %s",
			name, choices)
	case !found || !entry.Plays(p.Game):
		return fmt.Errorf("%q does not play %s: the players are %s", name, p.Game, choices)
	case p.find(entry.Name) != nil:
		return fmt.Errorf("--players names %s twice", entry.Name)
	}
	added := &player{Entry: entry}
	if i := slices.IndexFunc(p.Models, func(m llm.Model) bool { return m.Name == entry.Name }); i >= 0 {
		added.model = new(p.Models[i].WithDefaults())
		if p.CostBudget > 0 && added.model.Price == (llm.Price{}) {
			return fmt.Errorf("--cost-budget needs a price for %s: set price_per_million in a --models file, or use --token-budget",
				entry.Name)
		}
	}
	if entry.Name == referenceName {
		p.solver = added
	}
	p.players = append(p.players, added)
	return nil
}

func (p *plan) find(name string) *player {
	if i := slices.IndexFunc(p.players, func(who *player) bool { return who.Name == name }); i >= 0 {
		return p.players[i]
	}
	return nil
}

func (p *plan) hasModel() bool {
	return slices.ContainsFunc(p.players, func(who *player) bool { return who.model != nil })
}
