package identifier

import (
	"context"

	"periscope/engine"
	"periscope/engine/identifier"
	"periscope/internal/game"
)

var (
	talkAfterHit = []game.Phrase{
		game.Say("Yes, that cell is part of a shape.", "はい、そのマスは図形の一部です。"),
		game.Say("A hit. The outline is starting to show.", "当たりです。輪郭が見えてきましたね。"),
		game.Say("You have found one of mine. Well asked!", "見つかりましたね。いい質問です！"),
		game.Say("A hit, and a telling one, I fear.", "当たりです。これは大きな手がかりになりそうです。"),
	}
	talkAfterMiss = []game.Phrase{
		game.Say("That cell is empty.", "そのマスは空です。"),
		game.Say("Nothing there, but a miss says as much as a hit.", "何もありません。でも、外れも立派な手がかりです。"),
		game.Say("Empty. That leaves my shapes a little less room.", "空です。図形の置ける場所が少し狭まりましたね。"),
		game.Say("No shape there. A fair question all the same.", "そこに図形はありません。それでも、いい質問です。"),
	}
)

// Talk answers the query, and now and then says how its own search stands.
// Both come from what the other player already knows.
func (who player) Talk(ctx context.Context, view engine.PublicView, _ engine.Cell, hit bool) (game.Phrase, error) {
	lines := talkAfterMiss
	if hit {
		lines = talkAfterHit
	}
	reaction := lines[view.OpponentShots%len(lines)]
	const reportEvery = 3
	if who.random || view.OpponentShots%reportEvery != 0 {
		return reaction, nil
	}
	p, err := posteriorOf(ctx, view)
	if err != nil {
		return game.Phrase{}, err
	}
	progress := game.Say("As for yours, %s boards still fit my answers.", "あなたの盤面の候補は、あと%s通りです。").With(game.Count(p.Boards, p.Exact))
	switch {
	case p.Impossible():
		progress = game.Say("No board fits the answers you gave me, though.", "ただ、いただいた答えに合う盤面がありません。")
	case !p.Only.Empty():
		progress = game.Say("I have worked yours out. Take your time!", "あなたの盤面はもう分かりました。ごゆっくりどうぞ！")
	}
	return game.Paragraph(reaction, progress), nil
}

func (who player) method(seen engine.Seen) game.Phrase {
	if who.random {
		return game.Say(
			"I picked at random among the open cells (%d in all). I did not use the figures that follow.",
			"まだ尋ねていない%dマスから、無作為に選びました。以下の数値は使っていません。",
		).With(seen.Open().Len())
	}
	return game.Say(
		"I ask where a hit and a miss are most nearly even, since that answer tells me most.",
		"当たりと外れの確率が最も半々に近いマスを尋ねます。その答えから最も多くのことが分かるからです。",
	)
}

func (who player) Explain(ctx context.Context, view engine.PublicView, c engine.Cell) (game.Phrase, error) {
	seen := view.Seen
	if err := seen.CheckShot(c); err != nil {
		return game.Phrase{}, err
	}
	p, err := posteriorOf(ctx, view)
	if err != nil {
		return game.Phrase{}, err
	}
	boards := game.Say("By a complete count, %s boards fitted my answers.", "すべて数えたところ、それまでの答えに合う盤面は%s通りでした。")
	if !p.Exact {
		boards = game.Say("Judging by a sample, %s boards fitted my answers.", "標本から見積もると、それまでの答えに合う盤面は%s通りでした。")
	}
	sentences := []game.Phrase{who.method(seen), boards.With(game.Count(p.Boards, p.Exact))}
	if view.Rules.(identifier.Rules).Fleet == identifier.Unknown {
		sentences = append(sentences, game.Say("I weighed them as if you chose your shapes before their places.", "図形を先に、位置を後に選んだものとして重みを付けました。"))
	}
	chance := p.Chance[seen.Size.Index(c)]
	sentences = append(sentences, game.Say(
		"%v had a %s chance of a hit, so its answer was worth %.2f bits, where 1 is the most.",
		"%vが当たる確率は%sで、その答えの情報量は%.2fビット（最大1ビット）でした。",
	).With(c, game.Percent(chance), bitsOf(chance)))
	if best := nearestEven(seen, p.Chance); !best.Has(c) {
		c := best.Nth(0)
		sentences = append(sentences, game.Say("The best cell was %v, worth %.2f bits.", "最善のマスは%vで、%.2fビットでした。").
			With(c, bitsOf(p.Chance[seen.Size.Index(c)])))
	} else if best.Len() > 1 {
		sentences = append(sentences, game.Say("It was one of %d cells tied for best.", "同率で最善の%dマスのうちの一つです。").With(best.Len()))
	}
	return game.Paragraph(sentences...), nil
}
