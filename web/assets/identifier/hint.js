// Asks the server for the next step, marks its conclusion, and shows the argument on the board.

import { add } from "../board/grid.js";
import { positionOf } from "../board/known.js";
import { askForHint } from "../lib/api.js";
import { includes, shipCells } from "../lib/cells.js";
import { button, enable, fill, h, setText } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { report } from "../lib/notice.js";
import { savedGame, saveGame } from "../lib/storage.js";
import { other, seatOf } from "../lib/view.js";
import { hintInWords } from "./reasons.js";
import { drawShape } from "./shapes.js";

/** @import { Appearance } from "../board/grid.js" */
/** @import { History } from "./history.js" */
/** @import { Marks } from "./marks.js" */

export class Hints {
  /** What the latest hint said, until the board changes. */
  words = "";
  button = button("hint", t.hints.button, () => this.#give());
  /** The shapes that the hint speaks of, and a button that goes through its places. */
  exhibits = h("div", { class: "exhibits" });
  /** @type {Schemas["Hint"] | undefined} */
  #hint;
  /** The index of the one place that is shown, or -1 for all of them together. */
  #place = -1;
  #nextPlace = button("next-place", "", () => this.#showNextPlace());
  #context;
  #marks;
  #history;
  #onhint;

  /**
   * @param {GameContext} context
   * @param {Marks} marks on the other board
   * @param {History} history
   * @param {(cell: Cell) => void} onhint called with a cell that the hint is about, once it is marked
   */
  constructor(context, marks, history, onhint) {
    this.#context = context;
    this.#marks = marks;
    this.#history = history;
    this.#onhint = onhint;
  }

  forget() {
    this.words = "";
    this.#hint = undefined;
    fill(this.exhibits);
  }

  /** @type {(cell: Cell, appearance: Appearance) => void} */
  decorate = (cell, appearance) => {
    if (!this.#hint) return;
    const { cells, from, models, places } = this.#hint;
    const shown = this.#place < 0 ? places.flat() : places[this.#place];
    if (includes(shown, cell)) add(appearance, this.#place < 0 ? "place" : "place chosen", t.cell.place);
    if (includes([...from, ...models], cell)) add(appearance, "premise", t.cell.premise);
    if (includes(cells, cell)) add(appearance, "hinted", t.cell.hinted);
  };

  async #give() {
    const context = this.#context;
    const position = this.#position();
    enable(this.button, false);
    this.forget();
    this.words = t.hints.working;
    context.redraw();
    try {
      const hint = await askForHint(position, context.signal);
      this.forget();
      // The player may have made a mark, a query or a guess meanwhile.
      if (JSON.stringify(position) === JSON.stringify(this.#position()) && !this.#marks.locked) this.#apply(hint);
    } catch (error) {
      this.forget();
      if (!context.signal.aborted) report(error);
    }
    enable(this.button, true);
    context.redraw();
  }

  /** @returns {Schemas["MarkedPosition"]} */
  #position() {
    const { view } = this.#context;
    const { board, mode, fleet, symmetry, config, shapes } = positionOf(view, other(seatOf(view)));
    return { game: "identifier", mode, fleet, symmetry, config, shapes, board, marks: this.#marks.over(board) };
  }

  /** @param {Schemas["Hint"]} hint */
  #apply(hint) {
    const { view } = this.#context;
    if (hint.reason === "query" && view.mode === "puzzle") {
      this.words = t.hints.none;
      return;
    }
    this.words = hintInWords(view, hint);
    if (hint.reason === "solved") return;

    this.#history.beginStep();
    const mark = hint.mark && /** @type {const} */ ({ ship: "black", empty: "white" })[hint.mark];
    if (hint.reason !== "query") for (const cell of hint.cells) this.#marks.write(cell, { mark });
    saveGame(view.id, { hints: (savedGame(view.id).hints ?? 0) + 1 });

    this.#hint = hint;
    this.#place = -1;
    setText(this.#nextPlace, t.hints.showPlaces);
    const known = hint.group === undefined ? undefined : view.shapes?.[hint.group];
    const shapes = hint.fitting?.shapes ?? (known ? [known] : []);
    fill(this.exhibits, ...shapes.map((rows) => drawShape(shipCells(rows))), hint.places.length > 1 && this.#nextPlace);
    this.#onhint(hint.cells[0]);
  }

  #showNextPlace() {
    const count = this.#hint?.places.length ?? 1;
    this.#place = (this.#place + 1) % count;
    setText(this.#nextPlace, t.hints.place(this.#place + 1, count));
    this.#context.redraw();
  }
}
