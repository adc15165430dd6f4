// The chat, which the page calls the radio. On a phone it is a bar at the bottom that opens into a sheet.

import { nameOf } from "../lib/cells.js";
import { button, enable, fill, h, setText } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { notify } from "../lib/notice.js";
import { progress } from "../lib/progress.js";
import { hasCode } from "../lib/request.js";
import { savedGame } from "../lib/storage.js";
import { isComputer, isSolo, other, playerName, playerOf, seatOf } from "../lib/view.js";
import { Thread } from "./thread.js";

/** If a model fails to answer, no event says so. After this long the page stops waiting for it. */
const ANSWER_MS = 60_000;

/**
 * @param {GameContext} context
 * @returns {Component}
 */
export function chat(context) {
  const me = seatOf(context.view);
  const rival = playerOf(context.view, me ? other(me) : 2);
  const silenced = savedGame(context.view.id).request?.talk === false;
  const listens = !isComputer(rival) || (rival.kind === "llm" && !silenced);
  const thread = new Thread();
  const activity = h("div", { id: "thinking" });
  const computers = context.client.hasToken ? context.view.players.filter(isComputer) : [];
  const explainers = computers.map(({ player }) => explainButton(context, player));
  const bar = button("radio", "", () => {
    bar.ariaExpanded = String(element.classList.toggle("open"));
    thread.showLatest();
  });
  bar.ariaExpanded = "false";
  bar.dataset.title = t.radio.title;
  const element = h(
    "section",
    { class: "card chat", "aria-label": t.radio.title },
    bar,
    h("h2", {}, t.radio.title),
    thread.element,
    activity,
    explainers.length > 0 && h("div", { class: "actions" }, ...explainers.map((explainer) => explainer.element)),
    me > 0 && listens && context.client.hasToken && messageForm(context, expectAnswer),
  );
  let answerDue = 0;
  let doing = "";

  function expectAnswer() {
    if (!isComputer(rival)) return;
    answerDue = Date.now() + ANSWER_MS;
    setTimeout(context.redraw, ANSWER_MS + 100);
    context.redraw();
  }

  /** @param {Game} view */
  function activityOf(view) {
    if (explainers.some((explainer) => explainer.asking())) return t.radio.asking;
    if (Date.now() < answerDue && view.messages.at(-1)?.player === me) {
      return t.radio.answering(playerName(view, rival.player));
    }
    // A spectator who is shown the shots one at a time may be behind the real game.
    const mover = view.shots.length === context.view.shots.length && view.current_player;
    return mover && playerOf(view, mover).kind === "llm" ? t.status.thinking(playerName(view, mover)) : "";
  }

  return {
    element,
    update(view) {
      // An empty seat has nothing to say, nor has a built-in player before the battle.
      element.hidden = isSolo(view) || Boolean(playerOf(view, 2).vacant) || (!listens && view.phase === "placementP1");
      if (thread.update(view) || !bar.hasChildNodes()) fill(bar, h("span", {}, ...thread.latest));
      for (const explainer of explainers) explainer.update(view);
      const now = activityOf(view);
      if (now !== doing) fill(activity, now && progress(now));
      doing = now;
    },
  };
}

/**
 * Asks a computer player about its last shot on screen. The answer arrives in the view.
 * @param {GameContext} context
 * @param {number} player
 */
function explainButton(context, player) {
  let number = 0;
  let asking = false;
  const element = button(player === 2 ? "explain" : "explain1", "", async () => {
    asking = true;
    context.redraw();
    await context.send((client) => client.explain(number).then(client.view));
    asking = false;
    context.redraw();
  });
  return {
    element,
    asking: () => asking,
    /** @param {Game} view */
    update(view) {
      number = view.shots.findLastIndex((shot) => shot.player === player) + 1;
      const given = view.explanations?.some(({ shot, locale }) => shot === number && locale === t.locale);
      element.hidden = number === 0;
      if (number > 0) setText(element, t.radio.explain(nameOf(view.shots[number - 1])));
      enable(element, !asking && !given);
    },
  };
}

/**
 * @param {GameContext} context
 * @param {() => void} onsent
 */
function messageForm(context, onsent) {
  const input = h("input", {
    id: "remark",
    maxlength: 280,
    autocomplete: "off",
    enterkeyhint: "send",
    placeholder: t.radio.say,
    "aria-label": t.radio.say,
  });
  const outbox = h("div", { id: "outbox" });
  const form = h("form", { class: "remark" }, outbox, input, h("button", { id: "send" }, t.radio.send));
  /** Messages go one after another, so that they arrive in order. */
  let queue = /** @type {Promise<unknown>} */ (Promise.resolve());
  form.onsubmit = async (event) => {
    event.preventDefault();
    const text = input.value.trim();
    if (!text) return;
    input.value = "";
    const waiting = progress(text);
    outbox.append(waiting);
    const error = await (queue = queue.then(() => context.send((client) => client.say({ text }))));
    waiting.remove();
    if (!error) return onsent();
    input.value = `${text} ${input.value}`.trimEnd();
    if (hasCode(error, "invalid_parameters")) notify(t.errors.no_more_talk);
  };
  return form;
}
