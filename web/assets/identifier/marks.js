// A player's marks, colours and ticks on one board. They are never sent, except
// that the black marks make up a board or a guess.

import { add } from "../board/grid.js";
import { drawRows } from "../lib/cells.js";
import { t } from "../lib/language.js";

/** @import { Appearance } from "../board/grid.js" */
/** @import { History } from "./history.js" */

/** @typedef {{ mark?: "black" | "white", colour?: number, ticked?: number }} Note */
/** @typedef {Record<string, Note>} Notes by "x,y" for a cell, and by "group0" and so on for ticks */
/** @typedef {{ name: string, load(): Notes, save(notes: Notes): void }} NoteStore */

export class Marks {
  /** Whether the board is settled, so that only colours can still be changed. */
  locked = false;
  #store;
  #history;
  #notes;

  /**
   * @param {NoteStore} store
   * @param {History} [history]
   */
  constructor(store, history) {
    this.#store = store;
    this.#history = history;
    this.#notes = store.load();
    history?.attach(store.name, this);
  }

  get isEmpty() {
    return !Object.values(this.#notes).some(({ mark, colour, ticked }) => mark || colour || ticked);
  }

  /** Loads the changes that another tab has saved. */
  refresh() {
    this.#notes = this.#store.load();
  }

  /** @type {(cell: Cell) => Note} */
  at = ({ x, y }) => this.#notes[`${x},${y}`] ?? {};

  /** @type {(group: number) => number} how many copies of a shape the player has ticked off */
  ticked = (group) => this.#notes[`group${group}`]?.ticked ?? 0;

  /**
   * @param {Cell} cell
   * @param {Note} change
   */
  write(cell, change) {
    this.refresh();
    this.#edit({ [`${cell.x},${cell.y}`]: { ...this.at(cell), ...change } });
  }

  /**
   * @param {number} group
   * @param {number} ticked
   */
  tick(group, ticked) {
    this.#edit({ [`group${group}`]: { ticked } });
  }

  clear() {
    this.refresh();
    this.#edit(Object.fromEntries(Object.keys(this.#notes).map((key) => [key, {}])));
  }

  /**
   * Merges some notes into what is stored now, so that another tab's notes are kept.
   * @param {Notes} notes
   */
  restore(notes) {
    this.#notes = { ...this.#store.load(), ...notes };
    this.#store.save(this.#notes);
  }

  /**
   * The board given by the answers, with the marks filling the rest: "#" for a ship cell, "o" for an empty one, and "."
   * for an undecided one.
   * @param {string[]} known
   */
  over(known) {
    return drawRows({ width: known[0].length, height: known.length }, (cell) => {
      const answer = known[cell.y][cell.x];
      if (answer !== ".") return answer === "X" ? "#" : "o";
      return { black: "#", white: "o", none: "." }[this.at(cell).mark ?? "none"];
    });
  }

  /** @type {(cell: Cell, appearance: Appearance) => void} */
  decorate = (cell, appearance) => {
    const { mark, colour } = this.at(cell);
    const answered = appearance.classes.includes("hit") || appearance.classes.includes("miss");
    if (mark && !answered && !this.locked) add(appearance, mark, t.cell[mark]);
    if (colour) add(appearance, `tinted colour${colour}`, t.cell.colour(colour), String(colour));
  };

  /** @param {Notes} after */
  #edit(after) {
    const before = Object.fromEntries(Object.keys(after).map((key) => [key, this.#notes[key] ?? {}]));
    if (JSON.stringify(before) === JSON.stringify(after)) return;
    this.restore(after);
    this.#history?.record({ sheet: this.#store.name, before, after });
  }
}

/** @type {(rows: string[]) => string[]} a board as the API takes it, in which undecided cells count as empty */
export const asBoard = (rows) => rows.map((row) => row.replaceAll("o", "."));
