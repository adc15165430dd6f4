// The game screen, apart from the boards.

import { queries } from "./plural.js";

/** @typedef {{ winner: string, loser: string, shots: number }} Ending */

export const en = {
  playAgain: "Play again",
  resign: "Resign",
  resignQuestion: "Give up this game?",
  keepPlaying: "Keep playing",
  stopPlaying: "Stop playing",
  help: "Rules and keys",
  swapBoards: "Enlarge the small board",
  status: {
    preparing: "Preparing the game…",
    preparingDetail: "A large board can take a while. It will open by itself.",
    /** @type {(name: string) => string} */
    placesFirst: (name) => `Get ready now; you can start once ${name} has placed.`,
    /** @type {(name: string) => string} */
    waitingFor: (name) => `Waiting for ${name}`,
    vacant: "Nobody has taken the other seat yet.",
    placing: "A fleet is being hidden.",
    yourTurn: "Your turn",
    sending: "Sending…",
    /** @type {(name: string) => string} */
    turnOf: (name) => `${name} to move`,
  },
  /** @type {Record<"hit" | "miss" | "asked", (name: string, cell: string) => string>} */
  shot: {
    hit: (name, cell) => `${name} hit ${cell}!`,
    miss: (name, cell) => `${name} missed at ${cell}.`,
    asked: (name, cell) => `${name} asked about ${cell}.`,
  },
  verdict: {
    victory: "Victory",
    defeat: "Defeat",
    draw: "A draw",
    solved: "Solved",
    over: "Game over",
    notMade: "This game could not be made",
    /** @type {(name: string) => string} */
    wins: (name) => `${name} wins`,
  },
  /** @type {Record<Schemas["EndReason"], (ending: Ending) => string>} */
  reasons: {
    fleet_destroyed: ({ winner, shots }) => `${winner} sank the whole fleet in ${shots} shots.`,
    resignation: ({ loser }) => `${loser} resigned.`,
    identified: ({ winner, shots }) => `${winner} identified the board in ${queries(shots)}.`,
    draw: ({ shots }) => `Both were right after ${queries(shots)}.`,
    wrong_guess: ({ loser }) => `${loser} guessed wrong.`,
    inconsistent: ({ loser }) => `${loser} gave answers that do not fit a legal board.`,
    too_complex: () => "It is too much to work out. Try a smaller board or fewer shapes.",
  },
  radio: {
    title: "Radio",
    silent: "Nothing but static so far.",
    explain: "Explain that move",
    asking: "Asking why…",
    say: "Say something",
    send: "Send",
    /** @type {(name: string) => string} */
    thinking: (name) => `${name} is thinking…`,
    /** @type {(name: string, cell: string) => string} */
    why: (name, cell) => `${name} on ${cell}`,
  },
  log: {
    hit: "Hit",
    miss: "Miss",
    asked: "Asked",
    /** @type {(name: string) => string} */
    placed: (name) => `${name}’s placement`,
  },
  fallback: "fallback",
  /** @type {(reason: string) => string} */
  fallbackBecause: (reason) => `Fallback: ${reason}, so the solver stood in.`,
  fallbackReasons: {
    illegal: "the model broke a rule",
    unreadable: "the model’s answer was unreadable",
    truncated: "the model’s answer was cut off",
    timeout: "the model took too long",
    provider_error: "the model’s provider failed",
    budget: "the model’s budget is spent",
    crashed: "the player crashed",
  },
  invite: {
    send: "Send this link to a friend. It works once.",
    copy: "Copy link",
    copied: "Copied",
    copyByHand: "Selected: copy it now",
    local:
      "This address works only on this computer. For a friend elsewhere, serve with --addr 0.0.0.0:8080 and open the page by your network address.",
  },
  watching: { pause: "Pause", skip: "Skip ahead" },
  commitment: {
    /** @type {(name: string) => string} */
    committed: (name) => `${name}’s fleet is sealed`,
    /** @type {(name: string) => string} */
    verified: (name) => `Checked: ${name}’s fleet never moved`,
    /** @type {(name: string) => string} */
    broken: (name) => `${name}’s fleet does not match its seal`,
    /** @type {(name: string) => string} */
    unchecked: (name) => `Check ${name}’s seal by hand: a browser hashes only over https`,
    how: "This hash was fixed before the first shot. When the game ends, your browser checks the fleet against it.",
    yourself: "This command should print the hash below it, which was fixed before the first shot.",
    seed: "Seed:",
  },
};

/** @type {typeof en} */
export const ja = {
  playAgain: "もう一度",
  resign: "投了",
  resignQuestion: "このゲームを投了しますか？",
  keepPlaying: "続ける",
  stopPlaying: "ここでやめる",
  help: "ルールと操作",
  swapBoards: "小さい盤を拡大",
  status: {
    preparing: "ゲームを準備しています…",
    preparingDetail: "大きな盤は時間がかかることがあります。準備ができると自動で始まります。",
    placesFirst: (name) => `先に準備できます。${name}の配置が終わると開始できます。`,
    waitingFor: (name) => `${name}を待っています`,
    vacant: "相手はまだ参加していません。",
    placing: "艦隊を配置しています。",
    yourTurn: "あなたの番",
    sending: "送信中…",
    turnOf: (name) => `${name}の番`,
  },
  shot: {
    hit: (name, cell) => `${name}：${cell}に命中！`,
    miss: (name, cell) => `${name}：${cell}は外れ。`,
    asked: (name, cell) => `${name}：${cell}を質問。`,
  },
  verdict: {
    victory: "勝利",
    defeat: "敗北",
    draw: "引き分け",
    solved: "正解",
    over: "ゲーム終了",
    notMade: "ゲームを作れませんでした",
    wins: (name) => `${name}の勝ち`,
  },
  reasons: {
    fleet_destroyed: ({ winner, shots }) => `${winner}が${shots}発で艦隊を全滅させました。`,
    resignation: ({ loser }) => `${loser}が投了しました。`,
    identified: ({ winner, shots }) => `${winner}が質問${shots}回で盤を見抜きました。`,
    draw: ({ shots }) => `どちらも質問${shots}回で正解しました。`,
    wrong_guess: ({ loser }) => `${loser}の解答は不正解でした。`,
    inconsistent: ({ loser }) => `${loser}の回答は、ルールどおりの盤と一致しません。`,
    too_complex: () => "計算量が多すぎます。盤を小さくするか、形を減らしてください。",
  },
  radio: {
    title: "無線",
    silent: "まだ雑音しか聞こえません。",
    explain: "今の手の理由を聞く",
    asking: "理由を聞いています…",
    say: "メッセージ",
    send: "送信",
    thinking: (name) => `${name}が考えています…`,
    why: (name, cell) => `${name}：${cell}の理由`,
  },
  log: {
    hit: "命中",
    miss: "外れ",
    asked: "質問中",
    placed: (name) => `${name}の配置`,
  },
  fallback: "代打",
  fallbackBecause: (reason) => `代打：${reason}ため、ソルバーが代わりました。`,
  fallbackReasons: {
    illegal: "モデルがルールに反した",
    unreadable: "モデルの返答を読めなかった",
    truncated: "モデルの返答が途切れた",
    timeout: "モデルが時間切れになった",
    provider_error: "モデルの提供元でエラーが起きた",
    budget: "モデルの利用上限に達した",
    crashed: "プレイヤーが異常終了した",
  },
  invite: {
    send: "このリンクを友だちに送ってください。使えるのは1回だけです。",
    copy: "リンクをコピー",
    copied: "コピーしました",
    copyByHand: "選択しました。コピーしてください",
    local:
      "このアドレスはこのコンピューターでしか開けません。ほかの端末と遊ぶには --addr 0.0.0.0:8080 で起動し、ネットワーク上のアドレスで開いてください。",
  },
  watching: { pause: "一時停止", skip: "最新へ進む" },
  commitment: {
    committed: (name) => `${name}の配置は封印済み`,
    verified: (name) => `検証済み：${name}の艦は動いていません`,
    broken: (name) => `${name}の配置が封印と一致しません`,
    unchecked: (name) => `${name}の封印は手動で確認してください（自動検証には https が必要です）`,
    how: "このハッシュは最初の一手より前に確定しています。終了後、ブラウザーが配置と照合します。",
    yourself: "次のコマンドの出力は、最初の一手より前に確定した下のハッシュと一致するはずです。",
    seed: "シード：",
  },
};
