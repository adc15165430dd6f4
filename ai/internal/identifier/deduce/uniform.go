package deduce

import (
	"periscope/ai/game"
	"periscope/engine"
	"periscope/engine/identifier"
)

// Uniform visits every board that fits, and gives each the same weight in place of the prior.
// If that takes over uniformSteps, the posterior is empty and not exact.
func Uniform(pacer game.Pacer, rules identifier.Rules, seen engine.Seen) (Posterior, error) {
	w := workspaces.Get().(*workspace)
	defer workspaces.Put(w)
	f := fleetOf(rules)
	f.uniform = true
	t := w.newTable(pacer, f, seen, thoroughPlacements)
	total, done := t.count(pacer, limits{steps: uniformSteps})
	if err := pacer.Err(); err != nil || !done {
		return Posterior{}, err
	}
	return t.posterior(seen, total, true), nil
}

// Placements lists, for each ship, the placements that lie on no miss and touch no hit that they leave uncovered.
func Placements(pacer game.Pacer, rules identifier.Rules, seen engine.Seen) (ships [][]engine.CellSet) {
	w := workspaces.Get().(*workspace)
	defer workspaces.Put(w)
	t := w.newTable(pacer, fleetOf(rules), seen, quickPlacements)
	for _, g := range t.groups {
		var places []engine.CellSet
		for _, p := range t.placements {
			if p.cells.len() == g.cells {
				places = append(places, p.cells.set())
			}
		}
		for range g.copies {
			ships = append(ships, places)
		}
	}
	return ships
}
