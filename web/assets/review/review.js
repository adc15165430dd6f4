// The review: how each player's game went, and their moves one at a time, beside what was known just before each.

import { stageLayout } from "../game/stage.js";
import { button, fill, h } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { describe } from "../lib/notice.js";
import { progress } from "../lib/progress.js";
import { keepTrying } from "../lib/request.js";
import { tabStore } from "../lib/storage.js";
import { playerName, seatOf } from "../lib/view.js";
import { Stepper } from "./stepper.js";
import { accuracyOf, sentence, summary } from "./summary.js";

/** @typedef {{ player: number, move: number, figures: boolean }} Place where the reader is, kept over a reload */

/**
 * @param {GameContext} context
 * @returns {Stage}
 */
export function reviewing({ view, client, signal }) {
  const element = h("div", {}, progress(t.review.working));
  /** @param {unknown} error */
  const fail = (error) =>
    signal.aborted || fill(element, h("div", { class: "error", role: "alert" }, ...describe(error)));

  keepTrying(() => client.review(), signal, fail).then((review) => {
    if (signal.aborted) return;
    const graded = review.players.filter(({ player }) => review.shots.some((shot) => shot.player === player));
    if (graded.length === 0) return fill(element, t.review.nothing);
    fill(element, reviewStage(view, review, graded, signal));
    element.querySelector("input")?.focus({ preventScroll: true });
  }, fail);

  return { element, help: t.review.keys, update() {} };
}

/**
 * @param {Game} view
 * @param {Schemas["Review"]} review
 * @param {Schemas["PlayerGrade"][]} graded
 * @param {AbortSignal} signal
 */
function reviewStage(view, { shots, par }, graded, signal) {
  const key = `review.${view.id}`;
  /** @type {Place} */
  const place = { player: seatOf(view), move: 0, figures: false, ...tabStore.get(key) };
  const [board, steps, totals, figures] = [h("div"), h("div"), h("div"), h("div")];
  const opening = h("p", { id: "sentence" });
  const details = h("details", { id: "figures", open: place.figures }, h("summary", {}, t.review.figures), figures);
  const choosers = graded.map((grade) => {
    const chooser = button(`reviewed-${grade.player}`, "", () => (stepper = open(grade, 0)));
    chooser.append(h("span", {}, playerName(view, grade.player)), h("small", {}, t.review.accuracy), accuracyOf(grade));
    return chooser;
  });
  const first = graded.find(({ player }) => player === place.player) ?? graded[0];
  let stepper = open(first, place.move);

  /**
   * @param {Schemas["PlayerGrade"]} grade
   * @param {number} move
   */
  function open(grade, move) {
    const own = shots.filter(({ player }) => player === grade.player);
    const opened = new Stepper(view, own, (index) => {
      tabStore.set(key, { player: grade.player, move: index, figures: details.open });
    });
    opened.withFigures = details.open;
    opened.go(move);
    choosers.forEach((chooser, index) => (chooser.ariaPressed = String(graded[index] === grade)));
    fill(board, opened.board.element);
    fill(steps, opened.controls);
    fill(opening, sentence(view, grade, par));
    fill(totals, summary(view, grade, par));
    fill(figures, opened.figures);
    return opened;
  }

  details.ontoggle = () => {
    stepper.withFigures = details.open;
    stepper.step(0);
  };
  /** @param {KeyboardEvent} event */
  const stepByKey = (event) => {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    // Leave the arrow keys to the slider, the board or a text field, if one has the focus.
    const taken = event.defaultPrevented || document.activeElement?.matches("input, select, textarea");
    if (step && !taken && !event.altKey && !event.metaKey) stepper.step(step);
  };
  addEventListener("keydown", stepByKey, { signal });

  return stageLayout("review", {
    board,
    info: [h("div", { class: "actions reviewed", role: "group", "aria-label": t.review.whose }, ...choosers), opening],
    controls: [steps],
    extras: [totals, details],
  }).element;
}
