// One player's game as a whole: how well they chose, and how lucky they were.

import { h } from "../lib/dom.js";
import { t } from "../lib/language.js";

/** Less luck than this, in shots or queries, is not worth a mention. */
const SLIGHT_LUCK = 0.5;

/** @type {Schemas["Grade"][]} */
const GRADES = ["best", "good", "inaccurate", "blunder"];

/** @type {(grade: Schemas["PlayerGrade"]) => HTMLElement} */
export const accuracyOf = ({ accuracy }) =>
  h("strong", { class: "accuracy" }, typeof accuracy === "number" ? String(Math.round(accuracy)) : "–");

/**
 * @param {Game} view
 * @param {Schemas["PlayerGrade"]} grade
 */
export function summary(view, { shots, fallbacks = 0, grades, luck = 0 }) {
  const words = t.review;
  /** @type {(kind: Schemas["Grade"] | "fallback", count?: number) => HTMLElement} */
  const tally = (kind, count = 0) =>
    h("div", { class: `grade-${kind}` }, h("dt", {}, words.grades[kind]), h("dd", {}, String(count)));
  const amount = t[view.game].moves(Math.round(Math.abs(luck)));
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
    h(
      "p",
      { id: "luck" },
      Math.abs(luck) < SLIGHT_LUCK ? words.noLuck : (luck > 0 ? words.lucky : words.unlucky)(amount),
    ),
    h("p", { class: "hint" }, words.scale),
  );
}
