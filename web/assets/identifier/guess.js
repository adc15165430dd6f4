// The one guess. In a puzzle it is made for the player, as soon as their marks solve it.

import { shipCells } from "../lib/cells.js";
import { confirmed } from "../lib/confirm.js";
import { button, enable, setText } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { faultInWords } from "./advice.js";
import { faultsOf } from "./faults.js";
import { shipCellCount } from "./groups.js";
import { asBoard } from "./marks.js";

/**
 * @param {GameContext} context
 * @param {() => string[]} marked the answers, with the player's marks filling the rest
 */
export function guessing(context, marked) {
  const isPuzzle = context.view.mode === "puzzle";
  const needed = shipCellCount(context.view);
  const element = button("guess", "", isPuzzle ? noticeSolution : confirmGuess);
  let sending = false;

  /** A puzzle has one legal board, so a legal board is its solution. */
  const isSolved = () => shipCells(marked()).length === needed && faultsOf(context.view, marked()).length === 0;

  async function noticeSolution() {
    if (!isPuzzle || sending || context.view.phase !== "battle" || !isSolved()) return;
    const board = asBoard(marked());
    sending = true;
    await context.play((client) => client.guess({ board }));
    sending = false;
    context.redraw();
  }

  async function confirmGuess() {
    const board = asBoard(marked());
    const [fault] = faultsOf(context.view, board);
    const question = fault ? { ...t.querying.illegalGuess, detail: faultInWords(fault) } : t.querying.finalGuess;
    if (await confirmed(question)) context.play((client) => client.guess({ board }));
  }

  return {
    element,
    noticeSolution,
    /** @param {boolean} playing */
    update(playing) {
      const count = shipCells(marked()).length;
      setText(element, t.querying.guess(count, needed));
      enable(element, playing && count === needed);
      // A puzzle needs the button only if its solution could not be sent.
      element.hidden = isPuzzle && (sending || !isSolved());
    },
  };
}
