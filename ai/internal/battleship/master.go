package battleship

import (
	"periscope/ai/game"
	"periscope/ai/internal/battleship/layouts"
	"periscope/ai/internal/battleship/tactics"
	"periscope/ai/internal/habits"
	"periscope/ai/internal/memory"
	"periscope/engine"
)

// master is the one player that remembers earlier games, and expects people's habits.
type master struct{ *player }

func (m master) Remember(v game.Variant, opponent game.Opponent) game.Strategy {
	own := v.Rules().(rules)
	remembering := memory.Memory{Strategy: m.player, Variant: v, Policy: masterPolicy, Choose: chooseAsMaster}
	return remembering.Against(opponent, habits.Rules{
		Size: own.Size(), Pieces: own.Pieces(), Touching: own.Params().Touching, Sinks: true,
	})
}

// chooseAsMaster applies master's usual scoring to the chances in a, or to the exact ones if a has none.
func chooseAsMaster(pacer game.Pacer, r engine.Rules, a game.Analysis) (engine.CellSet, error) {
	v, err := variantOf(r)
	if err != nil {
		return engine.CellSet{}, err
	}
	p, open := layouts.PositionOf(v.rules, a.Seen), a.Seen.Open()
	counts, err := layouts.CachedCount(pacer, p, game.Quick)
	if err != nil {
		return engine.CellSet{}, err
	}
	if a.Chance != nil {
		for c := range open.Intersect(p.Free).All() {
			counts.Covering[layouts.SlotOf(c)] = a.ChanceAt(c) * counts.Layouts
		}
	}
	return tactics.MasterBy(p, open, counts), nil
}

// masterPolicy shoots any of the best cells.
func masterPolicy(pacer game.Pacer, view engine.PublicView, chances []float64) ([]float64, error) {
	best, err := chooseAsMaster(pacer, view.Rules, game.Analysis{Seen: view.Seen, Chance: chances})
	odds := make([]float64, view.Seen.Size.Area())
	for c := range best.All() {
		odds[view.Seen.Size.Index(c)] = 1 / float64(best.Len())
	}
	return odds, err
}
