// The bar above the boards: whose turn it is, how the game ended, and what can be done next.

import { games } from "../games.js";
import { confirmed } from "../lib/confirm.js";
import { button, h, setText } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { mayTakeFocus } from "../lib/links.js";
import { announce, report } from "../lib/notice.js";
import { hasCode } from "../lib/request.js";
import { forgetGame, tabStore } from "../lib/storage.js";
import { isComputer, isMyTurn, isOfferedRematch, isSolo, mayResign, mustPlace, playerOf, seatOf } from "../lib/view.js";
import { setTitle } from "../people/attention.js";
import { presence } from "../people/presence.js";
import { againButton } from "./again.js";
import { countdown } from "./clock.js";
import { saveButton } from "./record.js";
import { rematchInWords, seriesInWords, shotInWords, statusOf } from "./wording.js";

/**
 * @param {GameContext} context
 * @returns {Component}
 */
export function statusBar(context) {
  const [headline, detail] = [h("h1", { id: "headline", tabindex: -1 }), h("p", { id: "detail" })];
  const sending = h("div", { id: "sending" }, h("span", { class: "spinner" }), t.status.sending);
  const series = h("p", { id: "series" });
  const clock = countdown(context.signal);
  const rival = presence(context);
  const resign = button("resign", "", () => giveUp(context), "quiet");
  const cancel = button("cancel-game", t.cancel, () => callOff(context), "quiet");
  const review = button("review", "", context.toggleReview);
  const again = againButton(context);
  const save = saveButton(context);
  const newGame = h("a", { id: "new-game", class: "button", href: "#" }, t.newGame);
  const endActions = h("div", { class: "actions" }, review, again.element, save, newGame);
  const element = h(
    "header",
    { class: "status" },
    h("span", { class: "status-icon" }),
    h("div", { class: "words" }, headline, sending, detail, series),
    rival.element,
    h("div", { class: "corner" }, clock.element, resign, cancel),
    endActions,
  );
  let announced = context.view.shots.map((shot) => shotInWords(context.view, shot));

  /**
   * @param {Game} view
   * @returns {Status}
   */
  function wordsFor(view) {
    const status = games[view.game].status?.(view, statusOf(view)) ?? statusOf(view);
    const [shown, all] = [view.shots.length, context.view.shots.length];
    return shown < all && !seatOf(view) ? [t.watching.behind(shown, all), status[1]] : status;
  }

  return {
    element,
    update(view) {
      const me = seatOf(view);
      const [title, text] = wordsFor(view);
      const shots = view.shots.map((shot) => shotInWords(view, shot));
      // A shot's words change once more when a secret board's owner answers it.
      const news = shots.filter((words, index) => words !== announced[index]).slice(-8);
      if (title !== headline.textContent || text !== detail.textContent || news.length > 0) {
        const rest = shots.reduce((words, shot) => words.replace(shot, ""), text);
        announce([...news, title, rest].join(" ").trim());
      }
      announced = shots;
      setText(headline, title);
      setText(detail, text);
      setText(series, [seriesInWords(view), rematchInWords(view)].filter(Boolean).join(" · "));
      setTitle(title);
      clock.update(view);
      rival.update(view);
      again.update(view);

      const finished = view.phase === "finished";
      const stopped = me > 0 && playerOf(view, me).stopped && view.phase !== "disclosure";
      // A player who has finished need not wait while the opponent plays on to narrow the margin.
      const done = finished || Boolean(stopped && view.end_reason);
      element.dataset.tone = toneOf(view, done);
      const unstarted = view.phase === "preparing" || playerOf(view, 2).vacant || placesAgainstComputer(view);
      setText(cancel, placesAgainstComputer(view) ? t.leave.action : t.cancel);
      cancel.hidden = finished || !unstarted || !context.client.hasToken;
      resign.hidden = !mayResign(view) || Boolean(unstarted);
      setText(resign, view.end_reason ? t.stopPlaying : resignQuestion(view).action);
      // The controls that had the focus are gone, so move it here, unless the player is typing a message.
      if (endActions.hidden && done && mayTakeFocus() && !(document.activeElement instanceof HTMLInputElement))
        headline.focus();
      endActions.hidden = !done;
      // If a rematch is on offer, that is what the player must respond to.
      review.classList.toggle("primary", !isOfferedRematch(view));
      review.hidden = !finished || view.shots.length === 0;
      save.hidden = !finished || view.end_reason === "too_complex" || location.hash.startsWith("#file");
      setText(review, context.reviewing ? t.review.close : t.review.open);
    },
  };
}

/**
 * @param {Game} view
 * @param {boolean} done
 */
function toneOf(view, done) {
  if (!done) return isMyTurn(view) || mustPlace(view) ? "act" : "wait";
  return view.winner && (view.winner === seatOf(view) || !seatOf(view)) ? "won" : "over";
}

/** @type {(view: Game) => { question: string, action: string }} a lone player has nobody to resign to */
const resignQuestion = (view) => (isSolo(view) ? t.querying.giveUp : { question: t.resignQuestion, action: t.resign });

/** @param {GameContext} context */
async function giveUp(context) {
  const question = { ...resignQuestion(context.view), cancel: t.keepPlaying };
  if (context.view.end_reason || (await confirmed(question))) context.send((client) => client.resign());
}

/** @type {(view: Game) => boolean} */
const placesAgainstComputer = (view) => mustPlace(view) && view.players.some(isComputer);

/**
 * Deletes a game that is still being made, that nobody has joined, or that has not begun against a computer.
 * @param {GameContext} context
 */
async function callOff(context) {
  const { client, view } = context;
  const question = placesAgainstComputer(view)
    ? { ...t.leave, cancel: t.keepPlaying }
    : { question: t.invite.callOff, action: t.start.discard, cancel: t.invite.keepWaiting };
  if (view.phase !== "preparing" && !(await confirmed(question))) return;
  try {
    await client.callOff(tabStore.get("apiKey"));
  } catch (error) {
    // Someone joined while the question was open, here or by a merge, and the screen shows it.
    if (hasCode(error, "seat_taken") || context.signal.aborted) return;
    if (!hasCode(error, "not_found")) return report(error);
  }
  forgetGame(view.id);
  location.hash = "";
}
