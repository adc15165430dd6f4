// A board kept on paper: its owner answers each query, and may have to show it.

import { knownOf } from "../board/known.js";
import { nameOf, same, shipCells } from "../lib/cells.js";
import { confirmed } from "../lib/confirm.js";
import { button, enable, h, setText } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { notify } from "../lib/notice.js";
import { isMyTurn, seatOf } from "../lib/view.js";
import { faultInWords } from "./advice.js";
import { faultsOf } from "./faults.js";
import { shipCellCount } from "./groups.js";
import { asBoard } from "./marks.js";
import { drawingOf, settled, slipsAgainst, withAnswers } from "./slips.js";

/** @import { Marks } from "./marks.js" */

/** @type {(view: Game) => Cell | null} the query that this player must answer */
export const queryToAnswer = (view) => (isMyTurn(view) && view.pending_query) || null;

/** @type {(view: Game) => boolean} */
export const mustDisclose = (view) => view.phase === "disclosure" && isMyTurn(view);

/** @type {(slips: Shot[]) => string} */
export const slipsInWords = (slips) =>
  t.secret.slips(slips.map((slip) => t.secret.answered[slip.result ?? "miss"](nameOf(slip))));

/**
 * @param {GameContext} context
 * @param {Marks} marks the player's own
 * @returns {Component & { answerFromMark(cell: Cell): void }}
 */
export function secretBoard(context, marks) {
  const me = seatOf(context.view);
  const ownBoard = () => withAnswers(context.view, marks, knownOf(context.view, me));

  /** @param {boolean} hit */
  async function answer(hit) {
    const query = queryToAnswer(context.view);
    if (!query) return;
    if (drawingOf(context.view, marks)[query.y][query.x] === (hit ? "o" : "#")) {
      const words = t.secret.contradicts[hit ? "hit" : "miss"];
      const question = { question: words.question(nameOf(query)), detail: t.secret.slipLoses, action: words.action };
      if (!(await confirmed(question)) || !same(query, queryToAnswer(context.view))) return;
    }
    context.play((client) => client.answer({ hit }));
  }

  async function show() {
    const board = asBoard(ownBoard());
    const slips = slipsAgainst(context.view, me, settled(context.view, board));
    const [fault] = faultsOf(context.view, board);
    const detail = slips.length > 0 ? `${t.secret.differing} ${slipsInWords(slips)}` : fault && faultInWords(fault);
    if (detail && !(await confirmed({ question: t.secret.showLoses, detail, action: t.secret.showAnyway }))) return;
    context.play((client) => client.answer({ board }));
  }

  const answers = [
    button("answer-hit", t.secret.hit, () => answer(true), "primary"),
    button("answer-miss", t.secret.miss, () => answer(false), "primary"),
  ];
  const disclose = button("disclose", "", show, "primary");
  const element = h("div", { class: "actions answering" }, ...answers, disclose);

  return {
    element,
    answerFromMark(cell) {
      const query = queryToAnswer(context.view);
      if (!query) return;
      const drawn = drawingOf(context.view, marks)[cell.y][cell.x];
      if (!same(cell, query) || drawn === ".") notify(t.secret.markFirst(nameOf(query)));
      else answer(drawn === "#");
    },
    update(view) {
      const query = queryToAnswer(view);
      element.hidden = !query && !mustDisclose(view);
      for (const choice of answers) choice.hidden = !query;
      const [marked, needed] = [shipCells(ownBoard()).length, shipCellCount(view)];
      disclose.hidden = !mustDisclose(view);
      setText(disclose, t.secret.disclose(marked, needed));
      enable(disclose, marked === needed);
    },
  };
}
