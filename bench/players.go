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
	"periscope/bench/internal/baseline"
	"periscope/bench/internal/journal"
	"periscope/bench/internal/plan"
	"periscope/llm"
)

// choosePlayers sets the plan's players. A model or a bot plays only if it is named.
func choosePlayers(p *plan.Plan, c Config) error {
	roster := rosterOf(p, c)
	names, err := expandNames(p, roster, c.Players)
	if err != nil {
		return err
	}
	for _, name := range names {
		entry, err := findEntry(roster, name, p.Game)
		if err != nil {
			return err
		}
		if !takes(entry, p.Task) {
			return fmt.Errorf("%s does not state chances: leave it out, or use --task shot", entry.Name)
		}
		if p.Find(entry.Name) != nil {
			return fmt.Errorf("--players names %s twice", entry.Name)
		}
		who := &plan.Player{Entry: entry, Bot: botOf(entry)}
		if i := slices.IndexFunc(c.Models, func(m llm.Model) bool { return m.Name == entry.Name }); i >= 0 {
			who.Model = new(p.Prompted(c.Models[i]))
		}
		if isOurs := baseline.Describe(p.Task, entry.Name) != ""; !isOurs && !who.External() {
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

// rosterOf returns the players on offer. A task's baselines take the place of built-in players of the same names.
func rosterOf(p *plan.Plan, c Config) ai.Roster {
	roster := slices.Clone(c.Roster)
	if roster == nil {
		roster = append(ai.Builtins(), llm.Entries(c.Models)...)
	}
	for _, entry := range baseline.Roster(p.Task) {
		if i := slices.IndexFunc(roster, func(e ai.Entry) bool { return e.Name == entry.Name }); i < 0 {
			roster = append(roster, entry)
		} else if roster[i].BuiltIn() {
			roster[i] = entry
		}
	}
	return roster
}

func takes(e ai.Entry, task string) bool {
	_, estimates := e.Player.(ai.Estimator)
	return estimates || task != journal.Chances
}

// expandNames replaces "llm:*", "bot:*" and "baselines" by the players that they stand for. With no names,
// the baselines play. They leave out master in the task "shot", because it does not seek the likeliest cell.
func expandNames(p *plan.Plan, roster ai.Roster, typed []string) (names []string, err error) {
	groups := map[string]func(ai.Entry) bool{
		"llm:*": ai.Entry.IsModel,
		"bot:*": func(e ai.Entry) bool { return botOf(e) != nil },
		"baselines": func(e ai.Entry) bool {
			return !e.IsModel() && botOf(e) == nil && takes(e, p.Task) && (e.Name != "master" || p.Task == "")
		},
	}
	typed = slices.DeleteFunc(slices.Clone(typed), func(name string) bool { return keyword(name) == "" })
	if len(typed) == 0 {
		typed = []string{"baselines"}
	}
	for _, name := range typed {
		belongs := groups[keyword(name)]
		if belongs == nil {
			names = append(names, name)
			continue
		}
		members := slices.DeleteFunc(slices.Clone(roster), func(e ai.Entry) bool { return !belongs(e) }).Names(p.Game)
		if members == nil {
			return nil, fmt.Errorf("--players has %s, and no such player of %s is set up: see --models", name, p.Game)
		}
		isNamed := func(member string) bool {
			return slices.ContainsFunc(typed, func(other string) bool { return keyword(other) == keyword(member) })
		}
		names = append(names, slices.DeleteFunc(members, isNamed)...)
	}
	return names, nil
}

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
