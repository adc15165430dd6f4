// A player's marks and colours on one board. They are saved in the browser and
// never sent, except that the black marks make up a board or a guess.

import { add } from "../board/board.js";
import { knownOf } from "../board/known.js";
import { drawRows } from "../lib/cells.js";
import { t } from "../lib/language.js";
import { savedGame, saveGame } from "../lib/storage.js";
import { seatOf } from "../lib/view.js";

/** @import { Appearance } from "../board/grid.js" */

/** @typedef {{ mark?: "black" | "white", colour?: number }} Note */

export class Marks {
  /** Whether the board is settled, so that only colours can still be changed. */
  locked = false;
  #id;
  #name;
  #owner;
  #notes;

  /**
   * @param {Game} view
   * @param {number} owner
   */
  constructor(view, owner) {
    this.#id = view.id;
    this.#name = `${seatOf(view)}:${owner}`;
    this.#owner = owner;
    this.#notes = savedGame(view.id).sheets?.[this.#name] ?? {};
  }

  /** @type {(cell: Cell) => Note} */
  at = ({ x, y }) => this.#notes[`${x},${y}`] ?? {};

  /**
   * @param {Cell} cell
   * @param {Note} change
   */
  write(cell, change) {
    this.#notes[`${cell.x},${cell.y}`] = { ...this.at(cell), ...change };
    this.#save();
  }

  clear() {
    this.#notes = {};
    this.#save();
  }

  /**
   * The board that the answers and the black marks make; unmarked cells count as white.
   * @param {Game} view
   */
  rows(view) {
    const known = knownOf(view, this.#owner);
    return drawRows(view, (cell) => {
      const answer = known[cell.y][cell.x];
      return answer === "X" || (answer === "." && this.at(cell).mark === "black") ? "#" : ".";
    });
  }

  /** @type {(cell: Cell, appearance: Appearance) => void} */
  decorate = (cell, appearance) => {
    const { mark, colour } = this.at(cell);
    const answered = appearance.classes.includes("hit") || appearance.classes.includes("miss");
    if (mark && !answered && !this.locked) add(appearance, mark, t.cell[mark]);
    if (colour) add(appearance, `tinted colour${colour}`, t.cell.colour(colour), String(colour));
  };

  #save() {
    saveGame(this.#id, { sheets: { ...savedGame(this.#id).sheets, [this.#name]: this.#notes } });
  }
}
