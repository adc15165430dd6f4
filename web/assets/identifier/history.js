// Undo and redo, across all of a player's boards.

import { tabStore } from "../lib/storage.js";

/** @import { Marks, Notes } from "./marks.js" */

/** @typedef {{ sheet: string, before: Notes, after: Notes }} Edit only the notes that changed */

const STEPS_KEPT = 300;

/** Each tab keeps its own history, through reloads, so that Undo never takes back another tab's marks. */
export class History {
  /** @type {Edit[][]} */
  #done;
  /** @type {Edit[][]} */
  #undone;
  /** @type {Map<string, Marks>} */
  #sheets = new Map();
  #startsStep = true;
  #key;

  /** @param {string} name tells this history from the tab's others */
  constructor(name) {
    this.#key = `undo.${name}`;
    const { done = [], undone = [] } = tabStore.get(this.#key) ?? {};
    this.#done = done;
    this.#undone = undone;
  }

  get canUndo() {
    return this.#done.length > 0;
  }

  get canRedo() {
    return this.#undone.length > 0;
  }

  /**
   * Says which marks a sheet's edits are undone on.
   * @param {string} sheet
   * @param {Marks} marks
   */
  attach(sheet, marks) {
    this.#sheets.set(sheet, marks);
  }

  /** The edits from here to the next call are undone together. */
  beginStep() {
    this.#startsStep = true;
  }

  /** @param {Edit} edit */
  record(edit) {
    if (this.#startsStep) this.#done = [...this.#done, []].slice(-STEPS_KEPT);
    this.#startsStep = false;
    this.#done.at(-1)?.push(edit);
    this.#undone = [];
    this.#save();
  }

  undo() {
    const step = this.#done.pop();
    for (const { sheet, before } of step?.toReversed() ?? []) this.#sheets.get(sheet)?.restore(before);
    if (step) this.#undone.push(step);
    this.beginStep();
    this.#save();
  }

  redo() {
    const step = this.#undone.pop();
    for (const { sheet, after } of step ?? []) this.#sheets.get(sheet)?.restore(after);
    if (step) this.#done.push(step);
    this.beginStep();
    this.#save();
  }

  #save() {
    tabStore.set(this.#key, { done: this.#done, undone: this.#undone });
  }
}
