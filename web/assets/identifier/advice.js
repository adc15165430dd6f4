// The line of advice above an Identifier board, about the player's current marks.

import { nameOf } from "../lib/cells.js";
import { h, setText } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { shapeRules } from "./shapes.js";

/** @import { Fault } from "./faults.js" */

/** @type {(fault: Fault) => string} */
export const faultInWords = ({ kind, cells }) => t.drawingFaults[kind](cells[0] ? nameOf(cells[0]) : "", cells.length);

export class Advice {
  element = h("p", { id: "advice", role: "status" });

  /**
   * Shows the given message if there is one, else the first broken rule, else the rules for shapes.
   * @param {Game} view
   * @param {Fault[]} faults
   * @param {string} [news]
   */
  show(view, [fault], news) {
    setText(this.element, news || (fault ? faultInWords(fault) : shapeRules(view)));
    this.element.className = news ? "news" : fault ? "fault" : "";
  }
}
