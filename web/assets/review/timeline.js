// One player's game from left to right: a graph of how it stood, a bar for what each move lost, and a slider.

import { h, setText, styled } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { percent } from "../lib/numbers.js";
import { isSolo } from "../lib/view.js";
import { kindOf, lossOf } from "./verdict.js";

/**
 * @typedef {object} Course
 * @property {number[]} heights from 0 to 1, after each move; one half is level
 * @property {string[]} captions
 */

export class Timeline {
  #caption = h("span", { id: "standing" });
  #course;
  #bars;

  /**
   * @param {Game} view
   * @param {GradedShot[]} shots
   * @param {(index: number) => void} go
   */
  constructor(view, shots, go) {
    this.slider = h("input", { id: "step", type: "range", min: 1, max: shots.length, "aria-label": t.review.slider });
    this.slider.oninput = () => go(this.slider.valueAsNumber - 1);
    this.#course = courseOf(view, shots);
    // A shot loses at most one shot, and a query one bit, so every game has the same scale.
    this.#bars = shots.map((shot, index) =>
      styled(h("i", { class: `grade-${kindOf(shot)}`, onclick: () => go(index) }), { cost: lossOf(shot) }),
    );
    const bars = h("div", { class: "bars", "aria-hidden": "true" }, ...this.#bars);
    this.element = h(
      "div",
      { class: this.#course ? "timeline graphed" : "timeline" },
      h("div", { class: "plot" }, this.#course && graph(this.#course.heights), bars, this.#caption),
      this.slider,
    );
  }

  /**
   * @param {number} index
   * @param {string} heading
   */
  show(index, heading) {
    const caption = this.#course?.captions[index] ?? "";
    setText(this.#caption, caption);
    this.slider.value = String(index + 1);
    this.slider.ariaValueText = `${heading}. ${caption}`.trim();
    this.#bars.forEach((bar, i) => bar.classList.toggle("current", i === index));
  }
}

/**
 * A duel is followed by its win chance, and a solo game by its shots against par. Identifier has neither.
 * @param {Game} view
 * @param {GradedShot[]} shots
 * @returns {Course | null}
 */
function courseOf(view, shots) {
  if (shots[0].cost === undefined) return null;
  if (!isSolo(view)) {
    let latest = 0.5;
    const heights = shots.map((shot) => (latest = shot.win_chance ?? latest));
    return { heights, captions: heights.map((chance) => t.review.winChance(percent(chance))) };
  }
  let saved = 0;
  const underPar = shots.map(({ cost = 0, luck = 0, foresight = 0 }) => (saved += luck + foresight - cost));
  const widest = Math.max(5, ...underPar.map(Math.abs));
  return {
    heights: underPar.map((shotsUnder) => 0.5 + shotsUnder / widest / 2),
    captions: underPar.map((shotsUnder) => t.review.againstPar(Math.round(-shotsUnder))),
  };
}

/** @param {number[]} heights */
function graph(heights) {
  const end = heights.length;
  const points = heights.map((height, index) => `${index + 0.5},${1 - height}`);
  const line = `0,0.5 ${points.join(" ")} ${end},${1 - heights[end - 1]}`;
  const picture = svg("svg", {
    id: "graph",
    viewBox: `0 0 ${end} 1`,
    preserveAspectRatio: "none",
    "aria-hidden": "true",
  });
  picture.append(
    svg("polygon", { points: `${line} ${end},0.5` }),
    svg("line", { x1: 0, x2: end, y1: 0.5, y2: 0.5 }),
    svg("polyline", { points: line }),
  );
  return picture;
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 */
function svg(tag, attributes) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  return element;
}
