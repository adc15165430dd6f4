// Answering a query from a board kept on paper. An answer is held for a moment, so that a slip can be undone.

import { nameOf, same } from "../lib/cells.js";
import { confirmed } from "../lib/confirm.js";
import { button, h, setText, styled } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { announce, notify } from "../lib/notice.js";
import { ignoreSecondTap } from "../lib/taps.js";
import { isMyTurn } from "../lib/view.js";
import { drawingOf } from "./slips.js";

/** @import { Marks } from "./marks.js" */

const HOLD_MS = 3000;
/** With less than this on the clock, an answer is sent at once. */
const HURRY_MS = 8000;

/** @type {(view: Game) => Cell | null} the query that this player must answer */
export const queryToAnswer = (view) => (isMyTurn(view) && view.pending_query) || null;

export class Answers {
  /** @type {{ cell: Cell, hit: boolean, timer: number } | undefined} */
  held;
  #hit = button("answer-hit", t.secret.hit, () => this.give(true), "primary");
  #miss = button("answer-miss", t.secret.miss, () => this.give(false), "primary");
  #undo = button("undo-answer", "", () => this.undo());
  #send = button("send-answer", t.secret.send, () => this.send());
  element = styled(h("div", { class: "actions answering" }, this.#hit, this.#miss, this.#undo, this.#send), {
    hold: HOLD_MS,
  });
  /** When the clock runs out, by this device's time. */
  #deadline = Infinity;
  /** @type {Game | undefined} */
  #view;
  #sending = false;
  #context;
  #marks;
  #keepFocus;

  /**
   * @param {GameContext} context
   * @param {Marks} marks the player's own
   * @param {() => void} refocus called when the button that had the focus is about to be hidden
   */
  constructor(context, marks, refocus) {
    this.#context = context;
    this.#marks = marks;
    this.#keepFocus = () => this.element.matches(":focus-within") && refocus();
    // Someone who leaves the screen meant their answer, and a clock may be running.
    context.signal.addEventListener("abort", () => this.send());
    document.addEventListener("visibilitychange", () => this.send(), { signal: context.signal });
  }

  /** The query that still waits for the player to choose. */
  get open() {
    return this.held || this.#sending ? null : queryToAnswer(this.#context.view);
  }

  /** @param {boolean} hit */
  async give(hit) {
    const cell = this.open;
    if (!cell) return;
    if (this.#drawnAt(cell) === (hit ? "o" : "#")) {
      const words = t.secret.contradicts[hit ? "hit" : "miss"];
      const question = { question: words.question(nameOf(cell)), detail: t.secret.slipLoses, action: words.action };
      if (!(await confirmed(question)) || !same(cell, this.open)) return;
    }
    ignoreSecondTap();
    const wait = this.#deadline - Date.now() < HURRY_MS ? 0 : HOLD_MS;
    this.held = { cell, hit, timer: setTimeout(() => this.send(), wait) };
    const answer = t.secret.answered[hit ? "hit" : "miss"](nameOf(cell));
    setText(this.#undo, t.secret.undo(answer));
    announce(t.secret.held(answer));
    this.#changed();
  }

  giveFromDrawing() {
    const cell = this.open;
    if (!cell) return;
    const drawn = this.#drawnAt(cell);
    if (drawn === ".") notify(t.secret.notDrawn(nameOf(cell)));
    else this.give(drawn === "#");
  }

  undo() {
    ignoreSecondTap();
    this.#release();
    announce(t.tools.done.undo);
    this.#changed();
  }

  /** Sends the held answer, if there is one. */
  async send() {
    const held = this.#release();
    if (!held) return;
    this.#keepFocus();
    this.#sending = true;
    await this.#context.play((client) => client.answer({ hit: held.hit }));
    this.#sending = false;
    this.#context.redraw();
  }

  /** @param {Game} view */
  update(view) {
    if (view !== this.#view) {
      const timeLeft = view.deadline && view.now ? Date.parse(view.deadline) - Date.parse(view.now) : Infinity;
      this.#deadline = Date.now() + timeLeft;
    }
    this.#view = view;
    // Another tab may have answered, or the game may have ended.
    if (this.held && !same(this.held.cell, queryToAnswer(view))) this.#release();
    this.element.hidden = !this.held && !this.open;
    this.#hit.hidden = this.#miss.hidden = !this.open;
    this.#undo.hidden = this.#send.hidden = !this.held;
  }

  #release() {
    const { held } = this;
    clearTimeout(held?.timer);
    this.held = undefined;
    return held;
  }

  #changed() {
    this.#keepFocus();
    this.#context.redraw();
  }

  /** @param {Cell} cell */
  #drawnAt({ x, y }) {
    return drawingOf(this.#context.view, this.#marks)[y][x];
  }
}
