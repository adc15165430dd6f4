// Steps through one player's moves.

import { Board } from "../board/board.js";
import { add } from "../board/grid.js";
import { includes, nameOf, same } from "../lib/cells.js";
import { button, enable, fill, h, setText } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { percent } from "../lib/numbers.js";
import { other, rewind } from "../lib/view.js";
import { sinkingInWords } from "../fleet/names.js";
import { Retry } from "./retry.js";
import { Timeline } from "./timeline.js";
import { comment, gradeLabel, kindOf, lossInWords, lossOf, reasonOf } from "./verdict.js";

const COSTLIEST = 3;

export class Stepper {
  /** Whether the board shows every cell's chance. */
  withFigures = false;
  figures = h("div", { class: "solver-figures" });
  #index = 0;
  #verdict = h("div", { id: "verdict", role: "status" });
  #previous = button("previous", t.review.previous, () => this.step(-1));
  #next = button("next", t.review.next, () => this.step(1));
  #tryAgain = button("try-again", "", () => (this.#retry ? this.step(0) : this.#startRetry()));
  /** @type {Retry | null} */
  #retry = null;
  /** @type {Map<number, HTMLElement>} the buttons of the costliest moves, by index */
  #costliest = new Map();
  #view;
  #shots;
  #onstep;
  #timeline;

  /**
   * @param {Game} view
   * @param {GradedShot[]} shots one player's
   * @param {(index: number) => void} onstep
   */
  constructor(view, shots, onstep) {
    this.#view = view;
    this.#shots = shots;
    this.#onstep = onstep;
    /** @param {number} index */
    const jump = (index) => {
      if (index >= 0) this.go(index);
      this.#timeline.slider.focus({ preventScroll: true });
    };
    /** @param {Cell} cell */
    const choose = (cell) =>
      this.#retry ? this.#retry.choose(cell) : jump(shots.findIndex((shot) => same(shot, cell)));
    this.#timeline = new Timeline(view, shots, jump);
    this.board = new Board(view, other(shots[0].player), {
      click: choose,
      keys: { Enter: choose, " ": choose, Escape: () => jump(this.#index) },
    });
    this.controls = h(
      "div",
      { class: "steps" },
      this.#timeline.element,
      this.#listCostliest(),
      this.#verdict,
      h("div", { class: "actions" }, this.#previous, this.#next, this.#tryAgain),
    );
  }

  /** @param {number} by */
  step(by) {
    this.go(this.#index + by);
  }

  /** @param {number} wanted the nearest move to it is shown */
  go(wanted) {
    const index = Math.max(0, Math.min(this.#shots.length - 1, wanted));
    const shot = this.#shots[index];
    const heading = t.review.move(index + 1, this.#shots.length, nameOf(shot), t.cell[shot.result ?? "asked"]);
    this.#index = index;
    this.#retry?.close();
    this.#retry = null;
    fill(
      this.#verdict,
      h("h3", {}, gradeLabel(kindOf(shot)), " ", heading),
      h("p", {}, `${sinkingInWords(this.#view, shot)} ${comment(this.#view, shot)}`.trim()),
    );
    fill(this.figures, ...this.#figuresOf(shot).map((line) => h("p", {}, line)));
    this.#showBoard(shot);
    this.#timeline.show(index, heading);
    for (const [at, element] of this.#costliest) element.ariaCurrent = String(at === index);
    setText(this.#tryAgain, t.review.retry.title);
    enable(this.#previous, index > 0);
    enable(this.#next, index < this.#shots.length - 1);
    this.#onstep(index);
  }

  #startRetry() {
    this.#retry = new Retry(this.#view, this.#shots[this.#index], this.board, this.#verdict);
    setText(this.#tryAgain, t.review.retry.close);
    fill(this.figures);
  }

  #listCostliest() {
    const faults = this.#shots.filter((shot) => shot.grade !== "best" && lossOf(shot) > 0);
    for (const shot of faults.sort((a, b) => lossOf(b) - lossOf(a)).slice(0, COSTLIEST)) {
      const index = this.#shots.indexOf(shot);
      const element = h(
        "button",
        { type: "button", class: `grade-${shot.grade}`, onclick: () => this.go(index) },
        h("strong", {}, t.review.shortMove(index + 1, nameOf(shot))),
        h("span", {}, `−${lossInWords(this.#view, shot)}`),
        h("small", {}, reasonOf(shot)),
      );
      this.#costliest.set(index, element);
    }
    const group = { id: "costliest", role: "group", "aria-label": t.review.costliest };
    return this.#costliest.size > 0 && h("div", group, h("h3", {}, t.review.costliest), ...this.#costliest.values());
  }

  /** @param {GradedShot} shot */
  #figuresOf(shot) {
    const skill = typeof shot.skill === "number" ? shot.skill.toFixed(0) : "–";
    return [
      t.review.chances(percent(shot.chance, 1), percent(shot.best_chance, 1)),
      t.review.regret(t[this.#view.game].cost(shot.regret), skill),
      t.heat.layouts(shot.layouts, shot.exact),
      ...(shot.cost === undefined ? [] : [t.review.luckOfMove(shot.luck ?? 0), t.review.caveat]),
    ];
  }

  /** @param {GradedShot} shot */
  #showBoard(shot) {
    // If all cells are equally good, show no stars, since they would cover the board.
    const best = shot.stake === 0 ? [] : (shot.recommended ?? shot.best);
    this.board.show(
      { ...rewind(this.#view, shot.number ?? 0), current_player: null, revealed: this.#view.revealed },
      {
        heat: this.withFigures ? { probabilities: shot.probabilities, best: [] } : null,
        // The star joins any badge that the cell has, such as a fallback's "!".
        decorate: (cell, appearance) =>
          includes(best, cell) && add(appearance, "best", t.cell.best, `${appearance.badge ?? ""}★`),
      },
    );
  }
}
