import { analyze } from "../lib/api.js";
import { button, fill, h } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { describe } from "../lib/notice.js";
import { progress } from "../lib/progress.js";
import { knownOf } from "./known.js";

/** A switch that, while on, keeps the analysis of some boards current. */
export class HeatMap {
  /** Says how many layouts fit, or that they are being counted. */
  note = h("div", { id: "heat-note", class: "hint", role: "status" });
  #on = false;
  /** @type {Map<number, { position: string, request: AbortController, analysis: Analysis | null }>} */
  #boards = new Map();
  #redraw;

  /** @param {() => void} redraw */
  constructor(redraw) {
    this.#redraw = redraw;
    this.button = button("heat", t.heat.title, () => this.toggle());
    this.button.ariaPressed = "false";
  }

  toggle() {
    this.#on = !this.#on;
    this.button.ariaPressed = String(this.#on);
    for (const { request } of this.#boards.values()) request.abort();
    this.#boards.clear();
    fill(this.note);
    this.#redraw();
  }

  /**
   * Returns the latest analysis of a board, and asks for a new one if it has changed.
   * @param {Game} view
   * @param {number} owner
   */
  of(view, owner) {
    if (!this.#on) return null;
    const board = knownOf(view, owner);
    const before = this.#boards.get(owner);
    if (before?.position === board.join()) return before.analysis;
    before?.request.abort();
    // The old map stays up meanwhile, so the board does not flash.
    const entry = { position: board.join(), request: new AbortController(), analysis: before?.analysis ?? null };
    this.#boards.set(owner, entry);
    fill(this.note, progress(t.heat.working));
    analyze(positionOf(view, board), entry.request.signal).then(
      (analysis) => {
        entry.analysis = analysis;
        // With two boards on show, one count would not say whose it is.
        fill(
          this.note,
          this.#boards.size === 1 && t.heat.layouts(analysis.layouts, analysis.exact),
          t[view.game].heatLegend,
        );
        this.#redraw();
      },
      (error) => {
        if (entry.request.signal.aborted) return;
        entry.analysis = null;
        fill(this.note, ...describe(error));
        this.#redraw();
      },
    );
    return entry.analysis;
  }
}

/**
 * @param {Game} view
 * @param {string[]} board
 * @returns {Schemas["Position"]}
 */
function positionOf({ game, mode, fleet, symmetry, config, shapes }, board) {
  return { game, board, mode, fleet, symmetry, config, shapes: (fleet === "random" && shapes) || undefined };
}
