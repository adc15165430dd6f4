// The review.

export const en = {
  review: {
    open: "Review the game",
    close: "Back to the boards",
    working: "Grading every move…",
    nothing: "No move could be graded.",
    whose: "Moves by",
    slider: "Move",
    previous: "← Previous",
    next: "Next →",
    costliest: "Costliest",
    bestMoves: "Best moves",
    total: "Given up in all",
    best: "★ No cell was better.",
    caveat:
      "Bars show what each move cost against the best cell at that moment. Always taking that cell is nearly, but not quite, perfect play.",
    /** @type {(number: number, count: number, cell: string, result: string) => string} */
    move: (number, count, cell, result) => `Move ${number} of ${count}: ${cell}, ${result}`,
    /** @type {(percent: string) => string} */
    chance: (percent) => `It had a ${percent} chance of a hit.`,
    /** @type {(cell: string, percent: string, cost: string) => string} */
    better: (cell, percent, cost) => `★ ${cell} was best, at ${percent}. This move cost ${cost}.`,
    keys: [["← →", "Step through the moves"]],
  },
};

/** @type {typeof en} */
export const ja = {
  review: {
    open: "振り返る",
    close: "盤面に戻る",
    working: "すべての手を評価しています…",
    nothing: "評価できる手がありません。",
    whose: "プレイヤー",
    slider: "手数",
    previous: "← 前へ",
    next: "次へ →",
    costliest: "最大の損",
    bestMoves: "最善手",
    total: "損の合計",
    best: "★ これより良いマスはありませんでした。",
    caveat:
      "棒は、その時点の最善のマスと比べた各手の損です。毎回そのマスを選ぶ戦略は、最適に近いものの完全ではありません。",
    move: (number, count, cell, result) => `${number}/${count}手目：${cell} ${result}`,
    chance: (percent) => `命中する確率は${percent}でした。`,
    better: (cell, percent, cost) => `★ 最善は${cell}（${percent}）。この手の損は${cost}です。`,
    keys: [["← →", "一手ずつ進める・戻す"]],
  },
};
