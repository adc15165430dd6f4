// Play between two people: presence, the lobby, rematch offers, and what a hidden tab is told.

export const en = {
  duration: {
    /** @type {(days: number, hours: number) => string} */
    days: (days, hours) => `${days}d ${hours}h`,
    /** @type {(hours: number, minutes: number) => string} */
    hours: (hours, minutes) => `${hours}h ${minutes}m`,
  },
  presence: {
    connected: "is connected",
    away: "is disconnected",
    claim: "Claim the game",
    /** @type {(time: string) => string} */
    claimIn: (time) => `claim in ${time}`,
    /** @type {(name: string) => string} */
    claimable: (name) => `${name} has left. You may claim the game.`,
  },
  offer: {
    decline: "Decline",
    standing: "You have offered a rematch.",
    ended: "Your offer of a rematch was declined, or has lapsed.",
    watch: "Watch the rematch",
    /** @type {(game: number) => string} */
    nth: (game) => `Rematch, game ${game}`,
  },
  lobby: {
    title: "Waiting to play",
    someone: "Someone",
    join: "Join",
    computer: "Play the computer meanwhile",
    searching: "Still looking for someone…",
    back: "Back to that game",
    ended: "This search has ended. A browser looks for one game at a time.",
  },
  news: {
    /** @type {(name: string) => string} */
    joined: (name) => `${name} has joined`,
    /** @type {(name: string) => string} */
    turn: (name) => `Your turn against ${name}`,
    /** @type {(name: string, text: string) => string} */
    said: (name, text) => `${name}: ${text}`,
    /** @type {(name: string) => string} */
    offered: (name) => `${name} offers a rematch`,
    /** @type {(name: string) => string} */
    rematch: (name) => `The rematch with ${name} has begun`,
    /** @type {(name: string) => string} */
    ended: (name) => `The game with ${name} is over`,
    open: "Open",
    allow: "Notify me when I look away",
  },
};

/** @type {typeof en} */
export const ja = {
  duration: {
    days: (days, hours) => `${days}日${hours}時間`,
    hours: (hours, minutes) => `${hours}時間${minutes}分`,
  },
  presence: {
    connected: "接続中",
    away: "未接続",
    claim: "不戦勝にする",
    claimIn: (time) => `あと${time}で不戦勝にできます`,
    claimable: (name) => `${name}が退席しました。不戦勝にできます。`,
  },
  offer: {
    decline: "断る",
    standing: "再戦を申し込みました。",
    ended: "再戦の申し込みは、断られたか期限切れになりました。",
    watch: "再戦を観戦する",
    nth: (game) => `再戦（第${game}戦）`,
  },
  lobby: {
    title: "対戦相手を待っている人",
    someone: "名前なし",
    join: "参加",
    computer: "待つ間にコンピューターと対戦",
    searching: "引き続き相手を探しています…",
    back: "そのゲームに戻る",
    ended: "この募集は終了しました。1つのブラウザで同時に募集できるのは1ゲームです。",
  },
  news: {
    joined: (name) => `${name}が参加しました`,
    turn: (name) => `あなたの番です（相手：${name}）`,
    said: (name, text) => `${name}：${text}`,
    offered: (name) => `${name}から再戦の申し込みです`,
    rematch: (name) => `${name}との再戦が始まりました`,
    ended: (name) => `${name}との対戦が終わりました`,
    open: "開く",
    allow: "別のタブにいるとき通知する",
  },
};
