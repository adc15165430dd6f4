// Showing a board that was kept on paper, when the result depends on it.

import { knownOf } from "../board/known.js";
import { nameOf, shipCells } from "../lib/cells.js";
import { confirmed } from "../lib/confirm.js";
import { button, enable, setText } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { isMyTurn, seatOf } from "../lib/view.js";
import { faultInWords } from "./advice.js";
import { faultsOf } from "./faults.js";
import { shipCellCount } from "./groups.js";
import { asBoard } from "./marks.js";
import { settled, slipsAgainst, withAnswers } from "./slips.js";

/** @import { Marks } from "./marks.js" */

/** @type {(view: Game) => boolean} */
export const mustDisclose = (view) => view.phase === "disclosure" && isMyTurn(view);

/** @type {(slips: Shot[]) => string} */
export const slipsInWords = (slips) =>
  t.secret.slips(slips.map((slip) => t.secret.answered[slip.result ?? "miss"](nameOf(slip))));

/**
 * @param {GameContext} context
 * @param {Marks} marks the player's own
 * @returns {Component}
 */
export function discloseButton(context, marks) {
  const me = seatOf(context.view);
  const ownBoard = () => withAnswers(context.view, marks, knownOf(context.view, me));

  async function show() {
    const board = asBoard(ownBoard());
    const slips = slipsAgainst(context.view, me, settled(context.view, board));
    const [fault] = faultsOf(context.view, board);
    const detail = slips.length > 0 ? `${t.secret.differing} ${slipsInWords(slips)}` : fault && faultInWords(fault);
    if (detail && !(await confirmed({ question: t.secret.showLoses, detail, action: t.secret.showAnyway }))) return;
    context.play((client) => client.answer({ board }));
  }

  const element = button("disclose", "", show, "primary");
  return {
    element,
    update(view) {
      const [marked, needed] = [shipCells(ownBoard()).length, shipCellCount(view)];
      element.hidden = !mustDisclose(view);
      setText(element, t.secret.disclose(marked, needed));
      enable(element, marked === needed);
    },
  };
}
