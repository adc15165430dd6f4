package submarine

import (
	"context"

	"periscope/ai/internal/submarine/layouts"
	"periscope/ai/internal/submarine/tactics"
	"periscope/engine"
	"periscope/engine/submarine"
	"periscope/internal/game"
)

var (
	talkAfterHit = []game.Phrase{
		game.Say("A hit. Well aimed!", "命中です。お見事！"),
		game.Say("You found me. Good shot.", "見つかりましたね。いい一撃です。"),
		game.Say("That one struck home.", "今のは効きました。"),
		game.Say("Nicely judged. I shall have to hurry.", "いい読みですね。こちらも急がないと。"),
		game.Say("Ouch! A fine shot.", "痛い！ 見事な一発です。"),
	}
	talkAfterMiss = []game.Phrase{
		game.Say("Only water there.", "そこは海だけでした。"),
		game.Say("A miss, but it was worth a try.", "外れですが、試す価値はありましたね。"),
		game.Say("Just a splash. My turn.", "水しぶきだけです。では、こちらの番ですね。"),
		game.Say("Not this time. Keep looking!", "今回は外れです。その調子で探してください！"),
		game.Say("Nothing there, and now you know it.", "そこには何もありません。一つ絞れましたね。"),
	}
	talkNearDefeat = []game.Phrase{
		game.Say("One more hit and the game is yours.", "あと一発であなたの勝ちです。"),
		game.Say("I am down to my last cell. Well hunted!", "残りは一マスだけです。見事な追い込みですね！"),
	}
	talkNearVictory = []game.Phrase{
		game.Say("A miss, and I need just one more hit. Good luck to us both!", "外れです。こちらはあと一発。お互い頑張りましょう！"),
		game.Say("Only water. One cell of yours still eludes me.", "外れです。あなたの最後の一マスが、なかなか見つかりません。"),
	}
	talkAfterDefeat = []game.Phrase{
		game.Say("That was my last ship. Well played, and thank you for the game!", "最後の一隻でした。お見事です。対戦ありがとうございました！"),
		game.Say("You have sunk the whole fleet. Congratulations!", "全艦撃沈です。おめでとうございます！"),
	}
)

// Talk draws on the score alone, which both players know.
func (*player) Talk(_ context.Context, view engine.PublicView, _ engine.Cell, hit bool) (game.Phrase, error) {
	lines := talkAfterMiss
	switch afloat := submarine.ShipCells - view.Incoming.Hits.Len(); {
	case afloat == 0:
		lines = talkAfterDefeat
	case hit && afloat == 1:
		lines = talkNearDefeat
	case hit:
		lines = talkAfterHit
	case view.Seen.Hits.Len() == submarine.ShipCells-1 && view.OpponentShots%3 == 0:
		lines = talkNearVictory
	}
	// Taking the lines in turn keeps one from being said twice in a row.
	return lines[view.OpponentShots%len(lines)], nil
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
