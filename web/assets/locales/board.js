// Boards, cells and the heat map.

import { largeNumber } from "../lib/numbers.js";

export const en = {
  /** @type {(cell: string) => string} */
  alreadyKnown: (cell) => `${cell} is already known. Choose another cell.`,
  /** @type {(cell: string) => string} */
  ruledOut: (cell) => `${cell} must be empty: ships never touch in this game. Choose another cell.`,
  stillSending: "Your last move is still on its way.",
  notYourTurn: "It is not your turn yet.",
  hiddenBoard: "The hidden board",
  cell: {
    open: "not tried",
    empty: "empty",
    hit: "hit",
    miss: "miss",
    clue: "known to be empty",
    asked: "awaiting an answer",
    ship: "ship",
    latest: "latest",
    best: "a best cell",
    sunk: "sunk",
    clear: "beside a sunk ship, so empty",
    pending: "being sent",
    aimed: "aimed at",
    overlooked: "a ship cell that the guess left out",
    imagined: "empty, but guessed as a ship",
    slip: "the answer differs from your marks",
    notDrawn: "not in your drawing",
    onlyDrawn: "only in your drawing",
    hinted: "the hint",
    place: "a place in the hint",
    premise: "where the hint starts",
    fault: "breaks a rule",
    black: "marked black",
    white: "marked white",
    unmarked: "unmarked",
    noColour: "no colour",
    /** @type {(colour: number) => string} */
    colour: (colour) => `colour ${colour}`,
    /** @type {(percent: string) => string} */
    chance: (percent) => `${percent} chance`,
  },
  heat: {
    title: "Heat map",
    working: "Working out the odds…",
    /** @type {(count: number, exact: boolean) => string} */
    layouts: (count, exact) =>
      exact && count === 1
        ? "Exactly one layout fits. "
        : `${exact ? "" : "About "}${largeNumber("en", count, exact)} layouts fit. `,
  },
};

/** @type {typeof en} */
export const ja = {
  alreadyKnown: (cell) => `${cell}は判明済みです。別のマスを選んでください。`,
  ruledOut: (cell) => `艦どうしは接しないので、${cell}は空きです。別のマスを選んでください。`,
  stillSending: "前の手をまだ送信中です。",
  notYourTurn: "まだあなたの番ではありません。",
  hiddenBoard: "隠された盤",
  cell: {
    open: "未調査",
    empty: "空き",
    hit: "命中",
    miss: "外れ",
    clue: "空きと判明",
    asked: "回答待ち",
    ship: "艦",
    latest: "最新",
    best: "最善のマス",
    sunk: "沈没",
    clear: "沈んだ艦の隣なので空き",
    pending: "送信中",
    aimed: "照準中",
    overlooked: "解答から抜けた艦のマス",
    imagined: "艦と解答した空きマス",
    slip: "回答と印が食い違う",
    notDrawn: "あなたの図にはない",
    onlyDrawn: "あなたの図にだけある",
    hinted: "ヒント",
    place: "ヒントの置き方",
    premise: "ヒントの根拠",
    fault: "ルール違反",
    black: "黒の印",
    white: "白の印",
    unmarked: "印なし",
    noColour: "色なし",
    colour: (colour) => `色${colour}`,
    chance: (percent) => `確率${percent}`,
  },
  heat: {
    title: "ヒートマップ",
    working: "確率を計算しています…",
    layouts: (count, exact) => `あり得る配置は${exact ? "" : "約"}${largeNumber("ja", count, exact)}通り。`,
  },
};
