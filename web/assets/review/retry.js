// Try again: the board as it was before a move, on which the reader chooses another cell and has it graded.

import { visibleShips } from "../board/board.js";
import { add } from "../board/grid.js";
import { knownOf, positionOf } from "../board/known.js";
import { analyze } from "../lib/api.js";
import { includes, nameOf, same, shipCells } from "../lib/cells.js";
import { fill, h } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { describe } from "../lib/notice.js";
import { progress } from "../lib/progress.js";
import { rewind } from "../lib/view.js";
import { gradeLabel, judgement, lossInWords } from "./verdict.js";

/** @import { Board } from "../board/board.js" */

export class Retry {
  #request = new AbortController();
  #view;
  #before;
  #shot;
  #board;
  #verdict;

  /**
   * @param {Game} view
   * @param {GradedShot} shot
   * @param {Board} board
   * @param {HTMLElement} verdict where to say how the choice went
   */
  constructor(view, shot, board, verdict) {
    this.#view = view;
    this.#before = { ...rewind(view, (shot.number ?? 1) - 1), current_player: null };
    this.#shot = shot;
    this.#board = board;
    this.#verdict = verdict;
    board.element.classList.add("aiming");
    board.show(this.#before);
    board.grid.focus(shot, { preventScroll: true });
    this.#say([t.review.retry.title], t.review.retry.prompt(nameOf(shot), lossInWords(view, shot)));
  }

  /** @param {Cell} cell */
  async choose(cell) {
    const { owner } = this.#board;
    if (knownOf(this.#before, owner)[cell.y][cell.x] !== ".") return;
    this.#request.abort();
    const { signal } = (this.#request = new AbortController());
    this.#board.show(this.#before, { pending: cell });
    this.#say([t.review.retry.title], progress(t.review.retry.working));
    try {
      const { shot: choice } = await analyze({ ...positionOf(this.#before, owner), shot: cell }, signal);
      if (choice && !signal.aborted) this.#show(cell, choice);
    } catch (error) {
      if (signal.aborted) return;
      this.#board.show(this.#before);
      this.#say([t.review.retry.title], ...describe(error));
    }
  }

  close() {
    this.#request.abort();
    this.#board.element.classList.remove("aiming");
  }

  /**
   * @param {Cell} cell
   * @param {Schemas["Choice"]} choice
   */
  #show(cell, choice) {
    const words = t.review.retry;
    const ships = visibleShips(this.#view, this.#board.owner);
    const result = ships ? words.result(includes(shipCells(ships), cell)) : "";
    const played = same(cell, this.#shot) ? "" : words.played(nameOf(this.#shot), lossInWords(this.#view, this.#shot));
    this.#board.show(this.#before, {
      decorate: (at, appearance) => same(at, cell) && add(appearance, `tried grade-${choice.grade}`, words.tried),
    });
    this.#say(
      [gradeLabel(choice.grade), " ", words.chosen(nameOf(cell))],
      [judgement(this.#view, choice), played, result].filter(Boolean).join(" "),
    );
  }

  /**
   * @param {(Node | string)[]} heading
   * @param {(Node | string)[]} text
   */
  #say(heading, ...text) {
    fill(this.#verdict, h("h3", {}, ...heading), h("div", {}, ...text));
  }
}
