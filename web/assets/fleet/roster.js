// The list under a board of the ships that it hides, with the sunk ones struck out.

import { fill, h, styled } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { cellsOf } from "./fleet.js";
import { shipName } from "./names.js";

export class Roster {
  element = h("ul", { class: "roster", "aria-label": t.sinking.roster });

  /**
   * @param {Game} view
   * @param {Ship[]} sunk
   */
  show(view, sunk) {
    const pieces = view.pieces ?? [];
    const entries = pieces.map((piece, index) => {
      const earlier = pieces.slice(0, index).filter((other) => other === piece).length;
      const isSunk = earlier < sunk.filter((ship) => ship.piece === piece).length;
      const length = cellsOf({ piece, x: 0, y: 0 }).length;
      const words = t.sinking.entry(shipName(view, piece), length, isSunk);
      const entry = h(
        "li",
        { class: isSunk && "sunk", title: words },
        h("i"),
        h("span", { class: "name", "aria-hidden": "true" }, shipName(view, piece)),
        h("span", { class: "visually-hidden" }, words),
      );
      return styled(entry, { length });
    });
    fill(this.element, ...entries);
  }
}
