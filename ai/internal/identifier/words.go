package identifier

import (
	"periscope/ai/game"
	"periscope/ai/internal/identifier/deduce"
	"periscope/engine"
	"periscope/engine/identifier"
)

var (
	talkAfterHit = []game.Phrase{
		game.Say("Yes, that cell is part of a shape.", "はい、そのマスは図形の一部です。"),
		game.Say("A hit. The outline is starting to show.", "当たりです。輪郭が見えてきましたね。"),
		game.Say("You have found one of mine. Well asked!", "見つかりましたね。いい質問です！"),
		game.Say("A hit, and a telling one, I fear.", "当たりです。これは大きな手がかりになりそうです。"),
		game.Say("Yes. Now, which way does it run?", "はい。さて、どちらへ伸びているでしょう。"),
		game.Say("That one is filled.", "そのマスは埋まっています。"),
		game.Say("A hit. Remember that shapes never touch.", "当たりです。図形どうしは接しないことをお忘れなく。"),
		game.Say("Yes, another piece of the picture.", "はい。絵がまた一つ埋まりましたね。"),
		game.Say("Part of a shape, as you suspected.", "お見込みのとおり、図形の一部です。"),
		game.Say("A hit. You are closing in.", "当たりです。迫ってきましたね。"),
		game.Say("Yes. I cannot hide much longer.", "はい。もう長くは隠せません。"),
		game.Say("Filled. That was a sharp question.", "埋まっています。鋭い質問でした。"),
	}
	talkAfterMiss = []game.Phrase{
		game.Say("That cell is empty.", "そのマスは空です。"),
		game.Say("Nothing there, but a miss says as much as a hit.", "何もありません。でも、外れも立派な手がかりです。"),
		game.Say("Empty. That leaves my shapes a little less room.", "空です。図形の置ける場所が少し狭まりましたね。"),
		game.Say("No shape there. A fair question all the same.", "そこに図形はありません。それでも、いい質問です。"),
		game.Say("Blank. You can cross that one off.", "空白です。一つ消せますね。"),
		game.Say("No, nothing of mine is there.", "いいえ、そこには何もありません。"),
		game.Say("A gap. Gaps draw outlines too.", "隙間です。隙間も輪郭を描きます。"),
		game.Say("Empty, and worth knowing.", "空です。知っておいて損はありません。"),
		game.Say("Not that one.", "そのマスではありません。"),
		game.Say("A miss. Which shapes still fit, I wonder?", "外れです。まだ収まる図形はどれでしょう。"),
		game.Say("Clear space there.", "そこは空いています。"),
		game.Say("No. Every answer rules something out.", "いいえ。どの答えも何かを消してくれます。"),
		game.Say("Empty again. You are being thorough.", "また空です。念入りですね。"),
		game.Say("Nothing. Take your time over the next one.", "何もありません。次はじっくりどうぞ。"),
	}
)

// Talk comments on the query, and after every third one says how many boards still fit its own answers.
// The other player could work both out, so neither gives anything away.
func (who player) Talk(pacer game.Pacer, view engine.PublicView, _ engine.Cell, hit bool) (game.Phrase, error) {
	if view.Phase == engine.Finished && view.Winner == view.You {
		return game.Phrase{}, nil
	}
	lines, answers := talkAfterMiss, view.Incoming.Misses
	if hit {
		lines, answers = talkAfterHit, view.Incoming.Hits
	}
	reaction := lines[max(answers.Len()-1, 0)%len(lines)]
	const reportEvery = 3
	if who.random || view.OpponentShots%reportEvery != 0 {
		return reaction, nil
	}
	p, err := posteriorOf(pacer, view)
	if err != nil {
		return game.Phrase{}, err
	}
	progress := game.Say("As for yours, %s boards still fit my answers.", "あなたの盤面の候補は、あと%s通りです。").
		With(game.Count(p.Boards, p.Exact))
	switch {
	case p.Impossible():
		progress = game.Say("No board fits the answers you gave me, though.", "ただ、いただいた答えに合う盤面がありません。")
	case p.Boards == 0:
		return reaction, nil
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

func (who player) Explain(pacer game.Pacer, view engine.PublicView, c engine.Cell) (game.Phrase, error) {
	seen := view.Seen
	if err := seen.CheckShot(c); err != nil {
		return game.Phrase{}, err
	}
	p, err := posteriorOf(pacer, view)
	if err != nil {
		return game.Phrase{}, err
	}
	sentences := []game.Phrase{who.method(seen), describeCount(p)}
	if view.Rules.(identifier.Rules).Fleet == identifier.Unknown {
		sentences = append(sentences, game.Say(
			"I weighed them as if you chose your shapes before their places.",
			"図形を先に、位置を後に選んだものとして重みを付けました。",
		))
	}
	chance := p.Chance[seen.Size.Index(c)]
	sentences = append(sentences, game.Say(
		"%v had a %s chance of a hit, so its answer was worth %.2f bits, where 1 is the most.",
		"%vが当たる確率は%sで、その答えの情報量は%.2fビット（最大1ビット）でした。",
	).With(c, game.Percent(chance), bitsOf(chance)))
	if best := nearestEven(seen, p.Chance); !best.Has(c) {
		better := best.Nth(0)
		sentences = append(sentences, game.Say("The best cell was %v, worth %.2f bits.", "最善のマスは%vで、%.2fビットでした。").
			With(better, bitsOf(p.Chance[seen.Size.Index(better)])))
	} else if best.Len() > 1 {
		tied := game.Say("It was one of %d cells tied for best.", "同率で最善の%dマスのうちの一つです。")
		sentences = append(sentences, tied.With(best.Len()))
	}
	return game.Paragraph(sentences...), nil
}

// describeCount says how many boards fitted, and how that is known.
func describeCount(p deduce.Posterior) game.Phrase {
	if p.Boards == 0 {
		return game.Say(
			"My search found no whole board to count, so these figures are rough.",
			"探索では盤面を一つも完成できなかったため、以下の数値は目安です。",
		)
	}
	words := game.Say("By a complete count, %s boards fitted my answers.", "すべて数えたところ、それまでの答えに合う盤面は%s通りでした。")
	if !p.Exact {
		words = game.Say("Judging by a sample, %s boards fitted my answers.", "標本から見積もると、それまでの答えに合う盤面は%s通りでした。")
	}
	return words.With(game.Count(max(p.Boards, 1), p.Exact))
}
