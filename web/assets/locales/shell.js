// Words that every screen uses.

export const en = {
  locale: /** @type {Schemas["Locale"]} */ ("en"),
  /** @type {(count: number) => string} */
  seconds: (count) => `${count} s`,
  you: "You",
  assistant: "Assistant",
  /** @type {(seat: number) => string} */
  player: (seat) => `Player ${seat}`,
  loading: "Loading…",
  reconnecting: "Connection lost; reconnecting…",
  darkTheme: "Dark theme",
  /** @type {(example: string) => string} */
  notation: (example) => `Cell names: ${example}`,
  apiDocs: "API for developers",
  mute: "Mute",
  link: { copy: "Copy link", copied: "Copied", copyByHand: "Selected: copy it now" },
  dismiss: "Dismiss",
  cancel: "Cancel",
  tryAgain: "Try again",
  newGame: "New game",
  /** @type {Record<string, { title: string, blurb: string } | undefined>} */
  opponents: {
    random: { title: "Random", blurb: "Picks cells blindly." },
    hunt: { title: "Hunt", blurb: "Closes in after a hit." },
    density: { title: "Density", blurb: "Aims where boats fit best." },
    solver: { title: "Solver", blurb: "Knows the odds of every cell." },
    master: { title: "Master", blurb: "Knows the usual hiding places, and remembers your fleets in rematches." },
    llm: { title: "Language model", blurb: "A model that plays and talks." },
    human: { title: "A friend", blurb: "Invite someone by link." },
    anyone: { title: "Anyone", blurb: "Meet whoever else is looking." },
    solo: { title: "Solo practice", blurb: "Nobody fires back. Play against par." },
    bot: { title: "Bot", blurb: "A program on this server." },
  },
};

/** @type {typeof en} */
export const ja = {
  locale: "ja",
  seconds: (count) => `${count}秒`,
  you: "あなた",
  assistant: "アシスタント",
  player: (seat) => `プレイヤー${seat}`,
  loading: "読み込み中…",
  reconnecting: "接続が切れました。再接続しています…",
  darkTheme: "ダークテーマ",
  notation: (example) => `マスの表記：${example}`,
  apiDocs: "開発者向けAPI",
  mute: "消音",
  link: { copy: "リンクをコピー", copied: "コピーしました", copyByHand: "選択しました。コピーしてください" },
  dismiss: "閉じる",
  cancel: "キャンセル",
  tryAgain: "再試行",
  newGame: "新しいゲーム",
  opponents: {
    random: { title: "ランダム", blurb: "当てずっぽうに選びます。" },
    hunt: { title: "ハント", blurb: "命中の周りを狙います。" },
    density: { title: "デンシティ", blurb: "艦が入る場所を狙います。" },
    solver: { title: "ソルバー", blurb: "全マスの確率を計算します。" },
    master: { title: "マスター", blurb: "よくある隠し場所を知り、再戦では前の配置も覚えています。" },
    llm: { title: "言語モデル", blurb: "会話しながら対戦します。" },
    human: { title: "友だち", blurb: "リンクで招待します。" },
    anyone: { title: "だれかと", blurb: "相手を探している人と対戦します。" },
    solo: { title: "ひとりで練習", blurb: "反撃なし。パーに挑戦します。" },
    bot: { title: "ボット", blurb: "このサーバーのプログラムです。" },
  },
};
