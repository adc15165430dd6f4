// An accessible grid of cells that knows nothing of either game.

import { axisLabel, nameOf } from "../lib/cells.js";
import { h, setText, styled } from "../lib/dom.js";

/**
 * How a cell looks and sounds.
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
 * @property {Record<string, (cell: Cell) => void>} [keys] by KeyboardEvent.key
 * @property {(cell: Cell) => void} [select] the cursor has moved
 * @property {(cell: Cell | null) => void} [hover]
 * @property {(cell: Cell, step: number) => void} [leave] an arrow key points past the left (-1) or right (1) edge
 */

/** @type {Record<string, [number, number]>} */
const steps = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export class Grid {
  /** The one cell that Tab stops at. */
  cursor = { x: 0, y: 0 };
  #cells;
  #controls;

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
    const grid = h("div", { class: "grid" }, axis("x", width), axis("y", height), this.underlay, this.cells);
    this.element = styled(grid, { columns: width, rows: height });
  }

  /** @param {(cell: Cell) => Appearance} appearanceAt */
  paint(appearanceAt) {
    this.#cells.forEach((row, y) =>
      row.forEach((element, x) => {
        const { classes, words, figure = "", badge = "", heat = 0 } = appearanceAt({ x, y });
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
    element.addEventListener("click", () => {
      element.focus();
      controls.click?.(cell);
    });
    element.addEventListener("contextmenu", (event) => {
      if (!controls.rightClick) return;
      event.preventDefault();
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
    if (event.key in steps) {
      const [dx, dy] = steps[event.key];
      const next = { x: cell.x + dx, y: cell.y + dy };
      if (next.x < 0 || next.x >= this.size.width) this.#controls.leave?.(cell, dx);
      else this.focus(next);
    } else if (event.key === "Home" || event.key === "End") {
      this.focus({ x: event.key === "Home" ? 0 : Infinity, y: cell.y });
    } else if (!action) {
      return;
    } else if (!event.repeat) {
      // A held key must not answer, or spend, the next turn as well.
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
