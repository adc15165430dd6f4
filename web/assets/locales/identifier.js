// Identifier.

import { smallNumber } from "../lib/numbers.js";
import { counted, queries } from "./plural.js";

export const en = {
  identifier: {
    title: "Identifier",
    blurb: "Deduce the hidden shapes from few questions.",
    rules: [
      "Shapes lie hidden, and never touch, even at a corner. The shapes of a group are copies of one shape, turned as the game allows, and each group has its own.",
      "Once you know the whole board, mark its ship cells black and guess: you have one try. Colours are only for your own notes.",
      "Identifier is a game by Anders Holst.",
    ],
    place: "Draw your board",
    placeDetail: "Mark your shapes in black. Copies must match, and no two shapes may touch.",
    opening: "Select a cell and press Query. Select it again to mark it black.",
    logTitle: "Last queries",
    ownBoard: "Your board",
    /** @type {(name: string) => string} */
    otherBoard: (name) => `${name}’s board`,
    /** @type {(shots: number, hits: number, total: number) => string} */
    count: (shots) => queries(shots),
    heatLegend: "★ marks the most telling queries.",
    /** @type {(regret: number) => string} */
    cost: (regret) => `${smallNumber(regret)} bits of information`,
    moves: queries,
    /** @type {(goal: number) => string} */
    goal: (goal) => `Goal: ${queries(goal)}.`,
    /** @type {(cell: string) => string} */
    answer: (cell) => `Is ${cell} a ship?`,
    answerDetail: "Answer from your secret board.",
    disclose: "Show your board",
    discloseDetail: "The result stands once your board is seen to fit your answers. Mark it in black.",
    disclosing: "The secret board must be shown to settle the game.",
    outcomes: {
      /** @type {(name: string, count: number) => string} */
      right: (name, count) => `${name} identified the board in ${queries(count)}.`,
      /** @type {(name: string, count: number) => string} */
      wrong: (name, count) => `${name} guessed wrong after ${queries(count)}.`,
      /** @type {(name: string, count: number) => string} */
      unjudged: (name, count) => `${name} guessed after ${queries(count)}.`,
      /** @type {(name: string, count: number) => string} */
      stopped: (name, count) => `${name} stopped after ${queries(count)}.`,
      /** @type {(name: string) => string} */
      resigned: (name) => `${name} resigned.`,
    },
    /** @type {(count: number) => string} */
    margin: (count) => `The margin is ${queries(count)}.`,
    /** @type {(goal: number, count: number) => string} */
    againstGoal: (goal, count) =>
      count === goal
        ? `That meets the goal of ${goal}.`
        : `That ${count < goal ? "beats" : "misses"} the goal of ${goal} by ${Math.abs(goal - count)}.`,
    /** @type {(count: number) => string} */
    hintsTaken: (count) => `You took ${counted(count, "hint")}.`,
    gaveUp: "You gave up. This is the solution.",
    /** @type {(name: string) => string} */
    playsOn: (name) => `${name} plays on.`,
    playOnToDraw: "Play on, and guess in no more queries than that.",
    guessToDraw: "Guess now to draw: one more query loses.",
    playOnForMargin: "Play on to learn the margin, or stop.",
    markingKeys: [
      ["← ↑ → ↓", "Select a cell"],
      ["Space", "Black, white, unmarked"],
      ["Click", "Use the pen; right-click for white"],
      ["Drag", "Paint; or Shift and the arrows"],
      ["1–6", "Colour a cell; 0 clears"],
      ["U, R", "Undo, redo"],
    ],
    queryingKeys: [
      ["Return", "Query"],
      ["H", "Heat map"],
      ["?", "Hint"],
    ],
    answeringKeys: [["Y, N", "Answer Hit or Miss; Return answers from your drawing"]],
  },
  preparing: {
    /** @type {(marked: number, needed: number) => string} */
    start: (marked, needed) => `Start · ${marked}/${needed}`,
    random: "Use a random board",
    secret: "Keep it secret",
    secretHint:
      "A secret board stays on paper, or in marks that never leave this browser. You answer each query yourself.",
    /** @type {(marked: number, needed: number) => { question: string, detail: string, action: string }} */
    unfinished: (marked, needed) => ({
      question: "Is the rest of your board on paper?",
      detail: `Your drawing has ${marked} of its ${needed} cells. Your answers must fit a whole board.`,
      action: "Yes, start",
    }),
  },
  querying: {
    /** @type {(cell: string) => string} */
    query: (cell) => `Query ${cell}`,
    /** @type {(marked: number, needed: number) => string} */
    guess: (marked, needed) => `Guess ${marked}/${needed}`,
    tally: "Queries",
    finalGuess: {
      question: "Make your one guess?",
      detail: "The black cells are your whole answer. You cannot query or guess again.",
      action: "Guess",
    },
    illegalGuess: { question: "Spend your one guess on a board that breaks a rule?", action: "Guess anyway" },
    giveUp: {
      question: "Give up and see the solution?",
      detail: "You cannot go on with this board afterwards.",
      action: "Give up",
    },
    share: "Give a friend the same puzzle",
    legend: "Red: + is a ship left out, ✕ a mark on no ship.",
  },
  /** @type {Record<import("../identifier/faults.js").Fault["kind"], (cell: string, size: number) => string>} */
  drawingFaults: {
    tooLarge: (cell) => `The shape at ${cell} is larger than any here.`,
    touching: (cell) => `Two shapes touch at a corner of ${cell}.`,
    size: (cell, size) => `No shape has ${counted(size, "cell")}, as the one at ${cell} does.`,
    shape: (cell) => `The shape at ${cell} is none of those shown.`,
    differs: (cell) => `The shape at ${cell} is not like its copies.`,
    surplus: (cell) => `Too many shapes are like the one at ${cell}.`,
    overfull: () => "Too many cells are black.",
  },
  secret: {
    hit: "Hit",
    miss: "Miss",
    /** @type {(cell: string) => string} */
    notDrawn: (cell) => `${cell} is not in your drawing. Press Y for Hit, or N for Miss.`,
    /** @type {(answer: string) => string} */
    undo: (answer) => `Undo ${answer}`,
    /** @type {(answer: string) => string} */
    held: (answer) => `${answer}. It is sent in a moment, unless you press U.`,
    send: "Send now",
    deducedBoard: "What your answers give",
    /** @type {(marked: number, needed: number) => string} */
    disclose: (marked, needed) => `Show this board · ${marked}/${needed}`,
    /** @type {Record<Schemas["Result"], { question: (cell: string) => string, action: string }>} */
    contradicts: {
      hit: { question: (cell) => `${cell} is empty in your drawing. Answer Hit?`, action: "Answer Hit" },
      miss: { question: (cell) => `${cell} is a ship in your drawing. Answer Miss?`, action: "Answer Miss" },
    },
    slipLoses: "A wrong answer can lose you the game.",
    showLoses: "This board loses the game. Show it?",
    showAnyway: "Show it anyway",
    /** @type {Record<Schemas["Result"], (cell: string) => string>} */
    answered: { hit: (cell) => `Hit at ${cell}`, miss: (cell) => `Miss at ${cell}` },
    /** @type {(answers: string[]) => string} */
    slips: (answers) => `${answers.join(", ")}.`,
    differing: "Answers that differ from your marks:",
    onlyBoard: "It is the only board that fits your answers.",
    /** @type {(name: string) => string} */
    noBoardFits: (name) => `${name} gave answers that no board can fit, so at least one was wrong.`,
    /** @type {(name: string) => string} */
    belied: (name) => `${name} showed a board that differs from the answers given:`,
    /** @type {(name: string) => string} */
    illegal: (name) => `${name} showed a board that breaks a rule.`,
  },
  comparing: {
    notMine: "That is not my board",
    find: "Find the wrong answer",
    title: "Draw your real board",
    lead: "Any answer that differs from it turns red. The result stands.",
    /** @type {(marked: number, needed: number) => string} */
    progress: (marked, needed) => `${marked} of ${needed} cells drawn.`,
    agrees: "Every answer agrees with this board.",
  },
  pens: {
    legend: "What a click or tap does",
    colours: "Colours for your own notes",
    select: "Select",
    black: "Black",
    white: "White",
    query: "Query",
    tips: {
      select: "Select a cell; select it again to mark it black",
      black: "Mark a ship cell",
      white: "Mark an empty cell",
      query: "Query a cell at once",
    },
  },
  tools: {
    undo: "Undo",
    redo: "Redo",
    restart: "Restart",
    tips: { undo: "Undo (U)", redo: "Redo (R)", restart: "Restart: clear your marks" },
    done: { undo: "Undone.", redo: "Redone.", restart: "Your marks are cleared. Undo brings them back." },
  },
  shapes: {
    title: "Shapes",
    /** @type {(turned: string) => string} */
    groupsAreCopies: (turned) => `Each group is copies of one shape, ${turned}.`,
    /** @type {(copies: number, turned: string) => string} */
    allAreCopies: (copies, turned) =>
      copies === 1 ? `There is one shape, ${turned}.` : `The ${copies} shapes are copies of one shape, ${turned}.`,
    turned: {
      all: "turned or flipped",
      rotate: "turned but not flipped",
      mirror: "flipped but not turned",
      none: "never turned",
    },
    apart: "Shapes never touch, even at a corner.",
    turn: "Turn this shape",
    tick: "Tick one off",
    /** @type {(copies: number, cells: number) => string} */
    group: (copies, cells) => `${copies} × ${cells}-cell`,
    /** @type {(group: string, ticked: number) => string} */
    ticked: (group, ticked) => `${group}, ${ticked} ticked off`,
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
      "盤にはいくつかの形が隠れています。形どうしは角でも接しません。同じ組の形はすべて同じ形で（向きは設定によります）、組ごとに形が違います。",
      "盤全体が分かったら、艦のマスを黒く塗って解答します。解答は1回だけです。色は自分用のメモです。",
      "Identifier は Anders Holst 氏が考案したゲームです。",
    ],
    place: "自分の盤を描こう",
    placeDetail: "形を黒く塗ります。同じ組は同じ形にし、形どうしは離してください。",
    opening: "マスを選んで「質問」を押します。もう一度選ぶと黒の印が付きます。",
    logTitle: "直近の質問",
    ownBoard: "あなたの盤",
    otherBoard: (name) => `${name}の盤`,
    count: (shots) => `質問 ${shots}回`,
    heatLegend: "★は最も情報の多い質問です。",
    cost: (regret) => `${smallNumber(regret)}ビット`,
    moves: (count) => `質問${count}回分`,
    goal: (goal) => `目標は${goal}回です。`,
    answer: (cell) => `${cell}は艦ですか？`,
    answerDetail: "秘密の盤を見て答えてください。",
    disclose: "盤を公開してください",
    discloseDetail: "盤が回答と合っていれば結果が確定します。盤を黒く塗ってください。",
    disclosing: "勝敗を決めるため、秘密の盤の公開を待っています。",
    outcomes: {
      right: (name, count) => `${name}は質問${count}回で盤を当てました。`,
      wrong: (name, count) => `${name}は質問${count}回で解答し、外れました。`,
      unjudged: (name, count) => `${name}は質問${count}回で解答しました。`,
      stopped: (name, count) => `${name}は質問${count}回でやめました。`,
      resigned: (name) => `${name}は投了しました。`,
    },
    margin: (count) => `差は${count}回です。`,
    againstGoal: (goal, count) =>
      count === goal
        ? `目標の${goal}回ちょうどです。`
        : `目標の${goal}回より${Math.abs(goal - count)}回${count < goal ? "少なく、目標達成です" : "多くかかりました"}。`,
    hintsTaken: (count) => `ヒントは${count}回使いました。`,
    gaveUp: "ギブアップしました。これが正解です。",
    playsOn: (name) => `${name}は続けています。`,
    playOnToDraw: "その回数以内での正解を目指しましょう。",
    guessToDraw: "今正解すれば引き分け、もう1回質問すると負けです。",
    playOnForMargin: "続けて差を確かめるか、ここでやめられます。",
    markingKeys: [
      ["← ↑ → ↓", "マスを選ぶ"],
      ["Space", "黒・白・印なし"],
      ["クリック", "選んだペンを使う（右クリックで白）"],
      ["ドラッグ", "続けて塗る（Shift と矢印でも可）"],
      ["1–6", "色を付ける（0で消す）"],
      ["U, R", "元に戻す・やり直す"],
    ],
    queryingKeys: [
      ["Enter", "質問する"],
      ["H", "ヒートマップ"],
      ["?", "ヒント"],
    ],
    answeringKeys: [["Y, N", "命中・外れと答える（Enter で図のとおりに答える）"]],
  },
  preparing: {
    start: (marked, needed) => `開始 · ${marked}/${needed}`,
    random: "ランダムな盤を使う",
    secret: "盤を秘密にする",
    secretHint: "秘密の盤は、紙か、このブラウザーの外に出ない印で管理します。質問には自分で答えます。",
    unfinished: (marked, needed) => ({
      question: "盤の残りは紙に描いてありますか？",
      detail: `図には${needed}マス中${marked}マスしかありません。回答は、完成した盤に合う必要があります。`,
      action: "はい、開始",
    }),
  },
  querying: {
    query: (cell) => `質問 ${cell}`,
    guess: (marked, needed) => `解答 ${marked}/${needed}`,
    tally: "質問の回数",
    finalGuess: {
      question: "1回だけの解答をしますか？",
      detail: "黒いマス全体が解答になります。この後は質問も解答もできません。",
      action: "解答する",
    },
    illegalGuess: { question: "ルールに合わない盤で、1回だけの解答を使いますか？", action: "このまま解答" },
    giveUp: {
      question: "ギブアップして答えを見ますか？",
      detail: "この盤の続きは遊べなくなります。",
      action: "ギブアップ",
    },
    share: "同じ問題を友だちに送る",
    legend: "赤：＋は塗り忘れた艦、✕は艦のないマスの印",
  },
  drawingFaults: {
    tooLarge: (cell) => `${cell}の形は大きすぎます。`,
    touching: (cell) => `${cell}の角で、形どうしが接しています。`,
    size: (cell, size) => `${cell}の形は${size}マスで、大きさが合いません。`,
    shape: (cell) => `${cell}の形は、示された形のどれとも違います。`,
    differs: (cell) => `${cell}の形は、同じ組の形と違います。`,
    surplus: (cell) => `${cell}のような形が多すぎます。`,
    overfull: () => "黒いマスが多すぎます。",
  },
  secret: {
    hit: "命中",
    miss: "外れ",
    notDrawn: (cell) => `${cell}は図に描かれていません。命中なら Y、外れなら N を押してください。`,
    undo: (answer) => `${answer}を取り消す`,
    held: (answer) => `${answer}をまもなく送ります。U で取り消せます。`,
    send: "すぐ送る",
    deducedBoard: "回答から決まる盤",
    disclose: (marked, needed) => `この盤を公開 · ${marked}/${needed}`,
    contradicts: {
      hit: { question: (cell) => `あなたの図では${cell}は空きです。「命中」と答えますか？`, action: "命中と答える" },
      miss: { question: (cell) => `あなたの図では${cell}は艦です。「外れ」と答えますか？`, action: "外れと答える" },
    },
    slipLoses: "誤った回答は負けにつながります。",
    showLoses: "この盤を公開すると負けになります。公開しますか？",
    showAnyway: "このまま公開",
    answered: { hit: (cell) => `${cell}の「命中」`, miss: (cell) => `${cell}の「外れ」` },
    slips: (answers) => `${answers.join("、")}。`,
    differing: "印と食い違う回答：",
    onlyBoard: "それがあなたの回答に合う唯一の盤です。",
    noBoardFits: (name) => `${name}の回答に合う盤はなく、どこかに誤りがありました。`,
    belied: (name) => `${name}が公開した盤は、次の回答と食い違います：`,
    illegal: (name) => `${name}が公開した盤はルールに合いません。`,
  },
  comparing: {
    notMine: "私の盤と違う",
    find: "誤った回答を探す",
    title: "本当の盤を描いてください",
    lead: "盤と食い違う回答が赤くなります。勝敗は変わりません。",
    progress: (marked, needed) => `${needed}マス中${marked}マスを描きました。`,
    agrees: "すべての回答がこの盤と合っています。",
  },
  pens: {
    legend: "クリック・タップの動作",
    colours: "自分用のメモの色",
    select: "選択",
    black: "黒",
    white: "白",
    query: "質問",
    tips: {
      select: "マスを選ぶ（もう一度選ぶと黒の印）",
      black: "艦のマスに印を付ける",
      white: "空きマスに印を付ける",
      query: "押したマスをすぐに質問する",
    },
  },
  tools: {
    undo: "戻す",
    redo: "やり直す",
    restart: "最初から",
    tips: { undo: "元に戻す (U)", redo: "やり直す (R)", restart: "最初から：印をすべて消す" },
    done: { undo: "元に戻しました。", redo: "やり直しました。", restart: "印を消しました。「戻す」で復元できます。" },
  },
  shapes: {
    title: "形",
    groupsAreCopies: (turned) => `同じ組はすべて同じ形です（${turned}）。`,
    allAreCopies: (copies, turned) =>
      copies === 1 ? `形は1個です（${turned}）。` : `${copies}個はすべて同じ形です（${turned}）。`,
    turned: { all: "回転・反転あり", rotate: "回転のみ", mirror: "反転のみ", none: "向きも同じ" },
    apart: "形どうしは角でも接しません。",
    turn: "この形の向きを変える",
    tick: "見つけた形にチェックを付ける",
    group: (copies, cells) => `${cells}マス × ${copies}個`,
    ticked: (group, ticked) => `${group}、${ticked}個チェック済み`,
    rows: (rows) => `行ごとの形（1が艦）：${rows.join("、")}`,
  },
};
