// An accessible grid of cells that knows nothing of any game.

import { axisLabel, nameOf } from "../lib/cells.js";
import { h, setText, styled } from "../lib/dom.js";
import { followStroke, RIGHT_BUTTON } from "./stroke.js";

/**
 * How a cell is drawn and announced.
 * @typedef {object} Appearance
 * @property {string[]} classes see board.css
 * @property {string[]} words what a screen reader says after the cell's name
 * @property {string} [figure] text in the middle
 * @property {string} [badge] text in the corner
 * @property {number} [heat] from 0 to 1
 */

/**
 * @typedef {object} Controls
 * @property {(cell: Cell) => void} [click] a left click or a tap
 * @property {(cell: Cell) => void} [rightClick]
 * @property {(origin: Cell, secondary: boolean) => (cell: Cell) => void} [stroke] a drag, or Shift with an arrow key,
 *   leaves a cell; the function returned is given each cell that it enters
 * @property {Record<string, (cell: Cell) => void>} [keys] by KeyboardEvent.key
 * @property {(cell: Cell) => void} [select] the cursor has moved
 * @property {(cell: Cell | null) => void} [hover]
 * @property {(cell: Cell, step: number) => void} [leave] an arrow key points past the left (-1) or right (1) edge
 */

/**
 * Gives a cell one more class, with its words and perhaps a badge, so that
 * nothing is announced by colour alone.
 * @param {Appearance} appearance
 * @param {string} className
 * @param {string} words
 * @param {string} [badge]
 */
export function add(appearance, className, words, badge = appearance.badge) {
  appearance.classes.push(className);
  appearance.words.push(words);
  appearance.badge = badge;
}

/** @type {Record<string, [number, number]>} */
const steps = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export class Grid {
  /** The one cell that Tab stops at. */
  cursor = { x: 0, y: 0 };
  #cells;
  #controls;
  /** @type {Map<Element, string>} */
  #painted = new Map();
  /** Whether the latest press has become a drag, and so must not count as a click. */
  #stroking = false;
  /** @type {((cell: Cell) => void) | undefined} the stroke that Shift and the arrow keys are making */
  #keyStroke;

  /**
   * @param {Size} size
   * @param {string} label
   * @param {Controls} controls
   */
  constructor({ width, height }, label, controls) {
    this.size = { width, height };
    this.#controls = controls;
    this.#cells = times(height, (y) => times(width, (x) => this.#createCell({ x, y })));
    this.#cells[0][0].tabIndex = 0;
    /** Pictures that lie under the cells' marks. */
    this.underlay = h("div", { class: "underlay", "aria-hidden": "true" });
    this.cells = h(
      "div",
      { class: "cells", role: "grid", "aria-label": label, onpointerleave: () => controls.hover?.(null) },
      ...this.#cells.map((row) => h("div", { role: "row" }, ...row)),
    );
    if (controls.stroke) {
      this.cells.addEventListener("pointerdown", (event) => {
        this.#stroking = false;
        this.#keyStroke = undefined;
        followStroke(event, this, controls, () => (this.#stroking = true));
      });
    }
    const grid = h("div", { class: "grid" }, axis("x", width), axis("y", height), this.underlay, this.cells);
    this.element = styled(grid, { columns: width, rows: height });
  }

  /** In pixels. */
  get cellWidth() {
    return this.cells.clientWidth / this.size.width;
  }

  /** @param {(cell: Cell) => Appearance} appearanceAt */
  paint(appearanceAt) {
    this.#cells.forEach((row, y) =>
      row.forEach((element, x) => {
        const appearance = appearanceAt({ x, y });
        const { classes, words, figure = "", badge = "", heat = 0 } = appearance;
        // A drag repaints the board at every cell that it enters, so skip the cells that have not changed.
        const painted = JSON.stringify(appearance);
        if (this.#painted.get(element) === painted) return;
        this.#painted.set(element, painted);
        element.className = ["cell", ...classes].join(" ");
        element.setAttribute("aria-label", [nameOf({ x, y }), ...words].join(", "));
        setText(element.children[1], figure);
        setText(element.children[2], badge);
        styled(element, { heat });
      }),
    );
  }

  /**
   * Moves the cursor to the nearest cell of the board.
   * @param {Cell} [cell]
   * @param {FocusOptions} [options]
   */
  focus({ x, y } = this.cursor, options) {
    this.#cells[clamp(y, this.size.height)][clamp(x, this.size.width)].focus(options);
  }

  /**
   * @param {PointerEvent} event
   * @returns {Cell | null} the cell under the pointer
   */
  cellAt({ clientX, clientY }) {
    const box = this.cells.getBoundingClientRect();
    const across = (clientX - box.left) / box.width;
    const down = (clientY - box.top) / box.height;
    if (across < 0 || across >= 1 || down < 0 || down >= 1) return null;
    return { x: Math.floor(across * this.size.width), y: Math.floor(down * this.size.height) };
  }

  /** @param {Cell} cell */
  #createCell(cell) {
    const controls = this.#controls;
    const element = h(
      "div",
      { role: "gridcell", tabindex: -1, "data-cell": `${cell.x},${cell.y}` },
      ...["mark", "figure", "badge"].map((part) => h("span", { class: part, "aria-hidden": "true" })),
    );
    element.addEventListener("focus", () => {
      this.#cells[this.cursor.y][this.cursor.x].tabIndex = -1;
      element.tabIndex = 0;
      this.cursor = cell;
      controls.select?.(cell);
    });
    element.addEventListener("pointerenter", (event) => event.pointerType !== "touch" && controls.hover?.(cell));
    element.addEventListener("click", (event) => {
      // A screen reader's click has no pointer press before it, and its click count is 0.
      if (this.#stroking && event.detail > 0) return;
      element.focus();
      controls.click?.(cell);
    });
    element.addEventListener("contextmenu", (event) => {
      if (!controls.rightClick) return;
      event.preventDefault();
      // A right-button press may still become a drag, so followStroke handles it on release. This handles a long touch.
      if (controls.stroke && event.button === RIGHT_BUTTON) return;
      element.focus();
      controls.rightClick(cell);
    });
    element.addEventListener("keydown", (event) => this.#press(cell, event));
    return element;
  }

  /**
   * @param {Cell} cell
   * @param {KeyboardEvent} event
   */
  #press(cell, event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const action = this.#controls.keys?.[event.key];
    if (!event.shiftKey || !(event.key in steps)) this.#keyStroke = undefined;
    if (event.key in steps) {
      if (event.shiftKey) this.#keyStroke ??= this.#controls.stroke?.(cell, false);
      const [dx, dy] = steps[event.key];
      const next = { x: cell.x + dx, y: cell.y + dy };
      if (next.x >= 0 && next.x < this.size.width) this.focus(next);
      else if (!this.#keyStroke) this.#controls.leave?.(cell, dx);
      this.#keyStroke?.(this.cursor);
    } else if (event.key === "Home" || event.key === "End") {
      this.focus({ x: event.key === "Home" ? 0 : Infinity, y: cell.y });
    } else if (!action) {
      return;
    } else if (!event.repeat) {
      // Ignore key repeats, or a held key would also play the next turn.
      action(cell);
    }
    event.preventDefault();
  }
}

/**
 * @template T
 * @param {number} count
 * @param {(index: number) => T} make
 */
const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

/** @type {(value: number, count: number) => number} */
const clamp = (value, count) => Math.max(0, Math.min(count - 1, value));

/** @type {(name: string, count: number) => HTMLElement} */
const axis = (name, count) =>
  h(
    "div",
    { class: `axis ${name}`, "aria-hidden": "true" },
    ...times(count, (index) => h("span", {}, axisLabel(name, index))),
  );
