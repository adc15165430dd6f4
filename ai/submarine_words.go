package ai

import (
	"context"

	"periscope/ai/internal/submarine/layouts"
	"periscope/ai/internal/submarine/tactics"
	"periscope/engine/submarine"
)

var (
	talkAfterHit = []phrase{
		{"A hit. Well aimed!", "命中です。お見事！"},
		{"You found me. Good shot.", "見つかりましたね。いい一撃です。"},
		{"That one struck home.", "今のは効きました。"},
		{"Nicely judged. I shall have to hurry.", "いい読みですね。こちらも急がないと。"},
		{"Ouch! A fine shot.", "痛い！ 見事な一発です。"},
	}
	talkAfterMiss = []phrase{
		{"Only water there.", "そこは海だけでした。"},
		{"A miss, but it was worth a try.", "外れですが、試す価値はありましたね。"},
		{"Just a splash. My turn.", "水しぶきだけです。では、こちらの番ですね。"},
		{"Not this time. Keep looking!", "今回は外れです。その調子で探してください！"},
		{"Nothing there, and now you know it.", "そこには何もありません。一つ絞れましたね。"},
	}
	talkNearDefeat = []phrase{
		{"One more hit and the game is yours.", "あと一発であなたの勝ちです。"},
		{"I am down to my last cell. Well hunted!", "残りは一マスだけです。見事な追い込みですね！"},
	}
	talkNearVictory = []phrase{
		{"A miss, and I need just one more hit. Good luck to us both!", "外れです。こちらはあと一発。お互い頑張りましょう！"},
		{"Only water. One cell of yours still eludes me.", "外れです。あなたの最後の一マスが、なかなか見つかりません。"},
	}
	talkAfterDefeat = []phrase{
		{"That was my last ship. Well played, and thank you for the game!", "最後の一隻でした。お見事です。対戦ありがとうございました！"},
		{"You have sunk the whole fleet. Congratulations!", "全艦撃沈です。おめでとうございます！"},
	}
)

// Talk draws on the score alone, which both players know.
func (*submarinePlayer) Talk(_ context.Context, scene Scene) (string, error) {
	lines := talkAfterMiss
	switch afloat := submarine.ShipCells - scene.View.Incoming.Hits.Len(); {
	case afloat == 0:
		lines = talkAfterDefeat
	case scene.Hit && afloat == 1:
		lines = talkNearDefeat
	case scene.Hit:
		lines = talkAfterHit
	case scene.View.Seen.Hits.Len() == submarine.ShipCells-1 && scene.View.OpponentShots%3 == 0:
		lines = talkNearVictory
	}
	// Taking the lines in turn keeps one from being said twice running.
	return lines[scene.View.OpponentShots%len(lines)].in(scene.Locale), nil
}

func solverMethod(layouts.Position) phrase {
	return phrase{
		"I count every layout that fits my shots so far, and fire where a hit is likeliest.",
		"これまでの結果に合う配置をすべて数え、命中する確率が最も高いマスを撃ちます。",
	}
}

func masterMethod(layouts.Position) phrase {
	return phrase{
		"I start from each cell's exact chance, then lean towards good hiding places and add a little noise, so that my search is harder to foresee.",
		"各マスの正確な確率をもとに、隠れやすい場所を少し重く見て、読まれないように乱数も加えて選びます。",
	}
}

func densityMethod(layouts.Position) phrase {
	return phrase{
		"I count where each ship could lie on its own, favouring places that cover a hit, and fire where the count is highest. I did not use the exact figures that follow.",
		"艦ごとに置ける場所を別々に数え、命中したマスを含む場所を重く見て、合計が最大のマスを撃ちます。以下の正確な数値は使っていません。",
	}
}

func huntMethod(p layouts.Position) phrase {
	beside := tactics.BesideHits(p).Len()
	if beside == 0 {
		return randomMethod(p)
	}
	return phrase{
		"I picked at random among the open cells next to a hit (%d in all). I did not use the exact figures that follow.",
		"命中したマスの隣でまだ撃っていない%dマスから、無作為に選びました。以下の正確な数値は使っていません。",
	}.with(beside)
}

func randomMethod(p layouts.Position) phrase {
	return phrase{
		"I picked at random among the open cells (%d in all). I did not use the exact figures that follow.",
		"まだ撃っていない%dマスから、無作為に選びました。以下の正確な数値は使っていません。",
	}.with(p.Open().Len())
}

// Explain says how the player chooses, and how the shot stood by exact count.
func (p *submarinePlayer) Explain(_ context.Context, scene Scene) (string, error) {
	if err := scene.View.Seen.CheckShot(scene.Cell); err != nil {
		return "", err
	}
	position, slot := layouts.PositionOf(scene.View.Seen), layouts.SlotOf(scene.Cell)
	counts, err := countSubmarine(position)
	if err != nil {
		return "", err
	}
	chance := phrase{
		"%[1]v held a ship in %[2]s of the %[3]s layouts that fitted: a chance of %[4]s.",
		"あり得る配置%[3]s通りのうち、%[1]vに艦があるのは%[2]s通りで、確率は%[4]sでした。",
	}.with(scene.Cell, withCommas(counts.Covering[slot]), withCommas(counts.Layouts), percent(counts.Chance(slot)))
	return paragraph(scene.Locale, append([]phrase{p.method(position), chance}, standing(&counts, position.Open(), slot)...)...), nil
}

// standing compares a shot with the other open cells.
func standing(counts *layouts.Counts, open layouts.Bits, slot int) []phrase {
	best := counts.Best(open)
	naming := func(p phrase, cells layouts.Bits) phrase {
		return p.with(layouts.CellAt(cells.First()), percent(counts.Chance(cells.First())))
	}
	if !best.Has(slot) {
		return []phrase{naming(phrase{"The best chance was at %v, with %s.", "最も確率が高かったのは%vで、%sでした。"}, best)}
	}
	sentences := []phrase{{"No other cell was as likely.", "これに並ぶマスはありませんでした。"}}
	if best.Len() > 1 {
		sentences[0] = phrase{"It was one of %d cells tied for the best chance.", "同率で最も高い%dマスのうちの一つです。"}.with(best.Len())
	}
	if rest := open &^ best; rest != 0 {
		sentences = append(sentences, naming(phrase{"Next came %v, with %s.", "次点は%vで、%sでした。"}, counts.Best(rest)))
	}
	return sentences
}
