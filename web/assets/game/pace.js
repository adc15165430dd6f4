// Shows a player the shots of Submarine and Battleship one at a time. A computer's reply arrives together with the
// player's own shot, and would otherwise go unseen.

import { localStore } from "../lib/storage.js";
import { rewind, seatOf } from "../lib/view.js";

/** How long a shot is on screen before the opponent's next one. */
const PAUSE_MS = { miss: 650, hit: 850, sunk: 1600 };

export const pausesWanted = () => localStore.get("pauses") !== false;

export class Pace {
  /** How many shots have been shown, and how many have been played. */
  #shown;
  #played;
  /** Set during a pause. */
  #timer = 0;
  #redraw;

  /**
   * @param {Game} view
   * @param {() => void} redraw
   */
  constructor(view, redraw) {
    this.#shown = this.#played = view.shots.length;
    this.#redraw = redraw;
  }

  /**
   * Returns as much of the game as the player is to see now.
   * @param {Game} view the latest
   * @returns {Game}
   */
  frame(view) {
    this.#played = view.shots.length;
    // A clock would run during the pauses, and could run out before the player had seen that it was their turn.
    const paced = view.pieces && pausesWanted() && !document.hidden && !view.deadline;
    if (!paced || this.#shown > this.#played) this.#shown = this.#played;
    const next = view.shots[this.#shown];
    // The player's own shot never waits.
    if (next && (!this.#timer || next.player === seatOf(view))) {
      this.#shown++;
      this.#pauseAfter(next);
    }
    if (this.#shown === this.#played) return view;
    const { own_board, own_ships, series } = view;
    return { ...rewind(view, this.#shown), own_board, own_ships, series };
  }

  /** Shows at once the shots that are waiting. */
  skip() {
    if (this.#shown === this.#played) return;
    this.#shown = this.#played;
    this.#redraw();
  }

  /** @param {Shot} shot */
  #pauseAfter({ sunk, result }) {
    const end = () => {
      this.#timer = 0;
      if (this.#shown < this.#played) this.#redraw();
    };
    clearTimeout(this.#timer);
    this.#timer = setTimeout(end, PAUSE_MS[sunk ? "sunk" : (result ?? "miss")]);
  }
}
