// The review.

import { counted } from "./plural.js";

export const en = {
  review: {
    open: "Review the game",
    close: "Back to the boards",
    working: "Grading every move…",
    nothing: "No move could be graded.",
    whose: "Moves by",
    accuracy: "Accuracy",
    scale: "Accuracy is 100 for the best cell every time, and 0 for cells picked at random. Luck is not part of it.",
    grades: { best: "Best", good: "Good", inaccurate: "Inaccurate", blunder: "Blunder", fallback: "Fallback" },
    /** @type {(best: number, own: number, fallbacks: number) => string} */
    fallbacks: (best, own, fallbacks) =>
      `Best moves: ${best} of its own ${own}. The solver stood in for ${counted(fallbacks, "move")}, marked ! and not graded.`,
    noLuck: "Luck made little difference.",
    /** @type {(amount: string) => string} */
    lucky: (amount) => `Good luck saved about ${amount}.`,
    /** @type {(amount: string) => string} */
    unlucky: (amount) => `Bad luck cost about ${amount}.`,
    slider: "Move",
    previous: "← Previous",
    next: "Next →",
    costliest: "Worst move",
    /** @type {(number: number, count: number, cell: string, result: string) => string} */
    move: (number, count, cell, result) => `Move ${number} of ${count}: ${cell}, ${result}`,
    /** @type {(percent: string) => string} */
    best: (percent) => `No cell was better. Its chance of a hit was ${percent}.`,
    nothingAtStake: "Any cell was as good as another.",
    figures: "The solver’s figures",
    /** @type {(chosen: string, best: string) => string} */
    chances: (chosen, best) =>
      `Chance of a hit: ${chosen} at this cell, ${best} at the best. The board shows the rest.`,
    /** @type {(regret: string, skill: string) => string} */
    regret: (regret, skill) => `Given up against the best cell: ${regret}. Skill: ${skill}.`,
    caveat: "Each move is compared with the best cell at that moment. A player who plans ahead may rightly differ.",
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
    accuracy: "精度",
    scale: "精度は、毎回最善のマスを選ぶと100、でたらめに選ぶと0です。運は含みません。",
    grades: { best: "最善手", good: "好手", inaccurate: "疑問手", blunder: "悪手", fallback: "代打" },
    fallbacks: (best, own, fallbacks) =>
      `最善手は自力の${own}手のうち${best}手です。ソルバーが代わりに選んだ${fallbacks}手（！印）は評価しません。`,
    noLuck: "運の影響はほとんどありませんでした。",
    lucky: (amount) => `運が良く、約${amount}得をしました。`,
    unlucky: (amount) => `運が悪く、約${amount}損をしました。`,
    slider: "手数",
    previous: "← 前へ",
    next: "次へ →",
    costliest: "最大のミス",
    move: (number, count, cell, result) => `${number}/${count}手目：${cell} ${result}`,
    best: (percent) => `これより良いマスはありません。命中率は${percent}でした。`,
    nothingAtStake: "どのマスを選んでも同じでした。",
    figures: "ソルバーの数値",
    chances: (chosen, best) => `命中率はこのマスが${chosen}、最善のマスが${best}です。ほかのマスは盤上に示します。`,
    regret: (regret, skill) => `最善のマスと比べた損は${regret}、スキルは${skill}です。`,
    caveat: "各手は、その時点の最善のマスと比べています。先を読む手は、正しくてもこれと異なることがあります。",
    keys: [["← →", "一手ずつ進める・戻す"]],
  },
};
