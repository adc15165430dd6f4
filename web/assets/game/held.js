import { isMyTurn } from "../lib/view.js";

/** Keeps Player 2's placement in the browser until Player 1 has placed, since the rules take them in that order. */
export class HeldMove {
  /** @type {((send: boolean) => void) | null} */
  #release = null;
  #redraw;

  /** @param {() => void} redraw */
  constructor(redraw) {
    this.#redraw = redraw;
  }

  get waiting() {
    return this.#release !== null;
  }

  /** @returns {Promise<boolean>} true when the turn comes, false if the player cancels */
  untilMyTurn() {
    return new Promise((resolve) => {
      this.#release = resolve;
      this.#redraw();
    });
  }

  cancel() {
    this.#settle(false);
    this.#redraw();
  }

  /** @param {Game} view */
  update(view) {
    if (view.phase !== "placementP1") this.#settle(isMyTurn(view));
  }

  /** @param {boolean} send */
  #settle(send) {
    this.#release?.(send);
    this.#release = null;
  }
}
