// The start screen.

import { counted } from "./plural.js";

const UNITS = [
  { seconds: 1, en: "second", ja: "秒" },
  { seconds: 60, en: "minute", ja: "分" },
  { seconds: 3600, en: "hour", ja: "時間" },
  { seconds: 86400, en: "day", ja: "日" },
];

/** @param {number} seconds a time, which the unit returned measures exactly */
const unitOf = (seconds) => UNITS.findLast((unit) => seconds % unit.seconds === 0) ?? UNITS[0];

export const en = {
  start: {
    headline: ["Something is", "down there."],
    lead: "Three games of hidden fleets. Take on an exact solver, a language model or a friend, then see what each move was worth.",
    game: "Game",
    opponent: "Opponent",
    player1: "Play or watch",
    playMyself: "I play",
    /** @type {(name: string) => string} */
    watchPlayer: (name) => `${name} plays, I watch`,
    /** @type {(level: number, levels: number) => string} */
    level: (level, levels) => `level ${level} of ${levels}`,
    tryNext: "Try this one next",
    pauses: "Pause between shots",
    noModel: "Not offered on this server.",
    mode: "Mode",
    board: "Board",
    custom: "Custom…",
    width: "Width",
    height: "Height",
    config: "Shapes",
    configHint: "Write copies × cells for each shape.",
    /** @type {(groups: { copies: number, cells: number }[]) => string} */
    hides: (groups) =>
      `This hides ${groups.map(({ copies, cells }) => `${copies} ${copies === 1 ? "copy" : "copies"} of one ${cells}-cell shape`).join(", and ")}.`,
    /** @type {(groups: { copies: number, cells: number }[]) => string} */
    shapes: (groups) => groups.map(({ copies, cells }) => `${copies} with ${counted(cells, "cell")}`).join(", "),
    presets: { classic: "Classic", seaBattle: "Sea battle", quick: "Quick", custom: "Custom" },
    ships: "Ship lengths",
    shipsUnread: "Write each ship’s length as a whole number, with commas between, such as 4, 3, 3, 2.",
    /** @type {(cells: number, limit: number) => string} */
    shipCells: (cells, limit) =>
      `The fleet has ${counted(cells, "cell")}. It may fill a third of the board, which is ${counted(limit, "cell")}.`,
    touching: "Ships may touch",
    shootAgain: "A hit earns another shot",
    /** @type {(count: number) => string} */
    shipCount: (count) => counted(count, "ship"),
    /** @type {(lengths: number[], touching: boolean, again: boolean) => string} */
    fleetRules: (lengths, touching, again) =>
      `Ships of ${lengths.join(", ")} cells, which may ${touching ? "" : "not "}touch.${again ? " A hit earns another shot." : ""}`,
    name: "Your name (optional)",
    clock: "Clock",
    /** @type {(seconds: number) => string} */
    perMove(seconds) {
      const unit = unitOf(seconds);
      return seconds ? `${counted(seconds / unit.seconds, unit.en)} a move` : "No clock";
    },
    /** @type {(won: number, lost: number, drawn: number) => string} */
    record: (won, lost, drawn) => `Won ${won}, lost ${lost}${drawn ? `, drew ${drawn}` : ""}`,
    fleet: "Fleet",
    symmetry: "Copies may be",
    more: "More options",
    talk: "Let the computer talk",
    seed: "Seed, to repeat a game",
    play: "Dive in",
    watch: "Watch",
    apiKey: "API key",
    needsKey: "This server needs an API key to start that game. Ask whoever runs it.",
    wrongKey: "The server refused that API key. Check it and try again.",
    unfinished: "Pick up where you left off",
    finished: "Finished games",
    outcomes: { won: "Won", lost: "Lost", drawn: "Drawn" },
    /** @type {(count: number) => string} */
    moves: (count) => counted(count, "move"),
    /** @type {(count: number) => string} */
    older: (count) => `${count} more`,
    discard: "Discard",
    discardQuestion: "Discard this game for good?",
    /** @type {(game: string) => string} */
    discardResigns: (game) => `${game}. The other player will see that you resigned.`,
    /** @type {(game: string) => string} */
    discardKeepsGuess: (game) => `${game}. Your guess stands, and the other player plays on.`,
  },
  modes: {
    duel: { title: "Duel", blurb: "Both hide a board. Whoever identifies the other's in fewer queries wins." },
    single: { title: "Single", blurb: "Only you ask. Try to come within two queries of the solver." },
    puzzle: { title: "Puzzle", blurb: "No queries: some empty cells are shown, and just one board fits them." },
  },
  fleets: { unknown: "Unknown shapes", random: "Known shapes", standard: "Straight ships" },
  symmetries: {
    all: "Turned or flipped",
    rotate: "Turned, not flipped",
    mirror: "Mirrored only",
    none: "Never turned",
  },
};

/** @type {typeof en} */
export const ja = {
  start: {
    headline: ["海の底に、", "何かいる。"],
    lead: "隠れた艦隊を探す3つのゲーム。厳密なソルバー、言語モデル、友だちと対戦し、一手ごとの価値を振り返れます。",
    game: "ゲーム",
    opponent: "対戦相手",
    player1: "対戦・観戦",
    playMyself: "自分で対戦する",
    watchPlayer: (name) => `${name}の対戦を観戦する`,
    level: (level, levels) => `強さ ${levels}段階中${level}`,
    tryNext: "次はこの相手に挑戦",
    pauses: "一発ごとに間を置く",
    noModel: "このサーバーでは選べません。",
    mode: "モード",
    board: "盤",
    custom: "カスタム…",
    width: "幅",
    height: "高さ",
    config: "形の構成",
    configHint: "形ごとに「個数×マス数」で書きます。",
    hides: (groups) =>
      `${groups.map(({ copies, cells }) => `同じ${cells}マスの形が${copies}個`).join("、")}隠れています。`,
    shapes: (groups) => groups.map(({ copies, cells }) => `${cells}マスが${copies}個`).join("、"),
    presets: { classic: "クラシック", seaBattle: "シーバトル", quick: "クイック", custom: "カスタム" },
    ships: "艦の長さ",
    shipsUnread: "艦の長さを1隻ずつ整数で、「4, 3, 3, 2」のように区切って書いてください。",
    shipCells: (cells, limit) => `艦は合計${cells}マスです。上限は盤の3分の1（${limit}マス）です。`,
    touching: "艦どうしが接してもよい",
    shootAgain: "命中したらもう一度撃てる",
    shipCount: (count) => `${count}隻`,
    fleetRules: (lengths, touching, again) =>
      `艦の長さは${lengths.join("、")}マス。艦どうしは${touching ? "接してもかまいません" : "接してはいけません"}。${again ? "命中したらもう一度撃てます。" : ""}`,
    name: "名前（省略可）",
    clock: "持ち時間",
    perMove(seconds) {
      const unit = unitOf(seconds);
      return seconds ? `1手${seconds / unit.seconds}${unit.ja}` : "時間制限なし";
    },
    record: (won, lost, drawn) => `${won}勝${lost}敗${drawn ? `${drawn}分` : ""}`,
    fleet: "艦隊",
    symmetry: "形の向き",
    more: "その他の設定",
    talk: "コンピューターに話させる",
    seed: "シード（同じゲームを再現）",
    play: "潜航開始",
    watch: "観戦する",
    apiKey: "APIキー",
    needsKey: "このゲームを始めるにはAPIキーが必要です。サーバーの管理者に確認してください。",
    wrongKey: "APIキーが違います。確認してもう一度お試しください。",
    unfinished: "続きから遊ぶ",
    finished: "終了したゲーム",
    outcomes: { won: "勝ち", lost: "負け", drawn: "引き分け" },
    moves: (count) => `${count}手`,
    older: (count) => `ほか${count}件`,
    discard: "破棄",
    discardQuestion: "このゲームを破棄しますか？元には戻せません。",
    discardResigns: (game) => `${game}。相手には投了したことが伝わります。`,
    discardKeepsGuess: (game) => `${game}。あなたの解答は有効なままで、相手はプレイを続けます。`,
  },
  modes: {
    duel: { title: "対戦", blurb: "互いに盤を隠し、より少ない質問で相手の盤を当てた方が勝ちです。" },
    single: { title: "ひとり", blurb: "質問するのはあなただけ。ソルバーの回数＋2回以内を目指します。" },
    puzzle: { title: "パズル", blurb: "質問はできません。示された空きマスに合う盤はひとつだけです。" },
  },
  fleets: { unknown: "形は不明", random: "形は公開", standard: "直線の艦" },
  symmetries: { all: "回転・反転あり", rotate: "回転のみ", mirror: "反転のみ", none: "向きは固定" },
};
