package plan

import (
	"fmt"
	"maps"

	"periscope/bench/internal/journal"
	"periscope/llm"
)

// identities maps the settings that tell one bot, or one unnamed model, from another
// of the same name, to what each stands for. Older runs did not save them.
var identities = map[string]string{"code_fingerprint": "program", "base_url_hash": "address"}

// Configure completes the settings of the plan's models and bots. Those that have
// answered in the journal, which may be nil, keep the token cap and timeout that
// they began with. It returns the reasons why any saved play cannot be reused.
func (p *Plan) Configure(saved *journal.Journal) (conflicts []string) {
	var endpoints llm.Endpoints
	for _, who := range p.Players {
		var past journal.History
		if saved != nil {
			past = saved.History(who.Name)
		}
		var changes []string
		switch {
		case who.Model != nil:
			changes = p.configureModel(who, past)
			who.Entry = endpoints.Entry(who.Entry, *who.Model)
		case who.Bot != nil:
			who.Settings = botSettings(who.Bot)
			changes = botChanges(past.Settings, who.Settings)
			if changes == nil {
				changes = p.unknownIdentity(past.Settings, who.Settings)
			}
		case past.Settings != nil:
			changes = []string{"settings are missing, and it was saved as a model or a bot"}
		case past.Build != who.Build && !p.SamePlayers:
			changes = []string{"Go program has changed (set SamePlayers if the player has not)"}
		}
		if was, now := past.Settings["timeout"], who.Settings["timeout"]; past.WasLate && was != "" && was != now {
			changes = append(changes, fmt.Sprintf("timeout: %q there, %q here, and some answers were late", was, now))
		}
		who.Resumes = past.Answered() && changes == nil
		if past.Played {
			for _, change := range changes {
				conflicts = append(conflicts, who.Name+"'s "+change)
			}
		}
	}
	return conflicts
}

// configureModel returns how the model differs from the one that has answered under its name.
func (p *Plan) configureModel(who *Player, past journal.History) (changes []string) {
	rules := p.Variant.Rules()
	model := who.Model.ForBenchmark(nil)
	if past.Answered() {
		resumed := who.Model.ForBenchmark(past.Settings)
		changes = resumed.Changes(rules, past.Settings)
		if changes == nil {
			changes = p.unknownIdentity(past.Settings, resumed.Settings(rules))
		}
		if changes == nil {
			model = resumed
		}
	}
	who.Model = &model
	who.Settings = model.Settings(rules)
	return changes
}

func botSettings(bot Bot) map[string]string {
	return map[string]string{
		"kind":             "bot",
		"fingerprint":      bot.Fingerprint(),
		"code_fingerprint": bot.CodeFingerprint(),
		"timeout":          bot.Timeout().String(),
	}
}

func botChanges(was, now map[string]string) []string {
	switch {
	case was["fingerprint"] != now["fingerprint"]:
		return []string{"command has changed"}
	case was["code_fingerprint"] != "" && was["code_fingerprint"] != now["code_fingerprint"]:
		return []string{"program has changed"}
	}
	return nil
}

// unknownIdentity reports a player whose saved answers may be another's, unless the user has vouched for it.
func (p *Plan) unknownIdentity(was, now map[string]string) []string {
	for key, what := range identities {
		if was[key] == "" && now[key] != "" && !p.SamePlayers {
			return []string{what + " was not recorded by the older release (add --same-players if it has not changed)"}
		}
	}
	return nil
}

// Identified returns the settings that an older run saved for the player, with the
// identity that they lack. It returns nil if they lack none.
func (p *Player) Identified(saved map[string]string) map[string]string {
	for key := range identities {
		if p.Resumes && saved[key] == "" && p.Settings[key] != "" {
			identified := maps.Clone(saved)
			identified[key] = p.Settings[key]
			return identified
		}
	}
	return nil
}
