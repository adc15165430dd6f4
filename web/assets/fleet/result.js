// A solo game's result against par, and the same as text to pass on.

import { button, fill, h, setText } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { announce, describe } from "../lib/notice.js";
import { progress } from "../lib/progress.js";
import { keepTrying } from "../lib/request.js";
import { linkFor } from "../start/launch.js";
import { dailyRequest, dayOf } from "./daily.js";

const SHOTS_PER_LINE = 10;

/**
 * @param {GameContext} context
 * @returns {Component & { text: HTMLElement }} `text` shows what is copied
 */
export function soloResult({ client, signal }) {
  const element = h("div", { id: "result", hidden: true });
  const text = h("pre", { id: "result-text", hidden: true });

  /**
   * @param {Game} view
   * @param {number} par
   */
  function show(view, par) {
    const copy = button("copy-result", t.solo.copy, async () => {
      try {
        await navigator.clipboard.writeText(text.textContent ?? "");
        setText(copy, t.link.copied);
      } catch {
        // There is no clipboard on a plain-http origin.
        getSelection()?.selectAllChildren(text);
        text.scrollIntoView({ block: "center" });
        setText(copy, t.link.copyByHand);
      }
      announce(copy.textContent ?? "");
    });
    copy.className = "primary";
    const score = t.solo.score(view.shots.length, par);
    fill(element, h("strong", {}, score), h("p", { class: "hint" }, t.solo.par), copy);
    announce(score);
    setText(text, resultAsText(view, score));
    text.hidden = false;
  }

  return {
    element,
    text,
    update(view) {
      // The board in an assistant's chat has no review to ask.
      if (!element.hidden || view.end_reason !== "fleet_destroyed" || !client.review) return;
      element.hidden = false;
      fill(element, progress(t.review.working));
      /** @param {unknown} error */
      const fail = (error) => signal.aborted || fill(element, h("div", { class: "error" }, ...describe(error)));
      keepTrying(client.review, signal, fail).then(({ par = 0 }) => show(view, Math.round(par)), fail);
    },
  };
}

/**
 * The squares follow the order of the shots, and so give away nothing of the board.
 * @param {Game} view
 * @param {string} score
 */
function resultAsText(view, score) {
  const day = dayOf(view);
  const squares = view.shots.map(({ result, sunk }) => (sunk ? "💥" : result === "hit" ? "🟥" : "🟦"));
  const lines = [`Periscope · ${t[view.game].title} · ${day ?? `${view.width}×${view.height}`}`, score];
  while (squares.length > 0) lines.push(squares.splice(0, SHOTS_PER_LINE).join(""));
  if (day) lines.push(linkFor(dailyRequest(view.game, day)));
  return lines.join("\n");
}
