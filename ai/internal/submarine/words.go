package submarine

import (
	"context"

	"periscope/ai/internal/submarine/layouts"
	"periscope/ai/internal/submarine/tactics"
	"periscope/ai/internal/talk"
	"periscope/engine"
	"periscope/internal/game"
)

func (*player) Talk(_ context.Context, view engine.PublicView, c engine.Cell, hit bool) (game.Phrase, error) {
	return talk.AfterShot(view, c, hit), nil
}

func solverMethod(layouts.Position) game.Phrase {
	return game.Say(
		"I count every layout that fits my shots so far, and fire where a hit is likeliest.",
		"これまでの結果に合う配置をすべて数え、命中する確率が最も高いマスを撃ちます。",
	)
}

func masterMethod(layouts.Position) game.Phrase {
	return game.Say(
		"I start from each cell's exact chance, then lean towards good hiding places and add a little noise, so that my search is harder to foresee.",
		"各マスの正確な確率をもとに、隠れやすい場所を少し重く見て、読まれないように乱数も加えて選びます。",
	)
}

func densityMethod(layouts.Position) game.Phrase {
	return game.Say(
		"I count where each ship could lie on its own, favouring places that cover a hit, and fire where the count is highest. I did not use the exact figures that follow.",
		"艦ごとに置ける場所を別々に数え、命中したマスを含む場所を重く見て、合計が最大のマスを撃ちます。以下の正確な数値は使っていません。",
	)
}

func huntMethod(p layouts.Position) game.Phrase {
	beside := tactics.BesideHits(p).Len()
	if beside == 0 {
		return randomMethod(p)
	}
	return game.Say(
		"I picked at random among the open cells next to a hit (%d in all). I did not use the exact figures that follow.",
		"命中したマスの隣でまだ撃っていない%dマスから、無作為に選びました。以下の正確な数値は使っていません。",
	).With(beside)
}

func randomMethod(p layouts.Position) game.Phrase {
	return game.Say(
		"I picked at random among the open cells (%d in all). I did not use the exact figures that follow.",
		"まだ撃っていない%dマスから、無作為に選びました。以下の正確な数値は使っていません。",
	).With(p.Open().Len())
}

// Explain says how the player chooses, and how the shot stood by exact count.
func (p *player) Explain(_ context.Context, view engine.PublicView, c engine.Cell) (game.Phrase, error) {
	if err := view.Seen.CheckShot(c); err != nil {
		return game.Phrase{}, err
	}
	position, slot := layouts.PositionOf(view.Seen), layouts.SlotOf(c)
	counts, err := count(position)
	if err != nil {
		return game.Phrase{}, err
	}
	chance := game.Say(
		"%[1]v held a ship in %[2]s of the %[3]s layouts that fitted: a chance of %[4]s.",
		"あり得る配置%[3]s通りのうち、%[1]vに艦があるのは%[2]s通りで、確率は%[4]sでした。",
	).With(c, game.WithCommas(float64(counts.Covering[slot])), game.WithCommas(float64(counts.Layouts)), game.Percent(counts.Chance(slot)))
	return game.Paragraph(append([]game.Phrase{p.method(position), chance}, comparison(&counts, position.Open(), slot)...)...), nil
}

// comparison compares a shot with the other open cells.
func comparison(counts *layouts.Counts, open layouts.Bits, slot int) []game.Phrase {
	best := counts.Best(open)
	naming := func(p game.Phrase, cells layouts.Bits) game.Phrase {
		return p.With(layouts.CellAt(cells.First()), game.Percent(counts.Chance(cells.First())))
	}
	if !best.Has(slot) {
		return []game.Phrase{naming(game.Say("The best chance was at %v, with %s.", "最も確率が高かったのは%vで、%sでした。"), best)}
	}
	sentences := []game.Phrase{game.Say("No other cell was as likely.", "これに並ぶマスはありませんでした。")}
	if best.Len() > 1 {
		sentences[0] = game.Say("It was one of %d cells tied for the best chance.", "同率で最も高い%dマスのうちの一つです。").With(best.Len())
	}
	if rest := open &^ best; rest != 0 {
		sentences = append(sentences, naming(game.Say("Next came %v, with %s.", "次点は%vで、%sでした。"), counts.Best(rest)))
	}
	return sentences
}
