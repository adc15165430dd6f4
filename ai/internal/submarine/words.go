package submarine

import (
	"periscope/ai/game"
	"periscope/ai/internal/explain"
	"periscope/ai/internal/submarine/layouts"
	"periscope/ai/internal/submarine/tactics"
	"periscope/ai/internal/talk"
	"periscope/engine"
)

func (*player) Talk(_ game.Pacer, view engine.PublicView, c engine.Cell, hit bool) (game.Phrase, error) {
	return talk.AfterShot(view, c, hit), nil
}

func solverMethod(layouts.Position) game.Phrase   { return explain.SolverMethod }
func densityMethod(layouts.Position) game.Phrase  { return explain.DensityMethod }
func randomMethod(p layouts.Position) game.Phrase { return explain.RandomMethod(p.Open().Len()) }

func huntMethod(p layouts.Position) game.Phrase {
	return explain.HuntMethod(tactics.BesideHits(p).Len(), p.Open().Len())
}

func masterMethod(layouts.Position) game.Phrase {
	return game.Say(
		"I start from each cell's exact chance, then lean towards good hiding places "+
			"and add a little noise, so that my search is harder to foresee.",
		"各マスの正確な確率をもとに、隠れやすい場所を少し重く見て、読まれないように乱数も加えて選びます。",
	)
}

// Explain says how the player chooses, and how the shot compares with the other cells.
func (p *player) Explain(pacer game.Pacer, view engine.PublicView, c engine.Cell) (game.Phrase, error) {
	if err := view.Seen.CheckShot(c); err != nil {
		return game.Phrase{}, err
	}
	a, err := variant{}.Analyze(pacer, view.Seen, game.Quick)
	if err != nil {
		return game.Phrase{}, err
	}
	return explain.Shot(p.method(layouts.PositionOf(view.Seen)), a, c), nil
}
