// A board kept on paper: its owner answers each query, and may have to show it.

import { nameOf, same, shipCells } from "../lib/cells.js";
import { button, enable, h, setText } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { notify } from "../lib/notice.js";
import { isMyTurn } from "../lib/view.js";
import { shipCellCount } from "./shapes.js";

/** @import { Marks } from "./marks.js" */

/** @type {(view: Game) => Cell | null} the query that this player must answer */
export const queryToAnswer = (view) => (isMyTurn(view) && view.pending_query) || null;

/**
 * @param {GameContext} context
 * @param {Marks} marks the player's own
 * @returns {Component & { answerFromMark(cell: Cell): void }}
 */
export function secretBoard(context, marks) {
  /** @param {boolean} hit */
  const answer = (hit) => context.play((client) => client.answer({ hit }));
  const question = h("strong");
  const answers = [
    button("answer-hit", t.secret.hit, () => answer(true), "primary"),
    button("answer-miss", t.secret.miss, () => answer(false), "primary"),
  ];
  const disclose = button(
    "disclose",
    "",
    () => context.play((client) => client.answer({ board: marks.rows(context.view) })),
    "primary",
  );
  const element = h("div", { class: "actions answering" }, question, ...answers, disclose);

  return {
    element,
    answerFromMark(cell) {
      const query = queryToAnswer(context.view);
      const { mark } = marks.at(cell);
      if (!query) return;
      if (!same(cell, query) || !mark) notify(t.secret.markFirst(nameOf(query)));
      else answer(mark === "black");
    },
    update(view) {
      const query = queryToAnswer(view);
      const disclosing = view.phase === "disclosure" && isMyTurn(view);
      element.hidden = !query && !disclosing;
      setText(question, query ? t.secret.question(nameOf(query)) : "");
      for (const choice of answers) choice.hidden = !query;
      const [marked, needed] = [shipCells(marks.rows(view)).length, shipCellCount(view)];
      disclose.hidden = !disclosing;
      setText(disclose, t.secret.disclose(marked, needed));
      enable(disclose, marked === needed);
    },
  };
}
