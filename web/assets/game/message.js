// The radio's field for a message, and what becomes of the message.

import { h } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { notify } from "../lib/notice.js";
import { progress } from "../lib/progress.js";
import { hasCode } from "../lib/request.js";
import { tabStore } from "../lib/storage.js";
import { isComputer, other, playerName } from "../lib/view.js";

/**
 * @param {GameContext} context
 * @param {Schemas["Player"]} rival
 * @param {(words: string) => void} complain shows that a model gave no answer, or clears that
 * @returns {Component & { awaitsAnswer(): boolean }}
 */
export function messageForm(context, rival, complain) {
  // The screen is drawn afresh for another language, the review or a rematch. The token is the same in all of them.
  const draftKey = `draft.${context.client.token}`;
  const input = h("input", {
    id: "remark",
    maxlength: 280,
    autocomplete: "off",
    enterkeyhint: "send",
    placeholder: t.radio.say,
    "aria-label": t.radio.say,
    value: tabStore.get(draftKey) ?? "",
    oninput: () => tabStore.set(draftKey, input.value || null),
  });
  const outbox = h("div", { id: "outbox" });
  const element = h("form", { class: "remark" }, outbox, input, h("button", { id: "send" }, t.radio.send));
  /** Messages go one after another, so that they arrive in order. */
  let queue = Promise.resolve();
  /** @type {{ count: number, arrived: () => void } | undefined} the message on its way, and its number among mine */
  let sending;
  /** How many requests the server is holding until the model has answered. */
  let held = 0;

  /** @param {Game} view */
  const countMine = (view) => view.messages.filter(({ player }) => player === other(rival.player)).length;
  const mineIsLast = () => context.view.messages.at(-1)?.player === other(rival.player);

  /** @param {string} text */
  function setDraft(text) {
    input.value = text;
    tabStore.set(draftKey, text || null);
  }

  /**
   * @param {string} text
   * @param {() => void} arrived called once the message is in the view, which is before a model's answer, or has failed
   */
  async function say(text, arrived) {
    const count = countMine(context.view) + 1;
    sending = { count, arrived };
    held++;
    const error = await context.send((client) => client.say({ text }, isComputer(rival)));
    held--;
    arrived();
    context.redraw();
    if (hasCode(error, "invalid_parameters")) notify(t.errors.no_more_talk);
    if (error && countMine(context.view) < count) setDraft(`${text} ${input.value}`.trimEnd());
    if (!error && isComputer(rival) && held === 0 && mineIsLast()) {
      complain(t.radio.unanswered(playerName(context.view, rival.player)));
    }
  }

  element.onsubmit = async (event) => {
    event.preventDefault();
    const text = input.value.trim();
    if (!text) return;
    setDraft("");
    complain("");
    const waiting = outbox.appendChild(progress(text));
    queue = queue.then(() => new Promise((arrived) => say(text, arrived)));
    await queue;
    waiting.remove();
  };

  return {
    element,
    awaitsAnswer: () => isComputer(rival) && held > 0 && mineIsLast(),
    update(view) {
      if (sending && countMine(view) >= sending.count) sending.arrived();
    },
  };
}
