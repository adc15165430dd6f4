package ai

import (
	"context"
	"fmt"
	"math"

	"periscope/ai/internal/identifier/deduce"
	"periscope/engine/identifier"
)

var (
	talkAfterFind = []phrase{
		{"Yes, that cell is part of a shape.", "はい、そのマスは図形の一部です。"},
		{"A hit. The outline is starting to show.", "当たりです。輪郭が見えてきましたね。"},
		{"You have found one of mine. Well asked!", "見つかりましたね。いい質問です！"},
		{"A hit, and a telling one, I fear.", "当たりです。これは大きな手がかりになりそうです。"},
	}
	talkAfterBlank = []phrase{
		{"That cell is empty.", "そのマスは空です。"},
		{"Nothing there, but a miss says as much as a hit.", "何もありません。でも、外れも立派な手がかりです。"},
		{"Empty. That leaves my shapes a little less room.", "空です。図形の置ける場所が少し狭まりましたね。"},
		{"No shape there. A fair question all the same.", "そこに図形はありません。それでも、いい質問です。"},
	}
)

// Talk answers the query, and now and then says how its own search stands.
// Both come from what the other player already knows.
func (identifierSolver) Talk(ctx context.Context, scene Scene) (string, error) {
	const reportEvery = 3
	if scene.View.OpponentShots%reportEvery != 0 {
		return reactionTo(scene).in(scene.Locale), nil
	}
	p, err := posteriorOf(ctx, scene.View)
	if err != nil {
		return "", err
	}
	progress := withBoards(phrase{"As for yours, %s boards still fit my answers.", "あなたの盤面の候補は、あと%s通りです。"}, p)
	switch {
	case p.Impossible():
		progress = phrase{"No board fits the answers you gave me, though.", "ただ、いただいた答えに合う盤面がありません。"}
	case !p.Only.Empty():
		progress = phrase{"I have worked yours out. Take your time!", "あなたの盤面はもう分かりました。ごゆっくりどうぞ！"}
	}
	return paragraph(scene.Locale, reactionTo(scene), progress), nil
}

func (identifierRandom) Talk(_ context.Context, scene Scene) (string, error) {
	return reactionTo(scene).in(scene.Locale), nil
}

func reactionTo(scene Scene) phrase {
	lines := talkAfterBlank
	if scene.Hit {
		lines = talkAfterFind
	}
	return lines[scene.View.OpponentShots%len(lines)]
}

func (identifierSolver) Explain(ctx context.Context, scene Scene) (string, error) {
	return explainQuery(ctx, scene, phrase{
		"I ask where a hit and a miss are most nearly even, since that answer tells me most.",
		"当たりと外れの確率が最も半々に近いマスを尋ねます。その答えから最も多くのことが分かるからです。",
	})
}

func (identifierRandom) Explain(ctx context.Context, scene Scene) (string, error) {
	return explainQuery(ctx, scene, phrase{
		"I picked at random among the open cells (%d in all). I did not use the figures that follow.",
		"まだ尋ねていない%dマスから、無作為に選びました。以下の数値は使っていません。",
	}.with(scene.View.Seen.Open().Len()))
}

func explainQuery(ctx context.Context, scene Scene, method phrase) (string, error) {
	seen := scene.View.Seen
	if err := seen.CheckShot(scene.Cell); err != nil {
		return "", err
	}
	p, err := posteriorOf(ctx, scene.View)
	if err != nil {
		return "", err
	}
	boards := phrase{"By a complete count, %s boards fitted my answers.", "すべて数えたところ、それまでの答えに合う盤面は%s通りでした。"}
	if !p.Exact {
		boards = phrase{"Judging by a sample, %s boards fitted my answers.", "標本から見積もると、それまでの答えに合う盤面は%s通りでした。"}
	}
	sentences := []phrase{method, withBoards(boards, p)}
	if scene.View.Rules.(identifier.Rules).Fleet == identifier.Unknown {
		sentences = append(sentences, phrase{"I weighed them as if you chose your shapes before their places.", "図形を先に、位置を後に選んだものとして重みを付けました。"})
	}
	chance := p.Chance[seen.Size.Index(scene.Cell)]
	sentences = append(sentences, phrase{
		"%v had a %s chance of a hit, so its answer was worth %.2f bits, where 1 is the most.",
		"%vが当たる確率は%sで、その答えの情報量は%.2fビット（最大1ビット）でした。",
	}.with(scene.Cell, percent(chance), bitsOf(chance)))
	if best := nearestEven(seen, p.Chance); !best.Has(scene.Cell) {
		c := best.Nth(0)
		sentences = append(sentences, phrase{"The best cell was %v, worth %.2f bits.", "最善のマスは%vで、%.2fビットでした。"}.
			with(c, bitsOf(p.Chance[seen.Size.Index(c)])))
	} else if best.Len() > 1 {
		sentences = append(sentences, phrase{"It was one of %d cells tied for best.", "同率で最善の%dマスのうちの一つです。"}.with(best.Len()))
	}
	return paragraph(scene.Locale, sentences...), nil
}

func withBoards(sentence phrase, p deduce.Posterior) phrase {
	boards := boardsIn(p)
	return phrase{fmt.Sprintf(sentence.english, boards.english), fmt.Sprintf(sentence.japanese, boards.japanese)}
}

// boardsIn writes a count in full, and an estimate to two figures.
func boardsIn(p deduce.Posterior) phrase {
	if p.Exact {
		count := withCommas(uint32(p.Boards))
		return phrase{count, count}
	}
	exponent := math.Floor(math.Log10(p.Boards))
	if exponent >= 9 {
		return phrase{"about %.1f × 10^%.0f", "約%.1f×10^%.0f"}.with(p.Boards/math.Pow(10, exponent), exponent)
	}
	unit := math.Pow(10, max(0, exponent-1))
	return phrase{"about %s", "約%s"}.with(withCommas(uint32(math.Round(p.Boards/unit) * unit)))
}
