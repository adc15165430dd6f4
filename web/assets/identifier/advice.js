// The words above an Identifier board: the rule for shapes, and over it whatever is news.

import { nameOf } from "../lib/cells.js";
import { h, setText } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { shapeRules } from "./shapes.js";

/** @import { Fault } from "./faults.js" */

/** @type {(fault: Fault) => string} */
export const faultInWords = ({ kind, cells }) => t.drawingFaults[kind](cells[0] ? nameOf(cells[0]) : "", cells.length);

/** News covers the rule and grows upwards, so that no length of text moves the board. */
export class Advice {
  #words = h("p", { role: "status" });
  #note;

  /**
   * @param {Game} view
   * @param {HTMLElement} [exhibits] what goes with the news, such as a hint's shapes
   */
  constructor(view, exhibits) {
    this.#note = h("div", { id: "advice" }, this.#words, exhibits);
    this.element = h("div", { class: "advice" }, h("p", { id: "shape-rules" }, shapeRules(view)), this.#note);
  }

  /**
   * Shows the news if there is any, else the first broken rule.
   * @param {Fault[]} faults
   * @param {string} [news]
   */
  show([fault], news) {
    setText(this.#words, news || (fault ? faultInWords(fault) : ""));
    this.#note.className = news ? "news" : fault ? "fault" : "";
  }
}
