// Submarine and Battleship: runs of shots, solo games, the board of the day and the next level.

import { counted } from "./plural.js";

/**
 * Shots that one player took in a row.
 * @typedef {object} Run
 * @property {string} shooter
 * @property {string[]} hits cells
 * @property {string[]} sunk ships
 * @property {boolean} yours whether they were the reader's ships
 * @property {string} miss the cell that ended the run, or ""
 */

/** Beyond these, a run's cells and ships are counted, so that the sentence fits on a phone. */
const CELLS_NAMED = 3;
const SHIPS_NAMED = 2;

/** @type {(items: string[]) => string} */
const list = (items) => new Intl.ListFormat("en-GB").format(items);

export const en = {
  /** @param {Run} run */
  run({ shooter, hits, sunk, yours, miss }) {
    const cells = hits.length > CELLS_NAMED ? `${hits.length} times` : list(hits);
    const named = yours ? `your ${list(sunk)}` : list(sunk.map((ship) => `a ${ship}`));
    const ships = sunk.length > SHIPS_NAMED ? `${sunk.length} ${yours ? "of your " : ""}ships` : named;
    return `${shooter} hit ${cells}${sunk.length > 0 ? `, sank ${ships}` : ""}${miss ? `, then missed at ${miss}.` : "!"}`;
  },
  /** @type {(level: string) => string} */
  nextLevel: (level) => `Next level: ${level}`,
  solo: {
    /** @type {(cells: number) => string} */
    opening: (cells) => `Find all ${cells} ship cells in as few shots as you can.`,
    done: "Fleet sunk",
    gaveUp: "You gave up. The fleet is shown below.",
    /** @type {(shots: number, par: number) => string} */
    score(shots, par) {
      const margin = `${Math.abs(shots - par)} ${shots < par ? "under" : "over"}`;
      return `${counted(shots, "shot")}: ${shots === par ? "level with" : margin} par (${par})`;
    },
    par: "Par is what the best known play needs, on average.",
    copy: "Copy result",
  },
  daily: {
    title: "Board of the day",
    blurb: "The same fleet for everyone. Beat par.",
    /** @type {(shots: number) => string} */
    begun: (shots) => `${counted(shots, "shot")} so far. Carry on.`,
    /** @type {(shots: number) => string} */
    done: (shots) => `Sunk in ${counted(shots, "shot")}. A new one tomorrow.`,
    gaveUp: "You gave up. A new one tomorrow.",
  },
};

/** @type {typeof en} */
export const ja = {
  run({ shooter, hits, sunk, yours, miss }) {
    const cells = hits.length > CELLS_NAMED ? `${hits.length}発命中` : `${hits.join("、")}に命中`;
    const ships = sunk.length > SHIPS_NAMED ? `艦${sunk.length}隻` : sunk.join("と");
    const sinking = sunk.length > 0 ? `、${yours ? "あなたの" : ""}${ships}を撃沈` : "";
    return `${shooter}：${cells}${sinking}！${miss && `${miss}は外れ。`}`;
  },
  nextLevel: (level) => `次の相手：${level}`,
  solo: {
    opening: (cells) => `できるだけ少ない弾数で、艦の${cells}マスすべてに当てましょう。`,
    done: "全艦撃沈",
    gaveUp: "ギブアップしました。艦の位置を表示しています。",
    score(shots, par) {
      const margin = `より${Math.abs(shots - par)}発${shots < par ? "少ない" : "多い"}`;
      return `${shots}発：パー（${par}発）${shots === par ? "と同じ" : margin}`;
    },
    par: "パーは、既知の最善の撃ち方で必要な平均弾数です。",
    copy: "結果をコピー",
  },
  daily: {
    title: "今日の盤",
    blurb: "全員が同じ艦隊に挑戦。パーを切ろう。",
    begun: (shots) => `ここまで${shots}発。続きをどうぞ。`,
    done: (shots) => `${shots}発で全艦撃沈。次の盤は明日です。`,
    gaveUp: "ギブアップしました。次の盤は明日です。",
  },
};
