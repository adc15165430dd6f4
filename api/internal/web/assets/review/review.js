// Steps through one player's shots, each beside what was known just before it.

import { Board } from "../board/board.js";
import { stageLayout } from "../game/stage.js";
import { nameOf } from "../lib/cells.js";
import { button, enable, fill, h, styled } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { percent } from "../lib/numbers.js";
import { describe } from "../lib/notice.js";
import { progress } from "../lib/progress.js";
import { other, playerName, rewind, seatOf } from "../lib/view.js";
import { radios } from "../lib/fields.js";

/**
 * @param {GameContext} context
 * @returns {Stage}
 */
export function reviewing({ view, client }) {
  const element = h("div", {}, progress(t.review.working));

  client.review().then(
    (review) => {
      const graded = review.players.filter(({ player }) => review.shots.some((shot) => shot.player === player));
      if (graded.length === 0) return fill(element, t.review.nothing);
      const first = graded.find(({ player }) => player === seatOf(view)) ?? graded[0];
      const options = graded.map(({ player }) => ({ value: String(player), content: [playerName(view, player)] }));
      const [left, details] = [h("div"), h("div", { class: "steps" })];
      /** @param {number} player */
      const open = (player) => {
        const steps = stepper(view, review, player);
        fill(left, steps.board);
        fill(details, ...steps.panel);
      };
      const chooser = radios("reviewed", t.review.whose, "segments", options, String(first.player), (value) =>
        open(Number(value)),
      );
      fill(element, stageLayout("review", { board: left, controls: [graded.length > 1 && chooser, details] }).element);
      open(first.player);
      details.querySelector("input")?.focus({ preventScroll: true });
    },
    (error) => fill(element, h("div", { class: "error", role: "alert" }, ...describe(error))),
  );

  return { element, help: t.review.keys, update() {} };
}

/**
 * @param {Game} view
 * @param {Schemas["Review"]} review
 * @param {number} player
 */
function stepper(view, review, player) {
  const shots = review.shots.filter((shot) => shot.player === player);
  const grade = review.players.find((candidate) => candidate.player === player);
  const cost = t[view.game].cost;
  const worst = Math.max(...shots.map(({ regret }) => regret));
  const board = new Board(view, other(player));

  const slider = h("input", { id: "step", type: "range", min: 1, max: shots.length, "aria-label": t.review.slider });
  slider.oninput = () => go(slider.valueAsNumber - 1);
  const previous = button("previous", t.review.previous, () => go(slider.valueAsNumber - 2));
  const next = button("next", t.review.next, () => go(slider.valueAsNumber));
  const costliest = button("costliest", t.review.costliest, () =>
    go(shots.findIndex(({ regret }) => regret === worst)),
  );
  const bars = shots.map(({ regret }, index) =>
    styled(h("i", { onclick: () => go(index) }), { cost: worst && regret / worst }),
  );
  const verdict = h("div", { id: "verdict" });
  enable(costliest, worst > 0);

  /** @param {number} index */
  function go(index) {
    const shot = shots[index];
    const lines = [
      t.review.move(index + 1, shots.length, nameOf(shot), t.cell[shot.result ?? "asked"]),
      t.review.chance(percent(shot.chance, 1)),
      shot.regret > 0
        ? t.review.better(nameOf(shot.best[0]), percent(shot.best_chance, 1), cost(shot.regret))
        : t.review.best,
      t.heat.layouts(shot.layouts, shot.exact),
      shot.fallback_reason ? t.fallbackBecause(t.fallbackReasons[shot.fallback_reason]) : "",
    ].filter(Boolean);
    fill(verdict, h("h3", {}, lines[0]), ...lines.slice(1).map((line) => h("p", {}, line)));
    board.show({ ...rewind(view, 0), current_player: null, shots: shots.slice(0, index + 1) }, { heat: shot });
    slider.value = String(index + 1);
    slider.ariaValueText = lines.slice(0, 3).join(" ");
    bars.forEach((bar, i) => bar.classList.toggle("current", i === index));
    enable(previous, index > 0);
    enable(next, index < shots.length - 1);
  }
  go(0);

  /** @type {(value: string, label: string) => HTMLElement} */
  const figure = (value, label) => h("div", {}, h("dt", {}, label), h("dd", {}, value));
  const panel = [
    grade &&
      h(
        "dl",
        { class: "figures" },
        figure(`${grade.best_moves} / ${grade.shots}`, t.review.bestMoves),
        figure(cost(grade.regret), t.review.total),
      ),
    h("div", { class: "timeline" }, h("div", { class: "bars", "aria-hidden": "true" }, ...bars), slider),
    h("div", { class: "actions" }, previous, next, costliest),
    verdict,
    h("p", { class: "hint" }, t.review.caveat),
  ];
  return { board: board.element, panel };
}
