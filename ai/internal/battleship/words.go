package battleship

import (
	"periscope/ai/game"
	"periscope/ai/internal/battleship/layouts"
	"periscope/ai/internal/battleship/tactics"
	"periscope/ai/internal/explain"
	"periscope/ai/internal/talk"
	"periscope/engine"
)

func (*player) Talk(_ game.Pacer, view engine.PublicView, c engine.Cell, hit bool) (game.Phrase, error) {
	return talk.AfterShot(view, c, hit), nil
}

func solverMethod(layouts.Position, engine.CellSet) game.Phrase {
	return game.Say(
		"I weigh the layouts that fit my shots so far, and fire where a hit is likeliest.",
		"これまでの結果に合う配置を調べ、命中する確率が最も高いマスを撃ちます。",
	)
}

func masterMethod(layouts.Position, engine.CellSet) game.Phrase {
	return game.Say(
		"I start from each cell's chance, then favour shots that leave the smallest ships the fewest places to hide, "+
			"as the search for those takes longest.",
		"各マスの確率をもとに、小さな艦の隠れ場所を減らせるマスを優先します。小さな艦を探すのに最も手数がかかるからです。",
	)
}

func densityMethod(layouts.Position, engine.CellSet) game.Phrase { return explain.DensityMethod }

func huntMethod(p layouts.Position, open engine.CellSet) game.Phrase {
	return explain.HuntMethod(tactics.BesideHits(p, open).Len(), open.Len())
}

func randomMethod(_ layouts.Position, open engine.CellSet) game.Phrase {
	return explain.RandomMethod(open.Len())
}

// Explain says how the player chooses, and how the shot compares with the other cells.
func (p *player) Explain(pacer game.Pacer, view engine.PublicView, c engine.Cell) (game.Phrase, error) {
	v, err := variantOf(view.Rules)
	if err != nil {
		return game.Phrase{}, err
	}
	if err := view.Seen.CheckShot(c); err != nil {
		return game.Phrase{}, err
	}
	a, err := v.Analyze(pacer, view.Seen, game.Quick)
	if err != nil {
		return game.Phrase{}, err
	}
	return explain.Shot(p.method(layouts.PositionOf(v.rules, view.Seen), view.Seen.Open()), a, c), nil
}
