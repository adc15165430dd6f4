// Steps through one player's moves.

import { Board } from "../board/board.js";
import { add } from "../board/grid.js";
import { includes, nameOf, same } from "../lib/cells.js";
import { button, enable, fill, h, styled } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { percent } from "../lib/numbers.js";
import { other, rewind } from "../lib/view.js";
import { sinkingInWords } from "../fleet/names.js";

/** @type {(shot: GradedShot) => Schemas["Grade"] | "fallback"} a move that the solver made for a model is not graded */
const kindOf = (shot) => (shot.source === "fallback" ? "fallback" : (shot.grade ?? "best"));

export class Stepper {
  /** Whether the board shows every cell's chance. */
  withFigures = false;
  figures = h("div", { class: "solver-figures" });
  #index = 0;
  #verdict = h("div", { id: "verdict", role: "status" });
  #previous = button("previous", t.review.previous, () => this.step(-1));
  #next = button("next", t.review.next, () => this.step(1));
  #view;
  #shots;
  #onstep;
  #slider;
  #bars;

  /**
   * @param {Game} view
   * @param {GradedShot[]} shots one player's
   * @param {(index: number) => void} onstep
   */
  constructor(view, shots, onstep) {
    this.#view = view;
    this.#shots = shots;
    this.#onstep = onstep;
    this.#slider = h("input", { id: "step", type: "range", min: 1, max: shots.length, "aria-label": t.review.slider });
    this.#slider.oninput = () => this.go(this.#slider.valueAsNumber - 1);
    /** @param {number} index */
    const jump = (index) => {
      if (index >= 0) this.go(index);
      this.#slider.focus({ preventScroll: true });
    };
    this.board = new Board(view, other(shots[0].player), {
      click: (cell) => jump(shots.findIndex((shot) => same(shot, cell))),
    });

    const costs = shots.map((shot) => (kindOf(shot) === "fallback" ? 0 : shot.regret));
    const worst = Math.max(...costs);
    this.#bars = shots.map((shot, index) =>
      styled(h("i", { class: `grade-${kindOf(shot)}`, onclick: () => jump(index) }), {
        cost: worst && costs[index] / worst,
      }),
    );
    const costliest = button("costliest", t.review.costliest, () => this.go(costs.indexOf(worst)));
    enable(costliest, worst > 0);
    this.controls = h(
      "div",
      { class: "steps" },
      this.#verdict,
      h("div", { class: "timeline" }, h("div", { class: "bars", "aria-hidden": "true" }, ...this.#bars), this.#slider),
      h("div", { class: "actions" }, this.#previous, this.#next, costliest),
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
    const kind = kindOf(shot);
    this.#index = index;
    fill(
      this.#verdict,
      h("h3", {}, h("span", { class: `grade grade-${kind}` }, t.review.grades[kind]), " ", heading),
      h("p", {}, `${sinkingInWords(this.#view, shot)} ${this.#comment(shot)}`.trim()),
    );
    fill(this.figures, ...this.#figuresOf(shot).map((line) => h("p", {}, line)));
    this.#showBoard(index);
    this.#slider.value = String(index + 1);
    this.#slider.ariaValueText = heading;
    this.#bars.forEach((bar, i) => bar.classList.toggle("current", i === index));
    enable(this.#previous, index > 0);
    enable(this.#next, index < this.#shots.length - 1);
    this.#onstep(index);
  }

  /** @param {GradedShot} shot */
  #comment(shot) {
    const kind = kindOf(shot);
    if (kind === "fallback") return t.fallbackBecause(t.fallbackReasons[shot.fallback_reason ?? "illegal"]);
    if (shot.stake === 0) return t.review.nothingAtStake;
    if (kind === "best") return t.review.best(percent(shot.chance));
    const digits = percent(shot.chance) === percent(shot.best_chance) ? 1 : 0;
    return t[this.#view.game].better(
      percent(shot.chance, digits),
      nameOf(shot.best[0]),
      percent(shot.best_chance, digits),
    );
  }

  /** @param {GradedShot} shot */
  #figuresOf(shot) {
    return [
      t.review.chances(percent(shot.chance, 1), percent(shot.best_chance, 1)),
      t.review.regret(
        t[this.#view.game].cost(shot.regret),
        typeof shot.skill === "number" ? shot.skill.toFixed(0) : "–",
      ),
      t.heat.layouts(shot.layouts, shot.exact),
      t.review.caveat,
    ];
  }

  /** @param {number} index */
  #showBoard(index) {
    const shot = this.#shots[index];
    const before = { ...rewind(this.#view, 0), current_player: null, revealed: this.#view.revealed };
    // If all cells are equally good, show no stars, since they would cover the board.
    const best = shot.stake === 0 ? [] : shot.best;
    this.board.show(
      { ...before, shots: this.#shots.slice(0, index + 1) },
      {
        heat: this.withFigures ? { probabilities: shot.probabilities, best: [] } : null,
        decorate: (cell, appearance) => includes(best, cell) && add(appearance, "best", t.cell.best, "★"),
      },
    );
  }
}
