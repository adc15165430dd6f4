// Identifier.

import { smallNumber } from "../lib/numbers.js";
import { queries } from "./plural.js";

export const en = {
  identifier: {
    title: "Identifier",
    blurb: "Deduce the hidden shapes from few questions.",
    rules: [
      "Shapes lie hidden, and never touch, even at a corner. Copies of a shape may be turned as the game allows.",
      "Once you know the whole board, mark its ship cells black and guess: you have one try. Colours are only for your own notes.",
      "Identifier is a game by Anders Holst.",
    ],
    place: "Draw your board",
    placeDetail: "Mark your shapes in black. Copies must match, and no two shapes may touch.",
    opening: "Select a cell and press Query. Marks are only notes.",
    logTitle: "Last queries",
    ownBoard: "Your board",
    /** @type {(name: string) => string} */
    otherBoard: (name) => `${name}’s board`,
    /** @type {(shots: number, hits: number, shooter: string, total: number) => string} */
    count: (shots, _, shooter) => `${shooter}: ${queries(shots)}`,
    heatLegend: "★ marks the most telling queries.",
    /** @type {(regret: number) => string} */
    cost: (regret) => `${smallNumber(regret)} bits`,
    /** @type {(goal: number) => string} */
    goal: (goal) => `Goal: ${queries(goal)}.`,
    puzzle: "Find the one board that fits",
    puzzleDetail: "The ringed cells are empty. Mark the shapes in black, then guess.",
    /** @type {(cell: string) => string} */
    answer: (cell) => `Is ${cell} a ship?`,
    answerDetail: "Press Hit or Miss, or mark the cell on your board and press Return.",
    disclose: "Show your board",
    discloseDetail: "Mark all your shapes in black. A board that is illegal or contradicts an answer loses.",
    disclosing: "The secret board must be shown to settle the game.",
    /** @type {(name: string, count: number) => string} */
    guessed: (name, count) => `${name} guessed after ${queries(count)}.`,
    /** @type {(name: string) => string} */
    playsOn: (name) => `${name} plays on.`,
    playOnToDraw: "Play on, and guess in no more queries than that.",
    playOnForMargin: "Play on to learn the margin, or stop.",
    puzzleSolved: "That is the only board that fits.",
    markingKeys: [
      ["← ↑ → ↓", "Select a cell on either board"],
      ["Space", "Black, white, unmarked"],
      ["Click", "Black; right-click for white"],
      ["1–6", "Colour a cell; 0 clears"],
    ],
    queryingKeys: [
      ["Return", "Query, or answer from your mark"],
      ["H", "Heat map"],
    ],
  },
  preparing: {
    /** @type {(marked: number, needed: number) => string} */
    start: (marked, needed) => `Start · ${marked}/${needed}`,
    or: "Or skip the drawing",
    random: "Use a random board",
    secret: "Keep it secret",
    secretHint:
      "A secret board stays on paper, or in marks that never leave this browser. You answer each query yourself.",
  },
  querying: {
    /** @type {(cell: string) => string} */
    query: (cell) => `Query ${cell}`,
    /** @type {(marked: number, needed: number) => string} */
    guess: (marked, needed) => `Guess · ${marked}/${needed}`,
  },
  secret: {
    hit: "Hit",
    miss: "Miss",
    /** @type {(cell: string) => string} */
    question: (cell) => `${cell} is a…`,
    /** @type {(cell: string) => string} */
    markFirst: (cell) => `Mark ${cell} black or white and press Return on it, or use Hit and Miss.`,
    /** @type {(marked: number, needed: number) => string} */
    disclose: (marked, needed) => `Show this board · ${marked}/${needed}`,
  },
  pens: { legend: "A click or tap", black: "Black", white: "White", query: "Query" },
  shapes: {
    title: "Shapes",
    apart: "never touching",
    /** @type {(copies: number, cells: number) => string} */
    group: (copies, cells) => `${copies} × ${cells}-cell`,
    /** @type {(rows: string[]) => string} */
    rows: (rows) => `Shape by rows, 1 for a ship cell: ${rows.join("; ")}`,
  },
};

/** @type {typeof en} */
export const ja = {
  identifier: {
    title: "Identifier",
    blurb: "少ない質問で、隠れた形を見抜こう。",
    rules: [
      "盤にはいくつかの形が隠れています。形どうしは角でも接しません。同じ形でも、設定によって向きが変わります。",
      "盤全体が分かったら、艦のマスを黒く塗って解答します。解答は1回だけです。色は自分用のメモです。",
      "Identifier は Anders Holst 氏が考案したゲームです。",
    ],
    place: "自分の盤を描こう",
    placeDetail: "形を黒く塗ります。同じ組は同じ形にし、形どうしは離してください。",
    opening: "マスを選んで「質問」を押します。印は自分用のメモです。",
    logTitle: "直近の質問",
    ownBoard: "あなたの盤",
    otherBoard: (name) => `${name}の盤`,
    count: (shots, _, shooter) => `${shooter}の質問 ${shots}回`,
    heatLegend: "★は最も情報の多い質問です。",
    cost: (regret) => `${smallNumber(regret)}ビット`,
    goal: (goal) => `目標は${goal}回です。`,
    puzzle: "条件に合う唯一の盤を探そう",
    puzzleDetail: "輪のあるマスは空きです。形を黒く塗ってから解答してください。",
    answer: (cell) => `${cell}は艦ですか？`,
    answerDetail: "「命中」か「外れ」を押すか、自分の盤のマスに印を付けて Enter を押してください。",
    disclose: "盤を公開してください",
    discloseDetail: "すべての形を黒く塗ってください。ルール違反の盤や、回答と矛盾する盤は負けになります。",
    disclosing: "勝敗を決めるため、秘密の盤の公開を待っています。",
    guessed: (name, count) => `${name}が質問${count}回で解答しました。`,
    playsOn: (name) => `${name}は続けています。`,
    playOnToDraw: "その回数以内での正解を目指しましょう。",
    playOnForMargin: "続けて差を確かめることも、ここでやめることもできます。",
    puzzleSolved: "これが条件に合う唯一の盤です。",
    markingKeys: [
      ["← ↑ → ↓", "どちらかの盤のマスを選ぶ"],
      ["Space", "黒・白・印なし"],
      ["クリック", "黒（右クリックで白）"],
      ["1–6", "色を付ける（0で消す）"],
    ],
    queryingKeys: [
      ["Enter", "質問する・印のとおりに答える"],
      ["H", "ヒートマップ"],
    ],
  },
  preparing: {
    start: (marked, needed) => `開始 · ${marked}/${needed}`,
    or: "描かずに始める",
    random: "ランダムな盤を使う",
    secret: "盤を秘密にする",
    secretHint: "秘密の盤は、紙か、このブラウザーの外に出ない印で管理します。質問には自分で答えます。",
  },
  querying: {
    query: (cell) => `質問 ${cell}`,
    guess: (marked, needed) => `解答 · ${marked}/${needed}`,
  },
  secret: {
    hit: "命中",
    miss: "外れ",
    question: (cell) => `${cell}は…`,
    markFirst: (cell) => `${cell}に黒か白の印を付けて Enter を押すか、「命中」「外れ」で答えてください。`,
    disclose: (marked, needed) => `この盤を公開 · ${marked}/${needed}`,
  },
  pens: { legend: "クリック・タップの動作", black: "黒", white: "白", query: "質問" },
  shapes: {
    title: "形",
    apart: "互いに接しない",
    group: (copies, cells) => `${cells}マス × ${copies}個`,
    rows: (rows) => `行ごとの形（1が艦）：${rows.join("、")}`,
  },
};
