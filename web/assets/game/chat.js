// The chat, which the page calls the radio. On a phone it is a bar at the bottom that opens into a sheet.

import { nameOf } from "../lib/cells.js";
import { button, enable, fill, h, setText } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { announce, notify } from "../lib/notice.js";
import { progress } from "../lib/progress.js";
import { hasCode } from "../lib/request.js";
import { savedGame } from "../lib/storage.js";
import { isComputer, isSolo, other, playerName, playerOf, seatOf } from "../lib/view.js";
import { messageForm } from "./message.js";
import { Thread } from "./thread.js";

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
  const trouble = h("p", { id: "radio-trouble", class: "error", hidden: true });
  const form = me > 0 && listens && context.client.hasToken ? messageForm(context, rival, complain) : null;
  const computers = context.client.hasToken ? context.view.players.filter(isComputer) : [];
  const explainers = computers.map(({ player }) => explainButton(context, player, complain));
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
    trouble,
    explainers.length > 0 && h("div", { class: "actions" }, ...explainers.map((explainer) => explainer.element)),
    form?.element,
  );
  let doing = "";

  /** @param {string} words what went wrong, shown until the next line or request; "" clears it */
  function complain(words) {
    setText(trouble, words);
    trouble.hidden = !words;
    fill(bar, h("span", {}, ...(words ? [words] : thread.latest)));
    if (words) announce(words);
  }

  /** @param {Game} view */
  function activityOf(view) {
    if (explainers.some((explainer) => explainer.asking())) return t.radio.asking;
    if (form?.awaitsAnswer()) return t.radio.answering(playerName(view, rival.player));
    // Shots are shown one at a time, so the view may be behind the real game.
    const mover = view.shots.length === context.view.shots.length && view.current_player;
    return mover && playerOf(view, mover).kind === "llm" ? t.status.thinking(playerName(view, mover)) : "";
  }

  return {
    element,
    update(view) {
      // An empty seat has nothing to say, nor has a built-in player before the battle.
      element.hidden = isSolo(view) || Boolean(playerOf(view, 2).vacant) || (!listens && view.phase === "placementP1");
      if (thread.update(view) || !bar.hasChildNodes()) complain("");
      form?.update(view);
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
 * @param {(words: string) => void} complain
 */
function explainButton(context, player, complain) {
  let number = 0;
  let asking = false;
  const element = button(player === 2 ? "explain" : "explain1", "", async () => {
    const shot = number;
    asking = true;
    complain("");
    context.redraw();
    const error = await context.send((client) => client.explain(shot).then(client.view));
    asking = false;
    context.redraw();
    if (hasCode(error, "invalid_parameters")) notify(t.radio.noMoreExplanations);
    if (!error && !isExplained(context.view, shot)) complain(t.radio.unexplained(playerName(context.view, player)));
  });
  return {
    element,
    asking: () => asking,
    /** @param {Game} view */
    update(view) {
      number = view.shots.findLastIndex((shot) => shot.player === player) + 1;
      element.hidden = number === 0;
      if (number > 0) setText(element, t.radio.explain(nameOf(view.shots[number - 1])));
      enable(element, !asking && !isExplained(view, number));
    },
  };
}

/** @type {(view: Game, number: number) => boolean} */
const isExplained = ({ explanations = [] }, number) =>
  explanations.some(({ shot, locale }) => shot === number && locale === t.locale);
