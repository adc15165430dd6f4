// The one layout of boards and controls. styles/stage.css arranges its slots for each width of screen.

import { button, h } from "../lib/dom.js";
import { t } from "../lib/language.js";

/** @import { Child } from "../lib/dom.js" */

/**
 * @param {string} name a class for the stage's own styles
 * @param {object} slots
 * @param {HTMLElement} slots.board the board that is played on
 * @param {HTMLElement} [slots.second] the other board
 * @param {Child[]} [slots.info] what must stay in sight, such as the shapes
 * @param {Child[]} slots.controls what this turn needs
 * @param {Child[]} [slots.extras] what a phone may have to scroll to
 */
export function stageLayout(name, { board, second, info = [], controls, extras = [] }) {
  // A phone shows one board large and the other small. This button covers the small one.
  const enlarge = button("swap-boards", "", () => element.classList.toggle("swapped"));
  enlarge.ariaLabel = t.swapBoards;
  const element = h(
    "div",
    { class: `stage ${name} ${second ? "two-boards" : "one-board"}` },
    h(
      "div",
      { class: "slots" },
      h("div", { class: "slot-info" }, ...info),
      h("div", { class: "slot-board" }, board),
      h("div", { class: "slot-controls" }, ...controls),
      second && h("div", { class: "slot-second" }, second),
      second && enlarge,
    ),
    h("div", { class: "slot-extras" }, ...extras),
  );
  return {
    element,
    /** @param {boolean} swapped whether a phone shows the second board as the large one */
    enlargeSecond: (swapped) => element.classList.toggle("swapped", swapped),
  };
}
