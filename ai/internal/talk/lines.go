package talk

import "periscope/ai/game"

var afterHit = []game.Phrase{
	game.Say("A hit. Well aimed!", "命中です。お見事！"),
	game.Say("You found me. Good shot.", "見つかりましたね。いい一撃です。"),
	game.Say("That one struck home.", "今のは効きました。"),
	game.Say("Nicely judged. I shall have to hurry.", "いい読みですね。こちらも急がないと。"),
	game.Say("Ouch! A fine shot.", "痛い！ 見事な一発です。"),
	game.Say("Hit. We are taking on water.", "命中。浸水してきました。"),
	game.Say("Right on target.", "狙いどおりですね。"),
	game.Say("That will leave a dent.", "これは傷が残りますね。"),
	game.Say("Another hit. You are good at this.", "また命中です。お上手ですね。"),
	game.Say("Hit. All hands to the pumps!", "命中。総員、排水にかかれ！"),
	game.Say("I had hoped you would not look there.", "そこは見逃してほしかったのですが。"),
	game.Say("A clean hit. My compliments.", "きれいに当たりました。さすがです。"),
	game.Say("Struck again. This is getting serious.", "またやられました。まずくなってきましたね。"),
	game.Say("Hit. You read me well.", "命中。よく読まれています。"),
	game.Say("You have me there.", "そこは参りました。"),
}

var afterMiss = []game.Phrase{
	game.Say("Only water there.", "そこは海だけでした。"),
	game.Say("A miss, but it was worth a try.", "外れですが、試す価値はありましたね。"),
	game.Say("Just a splash. My turn.", "水しぶきだけです。では、こちらの番ですね。"),
	game.Say("Not this time. Keep looking!", "今回は外れです。その調子で探してください！"),
	game.Say("Nothing there, and now you know it.", "そこには何もありません。一つ絞れましたね。"),
	game.Say("You startled a few fish.", "魚が驚いていましたよ。"),
	game.Say("Open sea, I am glad to say.", "ありがたいことに、何もない海です。"),
	game.Say("A miss. I might have tried that too.", "外れです。私でも狙ったかもしれません。"),
	game.Say("No damage to report.", "被害はありません。"),
	game.Say("That one went to the bottom alone.", "その一発は、そのまま海の底へ沈みました。"),
	game.Say("Waves, and nothing more.", "波があるだけです。"),
	game.Say("Missed. Let me see if I do better.", "外れです。こちらはどうでしょうか。"),
	game.Say("My crew can breathe again.", "乗組員がほっとしています。"),
	game.Say("Empty water. The search narrows.", "何もありません。範囲が狭まってきましたね。"),
	game.Say("A fair guess, but no.", "いい狙いでしたが、違います。"),
	game.Say("Only seaweed there.", "そこは海藻だけです。"),
	game.Say("Splash! Over to me.", "水柱が上がりました。こちらの番です。"),
	game.Say("No ship of mine, that one.", "そこに私の艦はいません。"),
	game.Say("A miss. Patience wins these games.", "外れです。この勝負は根気ですね。"),
	game.Say("The gulls did not care for that.", "カモメが迷惑そうにしています。"),
	game.Say("Still afloat!", "まだ浮いていますよ！"),
	game.Say("Nothing but foam.", "泡が立っただけです。"),
	game.Say("Missed, but one fewer place to look.", "外れですが、探す場所が一つ減りましたね。"),
	game.Say("That patch of sea is clear.", "その海域には何もいません。"),
	game.Say("No luck there. Do not lose heart.", "残念でした。諦めないでください。"),
	game.Say("All quiet on my side.", "こちらは異常なしです。"),
	game.Say("Water again. It is a big sea.", "また海です。海は広いですね。"),
	game.Say("A miss. There is less and less room to hide.", "外れです。隠れる場所も減ってきました。"),
	game.Say("Not a scratch.", "かすり傷一つありません。"),
	game.Say("Missed. You do not give up, do you?", "外れです。粘りますね。"),
}

// Each score line is formatted with the opponent's shots, the opponent's hits and the speaker's hits.
var score = []game.Phrase{
	game.Say("A miss. After %d shots your hits come to %d, and mine to %d.", "外れです。%d発を終えて、命中はあなたが%d、私が%dです。"),
	game.Say("Shot %d finds water. The score in hits: you %d, me %d.", "%d発目は海でした。命中数はあなた%d、私%dです。"),
	game.Say("Nothing for shot %d. Hits so far: %d for you, %d for me.", "%d発目は外れです。ここまでの命中は、あなたが%d、私が%dです。"),
}

var afterSinking = []game.Phrase{
	game.Say("You sank my ship!", "撃沈されました！"),
	game.Say("Down she goes. Well done.", "沈んでいきます。お見事です。"),
	game.Say("Sunk. I was fond of that one.", "撃沈です。お気に入りの艦でしたのに。"),
	game.Say("Another ship lost. Man the lifeboats!", "また一隻失いました。救命艇を出せ！"),
	game.Say("Sunk. My fleet is getting small.", "撃沈です。艦隊が寂しくなってきました。"),
	game.Say("That is the end of that ship.", "その艦はここまでです。"),
	game.Say("One more for the sea bed.", "また一隻、海の底です。"),
	game.Say("Sunk, and neatly too.", "撃沈です。鮮やかですね。"),
}

var nearDefeat = []game.Phrase{
	game.Say("One more hit and the game is yours.", "あと一発であなたの勝ちです。"),
	game.Say("I am down to my last cell. Well hunted!", "残りは一マスだけです。見事な追い込みですね！"),
}

var nearVictory = game.Say(
	"Shot %d is a miss, and I need just one more hit. Good luck to us both!",
	"%d発目は外れです。こちらはあと一発。お互い頑張りましょう！")

var afterDefeat = []game.Phrase{
	game.Say("That was my last ship. Well played, and thank you for the game!", "最後の一隻でした。お見事です。対戦ありがとうございました！"),
	game.Say("You have sunk the whole fleet. Congratulations!", "全艦撃沈です。おめでとうございます！"),
}
