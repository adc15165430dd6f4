import { isMyTurn } from "../lib/view.js";

/** Holds back Player 2's placement, which the rules take only after Player 1's. */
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

  /** @returns {Promise<boolean>} whether the turn came, or else the player took the move back */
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
