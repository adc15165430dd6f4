package bench

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"periscope/ai"
	"periscope/ai/game"
	"periscope/bench/internal/journal"
	"periscope/llm"
)

const referenceName = game.Solver

// A player is an entry of the roster that takes part in a run.
type player struct {
	ai.Entry
	// model is nil unless the player is a language model.
	model *llm.Model
	// bot is nil unless the player is a program of its own.
	bot bot
	// endpoint is set for a model and for a bot, while the run plays.
	endpoint *endpoint
	// referenceOnly marks the solver when it plays only to be compared with.
	referenceOnly bool
}

// A bot is a player that runs as another program, and takes one turn at a time.
type bot interface{ Fingerprint() string }

// external reports whether the player's moves come from outside this process,
// so that each is saved as it is made.
func (p *player) external() bool { return p.model != nil || p.bot != nil }

// price is nil for a player that has none.
func (p *player) price() *journal.Price {
	if p.model == nil || p.model.Price == (llm.Price{}) {
		return nil
	}
	return new(journal.Price(p.model.Price))
}

func (p *player) record() journal.Player {
	if p.bot != nil {
		return journal.Player{Name: p.Name, Settings: map[string]string{"kind": "bot", "fingerprint": p.bot.Fingerprint()}}
	}
	if p.model == nil {
		return journal.Player{Name: p.Name}
	}
	rules := "built-in"
	if p.model.Rules != "" {
		rules = "custom"
	}
	return journal.Player{Name: p.Name, Price: p.price(), Settings: map[string]string{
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
		// Nobody pays for a model, or starts a program, that they did not name.
		builtins := slices.DeleteFunc(slices.Clone(p.Roster), func(e ai.Entry) bool { return e.IsModel() || botOf(e) != nil })
		names = builtins.Names(p.Game)
	}
	for _, name := range names {
		if err := p.addPlayer(name); err != nil {
			return err
		}
	}
	// In the position test the solver scores 100 by definition.
	if p.solver == nil && p.Positions == 0 {
		entry, _ := append(slices.Clip(p.Roster), ai.Builtins()...).Find(referenceName)
		p.solver = &player{Entry: entry, referenceOnly: true}
		p.players = append(p.players, p.solver)
	}
	return nil
}

func botOf(e ai.Entry) bot {
	if b, ok := e.Player.(bot); ok && !e.IsModel() {
		return b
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
	case !found && strings.HasPrefix(strings.ToLower(strings.TrimSpace(name)), "bot:"):
		return fmt.Errorf("no bot is called %q: list it under bots in a --models file; the players are %s", name, choices)
	case !found || !entry.Plays(p.Game):
		return fmt.Errorf("%q does not play %s: the players are %s", name, p.Game, choices)
	case p.find(entry.Name) != nil:
		return fmt.Errorf("--players names %s twice", entry.Name)
	}
	added := &player{Entry: entry, bot: botOf(entry)}
	if i := slices.IndexFunc(p.Models, func(m llm.Model) bool { return m.Name == entry.Name }); i >= 0 {
		added.model = new(p.Models[i].WithDefaults())
		if p.CostBudget > 0 && added.price() == nil {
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

func (p *plan) names() (names []string) {
	for _, who := range p.players {
		names = append(names, who.Name)
	}
	return names
}

func (p *plan) hasModel() bool {
	return slices.ContainsFunc(p.players, func(who *player) bool { return who.model != nil })
}
