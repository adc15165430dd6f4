// Package explain writes a built-in player's reason for a shot in Submarine or Battleship.
// Start at [Shot], which joins the player's method to the figures for the cell.
package explain

import (
	"math"

	"periscope/ai/game"
	"periscope/engine"
)

// SolverMethod and DensityMethod describe how those players choose a shot.
var (
	SolverMethod = game.Say(
		"I count every layout that fits my shots so far, and fire where a hit is likeliest.",
		"これまでの結果に合う配置をすべて数え、命中する確率が最も高いマスを撃ちます。",
	)
	DensityMethod = game.Say(
		"I count where each ship could lie on its own, favouring places that cover a hit, "+
			"and fire where the count is highest. I did not use the figures that follow.",
		"艦ごとに置ける場所を別々に数え、命中したマスを含む場所を重く見て、合計が最大のマスを撃ちます。以下の数値は使っていません。",
	)
)

// HuntMethod describes how hunt chose, given the number of open cells beside a hit,
// and the number of all open cells.
func HuntMethod(beside, open int) game.Phrase {
	if beside == 0 {
		return RandomMethod(open)
	}
	return game.Say(
		"I picked at random among the open cells next to a hit (%d in all). I did not use the figures that follow.",
		"命中したマスの隣でまだ撃っていない%dマスから、無作為に選びました。以下の数値は使っていません。",
	).With(beside)
}

// RandomMethod describes how random chose.
func RandomMethod(open int) game.Phrase {
	return game.Say(
		"I picked at random among the open cells (%d in all). I did not use the figures that follow.",
		"まだ撃っていない%dマスから、無作為に選びました。以下の数値は使っていません。",
	).With(open)
}

// Shot explains a shot at c: the player's method, the cell's chance, and how other cells compared.
func Shot(method game.Phrase, a game.Analysis, c engine.Cell) game.Phrase {
	return game.Paragraph(append([]game.Phrase{method, chanceOfHit(a, c)}, comparison(a, c)...)...)
}

func chanceOfHit(a game.Analysis, c engine.Cell) game.Phrase {
	// Above this many layouts, chance * layouts no longer gives the exact count.
	const largestCount = 1 << 50
	chance := a.ChanceAt(c)
	switch {
	case !a.Exact:
		return game.Say(
			"The layouts were too many to count, so these figures come from a sample: "+
				"%[2]v fitted, and %[1]v had a chance of %[3]s.",
			"配置が多すぎて数え切れないため、以下は標本からの推定です。あり得る配置は%[2]v通りで、%[1]vに艦がある確率は%[3]sでした。",
		).With(c, game.Count(a.Layouts, false), game.Percent(chance))
	case a.Layouts > largestCount:
		return game.Say(
			"Of the layouts that fitted, %[2]v, %[3]s had a ship at %[1]v.",
			"あり得る配置は%[2]v通りで、%[1]vに艦がある確率は%[3]sでした。",
		).With(c, game.Count(a.Layouts, false), game.Percent(chance))
	}
	return game.Say(
		"%[1]v held a ship in %[2]v of the %[3]v layouts that fitted: a chance of %[4]s.",
		"あり得る配置%[3]v通りのうち、%[1]vに艦があるのは%[2]v通りで、確率は%[4]sでした。",
	).With(c, game.Count(math.Round(chance*a.Layouts), true), game.Count(a.Layouts, true), game.Percent(chance))
}

// comparison compares a shot with the other open cells.
func comparison(a game.Analysis, c engine.Cell) []game.Phrase {
	naming := func(p game.Phrase, c engine.Cell) game.Phrase { return p.With(c, game.Percent(a.ChanceAt(c))) }
	if !a.Best.Has(c) {
		best := game.Say("The best chance was at %v, with %s.", "最も確率が高かったのは%vで、%sでした。")
		return []game.Phrase{naming(best, a.Best.Nth(0))}
	}
	sentences := []game.Phrase{game.Say("No other cell was as likely.", "これに並ぶマスはありませんでした。")}
	if a.Best.Len() > 1 {
		tied := game.Say("It was one of %d cells tied for the best chance.", "同率で最も高い%dマスのうちの一つです。")
		sentences[0] = tied.With(a.Best.Len())
	}
	rest := a.Seen.Open().Minus(a.Best)
	if rest.Empty() {
		return sentences
	}
	next := rest.Nth(0)
	for other := range rest.All() {
		if a.ChanceAt(other) > a.ChanceAt(next) {
			next = other
		}
	}
	return append(sentences, naming(game.Say("Next came %v, with %s.", "次点は%vで、%sでした。"), next))
}
