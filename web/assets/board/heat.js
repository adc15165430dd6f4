import { analyze } from "../lib/api.js";
import { button, fill, h } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { describe } from "../lib/notice.js";
import { progress } from "../lib/progress.js";
import { keepTrying } from "../lib/request.js";
import { tabStore } from "../lib/storage.js";
import { isBetweenPeople, playerOf, seatOf } from "../lib/view.js";
import { positionOf } from "./known.js";

/**
 * Whether the solver may help this viewer: not once there is nothing left to find, and not in a game between people,
 * since either of them can open the watch link.
 * @param {Game} view
 */
export function mayAskSolver(view) {
  const me = seatOf(view);
  if (view.phase !== "battle" || isBetweenPeople(view)) return false;
  return !me || !playerOf(view, me).stopped;
}

/** The heat map's on/off switch. While it is on, it keeps the boards' analyses up to date. */
export class HeatMap {
  /** Explains the map, or says that it is being worked out. */
  note = h("div", { id: "heat-note", class: "hint", role: "status" });
  /** @type {Map<number, { position: string, request: AbortController, analysis: Analysis | null }>} */
  #boards = new Map();
  #context;
  #key;

  /** @param {GameContext} context */
  constructor(context) {
    this.#context = context;
    this.#key = `heat.${context.view.id}`;
    this.button = button("heat", t.heat.title, () => this.toggle());
  }

  toggle() {
    if (this.button.hidden) return;
    tabStore.set(this.#key, tabStore.get(this.#key) ? null : true);
    this.#context.redraw();
  }

  /**
   * Returns the latest analysis of a board, and asks for a new one if it has changed.
   * @param {Game} view
   * @param {number} owner
   */
  of(view, owner) {
    // A puzzle has no heat map, since that would give away its solution.
    this.button.hidden = !mayAskSolver(view) || view.mode === "puzzle";
    const on = !this.button.hidden && Boolean(tabStore.get(this.#key));
    this.button.ariaPressed = String(on);
    if (on) return this.#current(view, owner);
    for (const { request } of this.#boards.values()) request.abort();
    this.#boards.clear();
    fill(this.note);
    return null;
  }

  /**
   * @param {Game} view
   * @param {number} owner
   */
  #current(view, owner) {
    const position = positionOf(view, owner);
    const before = this.#boards.get(owner);
    if (before?.position === String(position.board)) return before.analysis;
    before?.request.abort();
    // The old map stays up meanwhile, so the board does not flash.
    const entry = {
      position: String(position.board),
      request: new AbortController(),
      analysis: before?.analysis ?? null,
    };
    const signal = AbortSignal.any([entry.request.signal, this.#context.signal]);
    this.#boards.set(owner, entry);
    fill(this.note, progress(t.heat.working));
    /** @param {unknown} error */
    const fail = (error) => {
      if (signal.aborted) return;
      entry.analysis = null;
      fill(this.note, ...describe(error));
      this.#context.redraw();
    };
    keepTrying(() => analyze(position, signal), signal, fail).then((analysis) => {
      if (signal.aborted) return;
      entry.analysis = analysis;
      // Only Identifier is won by bringing the count down to one. With two boards it would be unclear whose it is.
      const count = !view.pieces && this.#boards.size === 1 && t.heat.layouts(analysis.layouts, analysis.exact);
      fill(this.note, count, t[view.game].heatLegend);
      this.#context.redraw();
    }, fail);
    return entry.analysis;
  }
}
