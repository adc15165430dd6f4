// The bar above the boards: whose turn it is, how the game ended, and what can be done next.

import { games } from "../games.js";
import { ApiError } from "../lib/api.js";
import { confirmed } from "../lib/confirm.js";
import { button, enable, h, setText } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { announce, report } from "../lib/notice.js";
import { savedGame } from "../lib/storage.js";
import { isMyTurn, mustPlace, playerOf, seatOf } from "../lib/view.js";
import { launch } from "../start/launch.js";
import { shotInWords, statusOf } from "./wording.js";

/**
 * @param {GameContext} context
 * @returns {Component}
 */
export function statusBar(context) {
  const { request } = savedGame(context.view.id);
  const [headline, detail] = [h("h1", { id: "headline", tabindex: -1 }), h("p", { id: "detail" })];
  const resign = button("resign", "", giveUp, "quiet");
  const review = button("review", "", context.toggleReview, "primary");
  const again = request && againButton(request);
  const endActions = h("div", { class: "actions" }, review, again, h("a", { class: "button", href: "#" }, t.newGame));
  const element = h(
    "header",
    { class: "status" },
    h("span", { class: "status-icon" }),
    h(
      "div",
      { class: "words" },
      headline,
      h("div", { id: "sending" }, h("span", { class: "spinner" }), t.status.sending),
      detail,
    ),
    resign,
    endActions,
  );
  let announced = context.view.shots.map((shot) => shotInWords(context.view, shot));

  async function giveUp() {
    const question = { question: t.resignQuestion, action: t.resign, cancel: t.keepPlaying };
    if (context.view.end_reason || (await confirmed(question))) context.send((client) => client.resign());
  }

  return {
    element,
    update(view) {
      const me = seatOf(view);
      const [title, text] = games[view.game].status?.(view, statusOf(view)) ?? statusOf(view);
      const shots = view.shots.map((shot) => shotInWords(view, shot));
      // A shot's words change once more when a secret board's owner answers it.
      const news = shots.filter((words, index) => words !== announced[index]).slice(-2);
      if (title !== headline.textContent || text !== detail.textContent || news.length > 0) {
        const rest = shots.slice(-2).reduce((words, shot) => words.replace(shot, ""), text);
        announce([...news, title, rest].join(" ").trim());
      }
      announced = shots;
      setText(headline, title);
      setText(detail, text);
      document.title = `${title} · Periscope`;
      element.dataset.tone = toneOf(view);

      setText(resign, view.end_reason ? t.stopPlaying : t.resign);
      const stopped = me > 0 && playerOf(view, me).stopped && view.phase !== "disclosure";
      resign.hidden = !me || stopped || view.phase === "finished" || view.phase === "preparing";
      // The controls that had the focus are gone, and on a phone the result may be out of sight.
      if (endActions.hidden && view.phase === "finished") headline.focus();
      endActions.hidden = view.phase !== "finished";
      if (again) again.hidden = view.end_reason === "too_complex";
      review.hidden = view.shots.length === 0;
      setText(review, context.reviewing ? t.review.close : t.review.open);
    },
  };
}

/** @param {Game} view */
function toneOf(view) {
  if (view.phase !== "finished") return isMyTurn(view) || mustPlace(view) ? "act" : "wait";
  return view.winner && (view.winner === seatOf(view) || !seatOf(view)) ? "won" : "over";
}

/** @param {NewGame} request */
function againButton(request) {
  const again = button("again", t.playAgain, async () => {
    enable(again, false);
    try {
      await launch({ ...request, seed: undefined });
    } catch (error) {
      enable(again, true);
      // The start screen is where the page asks for an API key.
      if (error instanceof ApiError && error.code === "unauthorized") location.hash = "";
      else report(error);
    }
  });
  return again;
}
