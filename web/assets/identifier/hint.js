// A hint gives one cell: it corrects a wrong mark, or adds a certain ship cell, or else points at the best query.

import { positionOf } from "../board/known.js";
import { analyze } from "../lib/api.js";
import { cellsWith, nameOf } from "../lib/cells.js";
import { button, enable } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { report } from "../lib/notice.js";
import { savedGame, saveGame } from "../lib/storage.js";
import { other, seatOf } from "../lib/view.js";
import { neighbours } from "./polyomino.js";

/** @import { History, Marks } from "./marks.js" */

/** @typedef {{ kind: "notShip" | "notEmpty" | "ship" | "query", cell: Cell }} Hint */

/** @type {Record<Hint["kind"], "black" | "white" | undefined>} */
const MARKS = { notShip: "white", notEmpty: "black", ship: "black", query: undefined };

/** A chance this near to 0 or 1 differs from it only by rounding. */
const ROUNDING = 1e-12;

export class Hints {
  /** What the latest hint said, until the board changes. */
  words = "";
  /** @type {Cell | null} */
  cell = null;
  button = button("hint", t.hints.button, () => this.#give());
  /** @type {{ position: string, analysis: Analysis } | undefined} */
  #cached;
  #context;
  #marks;
  #history;
  #onhint;

  /**
   * @param {GameContext} context
   * @param {Marks} marks on the other board
   * @param {History} history
   * @param {(cell: Cell) => void} onhint
   */
  constructor(context, marks, history, onhint) {
    this.#context = context;
    this.#marks = marks;
    this.#history = history;
    this.#onhint = onhint;
  }

  forget() {
    this.words = "";
    this.cell = null;
  }

  async #give() {
    const context = this.#context;
    const position = this.#position();
    enable(this.button, false);
    this.words = t.hints.working;
    context.redraw();
    try {
      const key = String(position.board);
      if (this.#cached?.position !== key) {
        this.#cached = { position: key, analysis: await analyze(position, context.signal) };
      }
      this.forget();
      // The player may have made a query, or guessed, meanwhile.
      if (key === String(this.#position().board) && !this.#marks.locked) this.#apply(this.#cached.analysis, position);
    } catch (error) {
      this.forget();
      if (!context.signal.aborted) report(error);
    }
    enable(this.button, true);
    context.redraw();
  }

  #position() {
    const { view } = this.#context;
    return { ...positionOf(view, other(seatOf(view))), exact: view.mode === "puzzle" };
  }

  /**
   * @param {Analysis} analysis
   * @param {{ board: string[] }} position
   */
  #apply(analysis, { board }) {
    const { id, mode } = this.#context.view;
    const hint = chooseHint(analysis, board, this.#marks.over(board));
    if (!hint || (hint.kind === "query" && mode === "puzzle")) {
      this.words = analysis.solution ? t.hints.complete : t.hints.none;
      return;
    }
    const mark = MARKS[hint.kind];
    this.#history.beginStep();
    if (mark) this.#marks.write(hint.cell, { mark });
    saveGame(id, { hints: (savedGame(id).hints ?? 0) + 1 });
    this.words = t.hints[hint.kind](nameOf(hint.cell));
    this.cell = hint.cell;
    this.#onhint(hint.cell);
  }
}

/**
 * @param {Analysis} analysis
 * @param {string[]} known
 * @param {string[]} marked the known board under the player's marks
 * @returns {Hint | undefined}
 */
function chooseHint({ solution, exact, probabilities, best }, known, marked) {
  const open = cellsWith(known, ".");
  /** @type {(cell: Cell) => number} only a proof or a full count makes a cell certain */
  const chance = ({ x, y }) => (solution ? Number(solution[y][x] !== ".") : exact ? probabilities[y][x] : 0.5);
  /** @type {(mark: string) => (cell: Cell) => boolean} */
  const has = (mark) => (cell) => marked[cell.y]?.[cell.x] === mark;
  const ships = open.filter((cell) => chance(cell) > 1 - ROUNDING);
  const unmarked = ships.filter(has("."));
  /** @type {[Hint["kind"], Cell | undefined][]} */
  const choices = [
    ["notShip", open.filter(has("#")).find((cell) => chance(cell) === 0)],
    ["notEmpty", ships.find(has("o"))],
    ["ship", unmarked.find((cell) => neighbours(cell).some(has("#"))) ?? unmarked[0]],
    ["query", solution ? undefined : best[0]],
  ];
  return choices.flatMap(([kind, cell]) => (cell ? { kind, cell } : []))[0];
}
