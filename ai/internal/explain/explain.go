// Package explain words the reason for a shot, in any game that is won by hitting
// every ship cell.
package explain

import (
	"math"

	"periscope/ai/game"
	"periscope/engine"
)

// SolverMethod and DensityMethod say how those players choose.
var (
	SolverMethod = game.Say(
		"I count every layout that fits my shots so far, and fire where a hit is likeliest.",
		"これまでの結果に合う配置をすべて数え、命中する確率が最も高いマスを撃ちます。",
	)
	DensityMethod = game.Say(
		"I count where each ship could lie on its own, favouring places that cover a hit, and fire where the count is highest. I did not use the figures that follow.",
		"艦ごとに置ける場所を別々に数え、命中したマスを含む場所を重く見て、合計が最大のマスを撃ちます。以下の数値は使っていません。",
	)
)

// HuntMethod says how hunt chose, given the numbers of open cells beside a hit
// and in all.
func HuntMethod(beside, open int) game.Phrase {
	if beside == 0 {
		return RandomMethod(open)
	}
	return game.Say(
		"I picked at random among the open cells next to a hit (%d in all). I did not use the figures that follow.",
		"命中したマスの隣でまだ撃っていない%dマスから、無作為に選びました。以下の数値は使っていません。",
	).With(beside)
}

// RandomMethod says how random chose.
func RandomMethod(open int) game.Phrase {
	return game.Say(
		"I picked at random among the open cells (%d in all). I did not use the figures that follow.",
		"まだ撃っていない%dマスから、無作為に選びました。以下の数値は使っていません。",
	).With(open)
}

// Shot follows a player's method with how its shot at an open cell stood.
func Shot(method game.Phrase, a game.Analysis, c engine.Cell) game.Phrase {
	return game.Paragraph(append([]game.Phrase{method, standing(a, c)}, comparison(a, c)...)...)
}

func standing(a game.Analysis, c engine.Cell) game.Phrase {
	// Above this, a chance does not give back its count to the last digit.
	const largestCount = 1 << 50
	chance := a.Chance[a.Seen.Size.Index(c)]
	switch {
	case !a.Exact:
		return game.Say(
			"The layouts were too many to count, so these figures come from a sample: %[2]v fitted, and %[1]v had a chance of %[3]s.",
			"配置が多すぎて数え切れないため、以下は標本からの推定です。あり得る配置は%[2]v通りで、%[1]vに艦がある確率は%[3]sでした。",
		).With(c, game.Count(a.Layouts, false), game.Percent(chance))
	case a.Layouts > largestCount:
		return game.Say(
			"Of the layouts that fitted, %[2]v, %[3]s had a ship at %[1]v.",
			"あり得る配置は%[2]v通りで、%[1]vに艦がある確率は%[3]sでした。",
		).With(c, game.Count(a.Layouts, false), game.Percent(chance))
	}
	return game.Say(
		"%[1]v held a ship in %[2]s of the %[3]s layouts that fitted: a chance of %[4]s.",
		"あり得る配置%[3]s通りのうち、%[1]vに艦があるのは%[2]s通りで、確率は%[4]sでした。",
	).With(c, game.WithCommas(math.Round(chance*a.Layouts)), game.WithCommas(a.Layouts), game.Percent(chance))
}

// comparison compares a shot with the other open cells.
func comparison(a game.Analysis, c engine.Cell) []game.Phrase {
	chance := func(c engine.Cell) float64 { return a.Chance[a.Seen.Size.Index(c)] }
	naming := func(p game.Phrase, c engine.Cell) game.Phrase { return p.With(c, game.Percent(chance(c))) }
	if !a.Best.Has(c) {
		return []game.Phrase{naming(game.Say("The best chance was at %v, with %s.", "最も確率が高かったのは%vで、%sでした。"), a.Best.Nth(0))}
	}
	sentences := []game.Phrase{game.Say("No other cell was as likely.", "これに並ぶマスはありませんでした。")}
	if a.Best.Len() > 1 {
		sentences[0] = game.Say("It was one of %d cells tied for the best chance.", "同率で最も高い%dマスのうちの一つです。").With(a.Best.Len())
	}
	rest := a.Seen.Open().Minus(a.Best)
	if rest.Empty() {
		return sentences
	}
	next := rest.Nth(0)
	for other := range rest.All() {
		if chance(other) > chance(next) {
			next = other
		}
	}
	return append(sentences, naming(game.Say("Next came %v, with %s.", "次点は%vで、%sでした。"), next))
}
