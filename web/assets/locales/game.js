// The game screen, apart from the boards.

import { counted, queries } from "./plural.js";

/** @typedef {{ winner: string, loser: string, shots: number }} Ending */

export const en = {
  rematch: {
    again: "Play again",
    offer: "Rematch",
    asked: "Withdraw",
    accept: "Accept",
    next: "Next game",
    offered: "You are offered a rematch.",
    /** @type {(game: number, sides: { name: string, wins: number }[]) => string} */
    score: (game, [a, b]) => `Game ${game}: ${a.name} ${a.wins}–${b.wins} ${b.name}`,
  },
  record: {
    save: "Save",
    open: "Open a saved game…",
    tooLarge: "That file is too large to be a saved game.",
  },
  clock: {
    /** @type {(name: string) => string} */
    of: (name) => `Time left: ${name}`,
    /** @type {(seconds: number) => string} */
    left: (seconds) => `${counted(seconds, "second")} left.`,
  },
  resign: "Resign",
  resignQuestion: "Give up this game?",
  keepPlaying: "Keep playing",
  leave: { question: "Leave this game?", detail: "It has not begun, so it does not count as a loss.", action: "Leave" },
  stopPlaying: "Stop playing",
  help: "Rules and keys",
  swapBoards: "Enlarge the small board",
  status: {
    preparing: "Preparing the game…",
    preparingDetail: "A large board can take a while. It will open by itself.",
    placesFirst: "The other player is placing too. You need not wait.",
    ready: "You are ready",
    /** @type {(name: string) => string} */
    startsAfter: (name) => `The game starts once ${name} has placed.`,
    waitingForOpponent: "Waiting for an opponent",
    /** @type {(name: string) => string} */
    thinking: (name) => `${name} is thinking…`,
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
    aborted: "Aborted",
    notMade: "This game could not be made",
    /** @type {(name: string) => string} */
    wins: (name) => `${name} wins`,
  },
  /** @type {Record<Schemas["EndReason"], (ending: Ending) => string>} */
  reasons: {
    fleet_destroyed: ({ winner, shots }) => `${winner} sank the whole fleet in ${shots} shots.`,
    resignation: ({ loser }) => `${loser} resigned.`,
    timeout: ({ loser }) => `${loser} ran out of time.`,
    aborted: () => "Time ran out before both had placed. Nobody wins or loses.",
    abandoned: ({ loser }) => `${loser} left the game.`,
    identified: ({ winner, shots }) => `${winner} identified the board in ${queries(shots)}.`,
    draw: ({ shots }) => `Both were right after ${queries(shots)}.`,
    wrong_guess: ({ loser }) => `${loser} guessed wrong.`,
    inconsistent: ({ loser }) => `${loser} gave answers that do not fit a legal board.`,
    too_complex: () => "It is too much to work out. Try a smaller board or fewer shapes.",
  },
  radio: {
    title: "Radio",
    silent: "Nothing but static so far.",
    /** @type {(cell: string) => string} */
    explain: (cell) => `Why ${cell}?`,
    asking: "Asking why…",
    /** @type {(name: string) => string} */
    unexplained: (name) => `${name} gave no explanation. You can ask again.`,
    /** @type {(name: string) => string} */
    unanswered: (name) => `${name} got your message, but gave no answer. The game goes on.`,
    noMoreExplanations: "This game has had as many explanations as it can hold.",
    say: "Say something",
    send: "Send",
    /** @type {(name: string) => string} */
    answering: (name) => `${name} is answering…`,
    /** @type {(name: string, cell: string) => string} */
    why: (name, cell) => `${name} on ${cell}`,
  },
  log: {
    hit: "Hit",
    sunk: "Sunk",
    miss: "Miss",
    asked: "Asked",
    /** @type {(name: string) => string} */
    placed: (name) => `${name}’s placement`,
  },
  fallback: "fallback",
  standIn: "The solver, standing in,",
  /** @type {(count: number) => string} */
  stoodIn: (count) => `The solver stood in for ${count} of its moves.`,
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
    local: "This address works only on this computer. To share it, open the page by the server’s network address.",
    searching: "Looking for someone with the same game and clock…",
    share: "Let others watch",
    watch: "Anyone with this link can watch. It shows no hidden ships.",
    /** @type {(host: string, game: string) => string} */
    heading: (host, game) => `${host} invites you to ${game}`,
    join: "Join",
    clockStarts: "The clock starts when you join.",
    own: {
      question: "This is the invite that you sent",
      detail: "If you take the other seat, your friend can only watch.",
      action: "Play both seats",
      cancel: "Open my game",
    },
    callOff: "Stop waiting, and discard this game?",
    keepWaiting: "Keep waiting",
  },
  watching: {
    pause: "Pause",
    skip: "Skip ahead",
    /** @type {(shown: number, all: number) => string} */
    behind: (shown, all) => `Replay: move ${shown} of ${all}`,
  },
  commitment: {
    /** @type {(name: string) => string} */
    of: (name) => `${name}’s fleet`,
    hidden: "The hidden fleet",
    /** @type {(fleet: string) => string} */
    committed: (fleet) => `${fleet} is sealed`,
    /** @type {(fleet: string) => string} */
    verified: (fleet) => `${fleet} never moved: checked`,
    /** @type {(fleet: string) => string} */
    broken: (fleet) => `${fleet} does not match its seal`,
    /** @type {(fleet: string) => string} */
    unchecked: (fleet) => `${fleet} must be checked by hand: a browser hashes only over https`,
    how: "This hash was fixed before the first shot. When the game ends, your browser checks the fleet against it.",
    yourself: "This command should print the hash below it, which was fixed before the first shot.",
    seed: "Seed:",
  },
};

/** @type {typeof en} */
export const ja = {
  rematch: {
    again: "もう一度",
    offer: "再戦",
    asked: "取り消す",
    accept: "受ける",
    next: "次の対戦",
    offered: "再戦を申し込まれています。",
    score: (game, [a, b]) => `第${game}戦：${a.name} ${a.wins}–${b.wins} ${b.name}`,
  },
  record: {
    save: "保存",
    open: "保存したゲームを開く…",
    tooLarge: "このファイルは大きすぎます。保存したゲームではありません。",
  },
  clock: {
    of: (name) => `${name}の残り時間`,
    left: (seconds) => `残り${seconds}秒です。`,
  },
  resign: "投了",
  resignQuestion: "このゲームを投了しますか？",
  keepPlaying: "続ける",
  leave: {
    question: "このゲームをやめますか？",
    detail: "まだ始まっていないので、負けにはなりません。",
    action: "やめる",
  },
  stopPlaying: "ここでやめる",
  help: "ルールと操作",
  swapBoards: "小さい盤を拡大",
  status: {
    preparing: "ゲームを準備しています…",
    preparingDetail: "大きな盤は時間がかかることがあります。準備ができると自動で始まります。",
    placesFirst: "相手も配置中です。待たずに配置できます。",
    ready: "準備完了",
    startsAfter: (name) => `${name}の配置が終わると始まります。`,
    waitingForOpponent: "対戦相手を待っています",
    thinking: (name) => `${name}が考えています…`,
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
    aborted: "中止",
    notMade: "ゲームを作れませんでした",
    wins: (name) => `${name}の勝ち`,
  },
  reasons: {
    fleet_destroyed: ({ winner, shots }) => `${winner}が${shots}発で艦隊を全滅させました。`,
    resignation: ({ loser }) => `${loser}が投了しました。`,
    timeout: ({ loser }) => `${loser}が時間切れになりました。`,
    aborted: () => "配置がそろう前に時間切れになりました。勝敗はつきません。",
    abandoned: ({ loser }) => `${loser}が退席しました。`,
    identified: ({ winner, shots }) => `${winner}が質問${shots}回で盤を見抜きました。`,
    draw: ({ shots }) => `どちらも質問${shots}回で正解しました。`,
    wrong_guess: ({ loser }) => `${loser}の解答は不正解でした。`,
    inconsistent: ({ loser }) => `${loser}の回答は、ルールどおりの盤と一致しません。`,
    too_complex: () => "計算量が多すぎます。盤を小さくするか、形を減らしてください。",
  },
  radio: {
    title: "無線",
    silent: "まだ雑音しか聞こえません。",
    explain: (cell) => `なぜ${cell}？`,
    asking: "理由を聞いています…",
    unexplained: (name) => `${name}から説明がありませんでした。もう一度聞けます。`,
    unanswered: (name) => `メッセージは届きましたが、${name}から返事がありませんでした。ゲームは続けられます。`,
    noMoreExplanations: "このゲームで聞ける説明の上限に達しました。",
    say: "メッセージ",
    send: "送信",
    answering: (name) => `${name}が返事を書いています…`,
    why: (name, cell) => `${name}：${cell}の理由`,
  },
  log: {
    hit: "命中",
    sunk: "撃沈",
    miss: "外れ",
    asked: "質問中",
    placed: (name) => `${name}の配置`,
  },
  fallback: "代打",
  standIn: "代打のソルバー",
  stoodIn: (count) => `うち${count}手はソルバーの代打です。`,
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
    local:
      "このアドレスはこのコンピューターでしか開けません。共有するには、サーバーのネットワーク上のアドレスで開いてください。",
    searching: "同じゲームと持ち時間の相手を探しています…",
    share: "観戦してもらう",
    watch: "このリンクでだれでも観戦できます。隠れた艦は見えません。",
    heading: (host, game) => `${host}から${game}への招待です`,
    join: "参加する",
    clockStarts: "参加すると時計が動き始めます。",
    own: {
      question: "これはあなたが送った招待です",
      detail: "相手の席に着くと、友だちは観戦しかできなくなります。",
      action: "両方の席で遊ぶ",
      cancel: "自分のゲームを開く",
    },
    callOff: "待つのをやめて、このゲームを破棄しますか？",
    keepWaiting: "待ち続ける",
  },
  watching: { pause: "一時停止", skip: "最新へ進む", behind: (shown, all) => `再生中：${all}手中${shown}手目` },
  commitment: {
    of: (name) => `${name}の配置`,
    hidden: "隠された配置",
    committed: (fleet) => `${fleet}は封印済み`,
    verified: (fleet) => `検証済み：${fleet}は変わっていません`,
    broken: (fleet) => `${fleet}が封印と一致しません`,
    unchecked: (fleet) => `${fleet}は手動で確認してください（自動検証には https が必要です）`,
    how: "このハッシュは最初の一手より前に確定しています。終了後、ブラウザーが配置と照合します。",
    yourself: "次のコマンドの出力は、最初の一手より前に確定した下のハッシュと一致するはずです。",
    seed: "シード：",
  },
};
