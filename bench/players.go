package bench

import (
	"crypto/rand"
	"crypto/sha256"
	"fmt"
	"os"
	"slices"
	"strings"
	"sync"

	"periscope/ai"
	"periscope/ai/game"
	"periscope/bench/internal/plan"
	"periscope/llm"
)

// choosePlayers sets the plan's players. A model or a bot plays only if it is named.
func choosePlayers(p *plan.Plan, c Config) error {
	roster := c.Roster
	if roster == nil {
		roster = append(ai.Builtins(), llm.Entries(c.Models)...)
	}
	names := slices.DeleteFunc(slices.Clone(c.Players), func(name string) bool { return strings.TrimSpace(name) == "" })
	if len(names) == 0 {
		isExternal := func(e ai.Entry) bool { return e.IsModel() || botOf(e) != nil }
		names = slices.DeleteFunc(slices.Clone(roster), isExternal).Names(p.Game)
	}
	for _, name := range names {
		entry, err := findEntry(roster, name, p.Game)
		if err != nil {
			return err
		}
		if p.Find(entry.Name) != nil {
			return fmt.Errorf("--players names %s twice", entry.Name)
		}
		who := &plan.Player{Entry: entry, Bot: botOf(entry)}
		if i := slices.IndexFunc(c.Models, func(m llm.Model) bool { return m.Name == entry.Name }); i >= 0 {
			who.Model = new(c.Models[i])
		}
		if _, builtIn := ai.Builtins().Find(entry.Name); !builtIn && !who.External() {
			who.Build = thisBuild()
		}
		if who.Model != nil && c.CostBudget > 0 && who.Price() == nil {
			return fmt.Errorf("--cost-budget needs a price for %s: "+
				"set price_per_million in a --models file, or use --token-budget", entry.Name)
		}
		p.Players = append(p.Players, who)
	}

	// Whole games are compared with the solver's. In the position test it scores 100 by definition.
	p.Solver = p.Find(game.Solver)
	if p.Solver == nil && !p.AsksPositions() {
		entry, _ := slices.Concat(roster, ai.Builtins()).Find(game.Solver)
		p.Solver = &plan.Player{Entry: entry, ReferenceOnly: true}
		p.Players = append(p.Players, p.Solver)
	}
	return nil
}

// thisBuild identifies the running program. One that cannot be read matches no other.
var thisBuild = sync.OnceValue(func() string {
	path, _ := os.Executable() // An empty path cannot be read.
	program, err := os.ReadFile(path)
	if err != nil {
		return rand.Text()
	}
	return fmt.Sprintf("%.8x", sha256.Sum256(program))
})

func botOf(e ai.Entry) plan.Bot {
	bot, _ := e.Player.(plan.Bot)
	return bot
}

// findEntry returns the player with a name as typed, or says how to get one.
func findEntry(roster ai.Roster, name, gameName string) (ai.Entry, error) {
	entry, found := roster.Find(name)
	wanted := ai.Entry{Name: strings.ToLower(strings.TrimSpace(name))}
	choices := "the players are " + strings.Join(roster.Names(gameName), ", ")
	switch {
	case found && entry.Plays(gameName):
		return entry, nil
	case !found && wanted.IsModel():
		return entry, fmt.Errorf("no model is called %q: "+
			"set --llm-model for llm, or list NAME in a --models file for llm:NAME; %s", name, choices)
	case !found && strings.HasPrefix(wanted.Name, "bot:"):
		return entry, fmt.Errorf("no bot is called %q: list it under bots in a --models file; %s", name, choices)
	}
	return entry, fmt.Errorf("%q does not play %s: %s", name, gameName, choices)
}
