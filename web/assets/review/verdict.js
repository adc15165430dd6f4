// Words for one graded move.

import { nameOf } from "../lib/cells.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { percent } from "../lib/numbers.js";

/** @typedef {Schemas["Grade"] | "fallback" | "foresight"} Kind */
/** @typedef {GradedShot | Schemas["Choice"]} Graded */

/**
 * A move that the solver made for a model is not graded, nor is one made from memory or for a habit.
 * @type {(shot: GradedShot) => Kind}
 */
export const kindOf = (shot) =>
  shot.source === "fallback" ? "fallback" : shot.basis ? "foresight" : (shot.grade ?? "best");

/** @type {(shot: GradedShot) => number} what the player's own choice lost: shots, or in Identifier bits */
export const lossOf = (shot) => (kindOf(shot) === "fallback" ? 0 : (shot.cost ?? shot.regret));

/** @type {(kind: Kind) => HTMLElement} */
export const gradeLabel = (kind) => h("span", { class: `grade grade-${kind}` }, t.review.grades[kind]);

/** @type {(view: Game, graded: Graded) => string} */
export const lossInWords = (view, { cost, regret }) =>
  cost === undefined ? t[view.game].cost(regret) : t.review.shots(cost);

/** @type {(graded: Graded) => string} */
export const reasonOf = ({ reason, cost }) =>
  cost === undefined ? t.review.toldLess : t.review.reasons[reason ?? "less_likely"];

/**
 * Says what a choice lost and why.
 * @param {Game} view
 * @param {Graded} graded
 */
export function judgement(view, graded) {
  if (graded.grade !== "best") return `${t.review.lost(lossInWords(view, graded))} ${reasonOf(graded)}`;
  return graded.stake === 0 ? t.review.nothingAtStake : t.review.best(percent(graded.chance));
}

/**
 * @param {Game} view
 * @param {GradedShot} shot
 */
export function comment(view, shot) {
  if (kindOf(shot) === "fallback") return t.fallbackBecause(t.fallbackReasons[shot.fallback_reason ?? "illegal"]);
  if (shot.basis) return `${t.review.bases[shot.basis]} ${t.review.foresight(shot.foresight ?? 0)}`;
  if (shot.grade === "best") return judgement(view, shot);
  const [better] = shot.recommended ?? shot.best;
  const its = shot.probabilities[better.y][better.x];
  const digits = percent(shot.chance) === percent(its) ? 1 : 0;
  const advice = t.review.better(nameOf(better), percent(its, digits), percent(shot.chance, digits));
  return `${judgement(view, shot)} ${advice}`;
}
