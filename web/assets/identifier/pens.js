// Turns clicks, drags and keys into marks and colours. The selected pen decides what a plain click does, so that touch
// can do everything that a right click or a key does.

import { nameOf, same } from "../lib/cells.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { announce, remind } from "../lib/notice.js";

/** @import { Controls } from "../board/grid.js" */
/** @import { History } from "./history.js" */
/** @import { Note, Marks } from "./marks.js" */

/** @typedef {"select" | "black" | "white" | "query"} Tool */

const COLOURS = [1, 2, 3, 4, 5, 6, 0];

export class Pens {
  /** @type {Tool | number} a number is a colour */
  #pen;
  #history;
  #onchange;

  /**
   * @param {Tool[]} tools the first is selected at the start
   * @param {History} history
   * @param {() => void} onchange
   */
  constructor(tools, history, onchange) {
    this.#pen = tools[0];
    this.#history = history;
    this.#onchange = onchange;
    const toolOptions = tools.map((tool) => this.#option(tool, `pen ${tool}`, t.pens[tool], t.pens.tips[tool]));
    const colourOptions = COLOURS.map((colour) =>
      this.#option(colour, `swatch colour${colour}`, String(colour), inWords({ colour })),
    );
    this.element = h("div", { class: "pens segments", role: "group", "aria-label": t.pens.legend }, ...toolOptions);
    this.colours = h("div", { class: "swatches", role: "group", "aria-label": t.pens.colours }, ...colourOptions);
  }

  /**
   * @param {Marks} marks
   * @param {object} [board]
   * @param {(cell: Cell) => void} [board.enter] what Return and the query pen do
   * @param {(cell: Cell) => boolean} [board.isKnown] whether a cell is already known, and cannot be marked
   * @returns {Controls}
   */
  controls(marks, { enter = () => {}, isKnown = () => false } = {}) {
    /** @type {Cell | null} the cell last clicked, until the cursor leaves it */
    let selected = null;
    /** @type {(cell: Cell, change: Note) => void} */
    const write = (cell, change) => {
      if ("mark" in change && (marks.locked || isKnown(cell))) return;
      marks.write(cell, change);
      announce(`${nameOf(cell)} ${inWords(change)}`);
      this.#onchange();
    };
    /** @type {(cell: Cell, change: Note) => void} */
    const writeOne = (cell, change) => {
      this.#history.beginStep();
      if ("mark" in change && !marks.locked && isKnown(cell)) remind(t.alreadyKnown(nameOf(cell)));
      else write(cell, change);
    };
    /** @type {(cell: Cell, pen: Tool | number) => Note} what a pen does to a cell: used twice, it removes its mark */
    const changeBy = (cell, pen) => {
      const { mark, colour } = strokeBy(pen);
      if (!mark) return { colour: marks.at(cell).colour === colour ? 0 : colour };
      return { mark: marks.at(cell).mark === mark ? undefined : mark };
    };

    return {
      select: (cell) => {
        if (!same(cell, selected)) selected = null;
      },
      click: (cell) => {
        const again = same(cell, selected);
        selected = cell;
        if (this.#pen === "query") enter(cell);
        else if (this.#pen !== "select" || again) writeOne(cell, changeBy(cell, this.#pen));
      },
      rightClick: (cell) => writeOne(cell, changeBy(cell, "white")),
      stroke: (origin, secondary) => {
        const change = strokeBy(secondary ? "white" : this.#pen);
        this.#history.beginStep();
        write(origin, change);
        return (cell) => write(cell, change);
      },
      keys: {
        Enter: enter,
        // Cycles a cell through unmarked, black and white.
        " ": (cell) => writeOne(cell, changeBy(cell, marks.at(cell).mark ? "white" : "black")),
        ...Object.fromEntries(
          COLOURS.map((colour) => [colour, (/** @type {Cell} */ cell) => writeOne(cell, { colour })]),
        ),
      },
    };
  }

  /**
   * @param {Tool | number} pen
   * @param {string} classes
   * @param {string} text
   * @param {string} tip
   */
  #option(pen, classes, text, tip) {
    const input = h("input", {
      type: "radio",
      id: `pen-${pen}`,
      name: "pen",
      checked: pen === this.#pen,
      "aria-label": typeof pen === "number" && tip,
      onchange: () => (this.#pen = pen),
    });
    return h("label", { for: input.id, class: classes, title: tip }, input, h("span", {}, text));
  }
}

/**
 * What a pen draws. A drag never erases, so that a shape can be continued from one of its cells.
 * @param {Tool | number} pen
 * @returns {Note}
 */
const strokeBy = (pen) => (typeof pen === "number" ? { colour: pen } : { mark: pen === "white" ? "white" : "black" });

/** @param {Note} change */
function inWords({ mark, colour }) {
  if (colour === undefined) return t.cell[mark ?? "unmarked"];
  return colour ? t.cell.colour(colour) : t.cell.noColour;
}
