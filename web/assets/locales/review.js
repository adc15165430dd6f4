// The review.

import { counted } from "./plural.js";

/**
 * @typedef {object} Outcome
 * @property {string | null} name null for the reader
 * @property {boolean} finished whether the whole fleet was sunk
 * @property {number} over shots more than par
 * @property {string[]} parts
 */

/** @type {(shots: number) => string} */
const rounded = (shots) => Math.abs(shots).toFixed(Math.abs(shots) < 0.095 ? 2 : 1);

/** @type {(shots: number) => string} */
const shotsInEnglish = (shots) => (rounded(shots) === "1.0" ? "1 shot" : `${rounded(shots)} shots`);

export const en = {
  review: {
    open: "Review the game",
    close: "Close review",
    working: "Grading every move…",
    nothing: "No move could be graded.",
    whose: "Moves by",
    accuracy: "Accuracy",
    scale: "Accuracy is 100 for the best cell every time, and 0 for random cells or worse. Luck is not part of it.",
    /** @type {(outcome: Outcome) => string} */
    sentence: ({ name, finished, over, parts }) => {
      const verb = finished ? "needed" : `${name ? "was" : "were"} on course for`;
      const gap = `${counted(Math.abs(over), "shot")} ${over > 0 ? "more" : "fewer"} than par`;
      return `${name ?? "You"} ${verb} ${over ? gap : "exactly par"}${parts.length ? ": " : ""}${parts.join(", ")}.`;
    },
    causes: { choices: "choices", luck: "luck", foresight: "foresight" },
    /** @type {(cause: string, added: number, explainsResult: boolean) => string} */
    part: (cause, added, explainsResult) =>
      `${Math.abs(added)} ${explainsResult ? "from" : added > 0 ? "lost to" : "saved by"} ${cause}`,
    /** @type {(shots: string) => string} */
    par: (shots) => `Par is ${shots} shots: what the best known play needs on average.`,
    /** @type {(percent: string) => string} */
    winChance: (percent) => `Win chance ${percent}`,
    winChanceAssumes: "The win chance assumes that both sides go on with the best known play, against random fleets.",
    /** @type {(over: number) => string} */
    againstPar: (over) =>
      over ? `On course for ${Math.abs(over)} ${over > 0 ? "over" : "under"} par` : "On course for par",
    grades: {
      best: "Best",
      good: "Good",
      inaccurate: "Inaccurate",
      blunder: "Blunder",
      fallback: "Fallback",
      foresight: "Foresight",
    },
    shots: shotsInEnglish,
    /** @type {(amount: string) => string} */
    lost: (amount) => `It lost ${amount}.`,
    reasons: {
      no_ship_fits: "No ship afloat fits there.",
      off_line: "The line of hits points elsewhere.",
      unfinished_hit: "A hit was left unfinished.",
      spent_hit: "The hits beside it were no longer a lead.",
      off_pattern: "It is off the pattern that the earlier shots had set up.",
      less_likely: "There were fewer ways for a ship to lie there.",
      rules_out_less: "A miss there leaves more to search.",
    },
    toldLess: "Its answer was easier to foresee, so it told less.",
    /** @type {(cell: string, its: string, chosen: string) => string} */
    better: (cell, its, chosen) => `★ ${cell} was best: ${its} to hit, against ${chosen}.`,
    bases: { memory: "Chosen from memory of an earlier fleet.", habit: "Chosen for a habit in how people hide ships." },
    /** @type {(saved: number) => string} */
    foresight: (saved) => `That ${saved < 0 ? "lost" : "saved"} ${shotsInEnglish(saved)}.`,
    /** @type {(saved: number) => string} */
    luckOfMove: (saved) => `Luck ${saved < 0 ? "cost" : "saved"} ${shotsInEnglish(saved)} here.`,
    retry: {
      title: "Try again",
      close: "Show the move",
      /** @type {(cell: string, loss: string) => string} */
      prompt: (cell, loss) => `Choose a cell from what was known then. In the game, ${cell} lost ${loss}.`,
      working: "Grading…",
      /** @type {(cell: string) => string} */
      chosen: (cell) => `New choice: ${cell}`,
      tried: "new choice",
      /** @type {(cell: string, loss: string) => string} */
      played: (cell, loss) => `In the game, ${cell} lost ${loss}.`,
      /** @type {(hit: boolean) => string} */
      result: (hit) => `This one would have ${hit ? "hit" : "missed"}.`,
    },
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
    costliest: "Costliest moves",
    /** @type {(number: number, cell: string) => string} */
    shortMove: (number, cell) => `${number}. ${cell}`,
    /** @type {(number: number, count: number, cell: string, result: string) => string} */
    move: (number, count, cell, result) => `Move ${number} of ${count}: ${cell}, ${result}`,
    /** @type {(percent: string) => string} */
    best: (percent) => `No cell was better. Its chance of a hit was ${percent}.`,
    nothingAtStake: "Any cell was as good as another.",
    figures: "The solver’s figures",
    /** @type {(chosen: string, best: string) => string} */
    chances: (chosen, best) =>
      `Chance of a hit: ${chosen} at this cell, ${best} at the solver’s choice. The board shows the rest.`,
    /** @type {(regret: string, skill: string) => string} */
    regret: (regret, skill) => `Given up against the solver’s choice: ${regret}. Skill: ${skill}.`,
    caveat: "The likeliest cell is not always best: a miss elsewhere may shorten the search more. Costs are estimates.",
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
    scale: "精度は、毎回最善のマスを選ぶと100、でたらめ以下だと0です。運は含みません。",
    sentence: ({ name, finished, over, parts }) => {
      const gap = over ? `パーより${Math.abs(over)}発${over > 0 ? "多い" : "少ない"}` : "パーどおりの";
      const causes = parts.length ? `（${parts.join("、")}）` : "";
      return `${name ?? "あなた"}は${gap}弾数で${finished ? "沈めました" : "沈めるペースでした"}${causes}。`;
    },
    causes: { choices: "選択", luck: "運", foresight: "読み" },
    part: (cause, added) => `${cause}で${Math.abs(added)}発の${added > 0 ? "損" : "得"}`,
    par: (shots) => `パーは${shots}発です。既知の最善の打ち方で平均して必要な発数です。`,
    winChance: (percent) => `勝率 ${percent}`,
    winChanceAssumes: "勝率は、ランダムな配置に対して、双方がこの先を既知の最善の打ち方で進めた場合の値です。",
    againstPar: (over) => (over ? `パーより${Math.abs(over)}発${over > 0 ? "多い" : "少ない"}ペース` : "パーのペース"),
    grades: {
      best: "最善手",
      good: "好手",
      inaccurate: "疑問手",
      blunder: "悪手",
      fallback: "代打",
      foresight: "読み",
    },
    shots: (shots) => `${rounded(shots)}発`,
    lost: (amount) => `${amount}の損です。`,
    reasons: {
      no_ship_fits: "残りの艦はどれもそこに入りません。",
      off_line: "命中の並びは別の方向を指しています。",
      unfinished_hit: "命中した艦を仕留めずに離れました。",
      spent_hit: "隣の命中は、もう手がかりになりません。",
      off_pattern: "それまでの砲撃で作った探索パターンから外れています。",
      less_likely: "そこに艦が入る置き方は少なめでした。",
      rules_out_less: "そこで外すと、探す場所が多く残ります。",
    },
    toldLess: "答えを予想しやすく、分かることが少ない質問でした。",
    better: (cell, its, chosen) => `最善は ★ ${cell}（命中率${its}、この手は${chosen}）です。`,
    bases: { memory: "以前の配置の記憶から選びました。", habit: "人の配置の癖を読んで選びました。" },
    foresight: (saved) => `${rounded(saved)}発の${saved < 0 ? "損" : "得"}になりました。`,
    luckOfMove: (saved) => `この手の運は${rounded(saved)}発の${saved < 0 ? "損" : "得"}です。`,
    retry: {
      title: "やり直す",
      close: "実戦の手",
      prompt: (cell, loss) => `この時点の情報でマスを選んでください。実戦の${cell}は${loss}の損でした。`,
      working: "評価しています…",
      chosen: (cell) => `新しい手：${cell}`,
      tried: "新しい手",
      played: (cell, loss) => `実戦の${cell}は${loss}の損でした。`,
      result: (hit) => `この手なら${hit ? "命中して" : "外れて"}いました。`,
    },
    fallbacks: (best, own, fallbacks) =>
      `最善手は自力の${own}手のうち${best}手です。ソルバーが代わりに選んだ${fallbacks}手（！印）は評価しません。`,
    noLuck: "運の影響はほとんどありませんでした。",
    lucky: (amount) => `運が良く、約${amount}得をしました。`,
    unlucky: (amount) => `運が悪く、約${amount}損をしました。`,
    slider: "手数",
    previous: "← 前へ",
    next: "次へ →",
    costliest: "損の大きかった手",
    shortMove: (number, cell) => `${number}手目 ${cell}`,
    move: (number, count, cell, result) => `${number}/${count}手目：${cell} ${result}`,
    best: (percent) => `これより良いマスはありません。命中率は${percent}でした。`,
    nothingAtStake: "どのマスを選んでも同じでした。",
    figures: "ソルバーの数値",
    chances: (chosen, best) => `命中率はこのマスが${chosen}、ソルバーの手が${best}です。ほかのマスは盤上に示します。`,
    regret: (regret, skill) => `ソルバーの手と比べた損は${regret}、スキルは${skill}です。`,
    caveat: "命中率が最も高いマスが最善とは限りません。外れても探索が早まるマスがあります。損は推定値です。",
    keys: [["← →", "一手ずつ進める・戻す"]],
  },
};
