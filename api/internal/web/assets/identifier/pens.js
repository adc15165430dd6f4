// Turns clicks and keys into marks and colours. The pen says what a plain click
// does, which is how a finger reaches what a mouse and keyboard do directly.

import { nameOf } from "../lib/cells.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { announce } from "../lib/notice.js";

/** @import { Controls } from "../board/grid.js" */
/** @import { Note, Marks } from "./marks.js" */

const COLOURS = [1, 2, 3, 4, 5, 6, 0];

export class Pens {
  /** @type {"black" | "white" | "query" | number} */
  #pen = "black";
  #redraw;

  /**
   * @param {() => void} redraw
   * @param {boolean} withQuery whether to offer a pen that queries
   */
  constructor(redraw, withQuery) {
    this.#redraw = redraw;
    /** @type {(pen: "black" | "white" | "query" | number, text: string, label?: string) => HTMLElement} */
    const option = (pen, text, label) =>
      h(
        "label",
        { for: `pen-${pen}`, class: typeof pen === "number" ? `swatch colour${pen}` : `pen ${pen}`, title: label },
        h("input", {
          type: "radio",
          id: `pen-${pen}`,
          name: "pen",
          checked: pen === this.#pen,
          "aria-label": label,
          onchange: () => (this.#pen = pen),
        }),
        text,
      );
    const marks = [
      option("black", t.pens.black),
      option("white", t.pens.white),
      withQuery && option("query", t.pens.query),
    ];
    const swatches = COLOURS.map((colour) =>
      option(colour, String(colour), colour ? t.cell.colour(colour) : t.cell.noColour),
    );
    this.element = h(
      "fieldset",
      { class: "pens" },
      h("legend", {}, t.pens.legend),
      h("div", { class: "segments" }, ...marks),
      h("div", { class: "swatches" }, ...swatches),
    );
  }

  /**
   * @param {Marks} marks
   * @param {(cell: Cell) => void} [enter] what Return and the query pen do
   * @returns {Controls}
   */
  controls(marks, enter = () => {}) {
    /** @type {(cell: Cell, change: Note, words: string) => void} */
    const write = (cell, change, words) => {
      marks.write(cell, change);
      announce(`${nameOf(cell)} ${words}`);
      this.#redraw();
    };
    /** @type {(cell: Cell, mark: Note["mark"]) => void} */
    const setMark = (cell, mark) => {
      if (!marks.locked) write(cell, { mark }, t.cell[mark ?? "unmarked"]);
    };
    /** @type {(cell: Cell, mark: Note["mark"]) => void} */
    const toggle = (cell, mark) => setMark(cell, marks.at(cell).mark === mark ? undefined : mark);
    /** @type {(cell: Cell, colour: number) => void} */
    const tint = (cell, colour) => write(cell, { colour }, colour ? t.cell.colour(colour) : t.cell.noColour);

    return {
      click: (cell) => {
        const pen = this.#pen;
        if (pen === "query") enter(cell);
        else if (typeof pen === "number") tint(cell, marks.at(cell).colour === pen ? 0 : pen);
        else toggle(cell, pen);
      },
      rightClick: (cell) => toggle(cell, "white"),
      keys: {
        Enter: enter,
        // Unmarked, black, white, and round again.
        " ": (cell) => toggle(cell, marks.at(cell).mark ? "white" : "black"),
        ...Object.fromEntries(COLOURS.map((colour) => [colour, (/** @type {Cell} */ cell) => tint(cell, colour)])),
      },
    };
  }
}
