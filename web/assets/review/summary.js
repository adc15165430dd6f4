// One player's game as a whole: how well they chose, and how lucky they were.

import { h } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { isSolo, playerName, seatOf } from "../lib/view.js";

/** Less luck than this, in shots or queries, is not worth a mention. */
const SLIGHT_LUCK = 0.5;

/** @type {Schemas["Grade"][]} */
const GRADES = ["best", "good", "inaccurate", "blunder"];

/** @type {(grade: Schemas["PlayerGrade"]) => HTMLElement} */
export const accuracyOf = ({ accuracy }) =>
  h("strong", { class: "accuracy" }, typeof accuracy === "number" ? String(Math.round(accuracy)) : "–");

/**
 * The review's first sentence.
 * @param {Game} view
 * @param {Schemas["PlayerGrade"]} grade
 * @param {number} [par] absent in Identifier
 */
export function sentence(view, { player, shots, needed = 0, cost = 0, luck = 0, foresight = 0 }, par) {
  const words = t.review;
  if (par === undefined) {
    const amount = t[view.game].moves(Math.round(Math.abs(luck)));
    return Math.abs(luck) < SLIGHT_LUCK ? words.noLuck : (luck > 0 ? words.lucky : words.unlucky)(amount);
  }
  const over = Math.round(shots + needed) - Math.round(par);
  const [choices, foreseen] = [Math.round(cost), Math.round(-foresight)];
  /** @type {[keyof typeof words.causes, number][]} luck takes the rounding, so that the parts add up */
  const parts = [
    ["choices", choices],
    ["foresight", foreseen],
    ["luck", over - choices - foreseen],
  ];
  // The causes of the result come first, and then those that worked against it.
  const ordered = parts
    .filter(([, added]) => added !== 0)
    .sort(([, a], [, b]) => Math.sign(b * over) - Math.sign(a * over));
  return words.sentence({
    name: player === seatOf(view) ? null : playerName(view, player),
    finished: needed === 0,
    over,
    parts: ordered.map(([cause, added]) => words.part(words.causes[cause], added, added * over > 0)),
  });
}

/**
 * @param {Game} view
 * @param {Schemas["PlayerGrade"]} grade
 * @param {number} [par]
 */
export function summary(view, { shots, fallbacks = 0, grades }, par) {
  const words = t.review;
  /** @type {(kind: Schemas["Grade"] | "fallback", count?: number) => HTMLElement} */
  const tally = (kind, count = 0) =>
    h("div", { class: `grade-${kind}` }, h("dt", {}, words.grades[kind]), h("dd", {}, String(count)));
  return h(
    "div",
    { id: "summary" },
    h("dl", { class: "grades" }, ...GRADES.map((kind) => tally(kind, grades?.[kind]))),
    fallbacks > 0 &&
      h(
        "p",
        { id: "fallbacks", class: "grade-fallback" },
        words.fallbacks(grades?.best ?? 0, shots - fallbacks, fallbacks),
      ),
    par !== undefined && h("p", { id: "par" }, words.par(par.toFixed(1))),
    par !== undefined && !isSolo(view) && h("p", { class: "hint" }, words.winChanceAssumes),
    h("p", { class: "hint" }, words.scale),
  );
}
