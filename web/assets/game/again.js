// Playing again: a rematch where there is an opponent, or else a new game with the same settings.

import { button, enable, setText } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { announce, report } from "../lib/notice.js";
import { hasCode } from "../lib/request.js";
import { savedGame, saveGame, saveSeat, tabStore } from "../lib/storage.js";
import { isComputer, isSolo, other, playerOf, seatOf } from "../lib/view.js";
import { launch } from "../start/launch.js";

/**
 * @param {GameContext} context
 * @returns {Component}
 */
export function againButton(context) {
  const { request } = savedGame(context.view.id);
  const { token } = context.client;
  const me = seatOf(context.view);
  const element = button("again", "", press);
  const canRematch = () => token && me > 0 && !isSolo(context.view) && !playerOf(context.view, other(me)).vacant;
  /** Whether to open a rematch as soon as it begins. Someone who returned to this game with Back is left here. */
  let following = !context.view.rematch?.id;
  let sending = false;

  async function press() {
    if (context.view.rematch?.id && token) return enter(context.view.rematch.id, token);
    sending = true;
    context.redraw();
    const error = canRematch() ? await context.send((client) => client.rematch(tabStore.get("apiKey"))) : await anew();
    sending = false;
    context.redraw();
    // The start screen is where the page asks for an API key.
    if (hasCode(error, "unauthorized")) location.hash = "";
  }

  async function anew() {
    try {
      location.hash = await launch({ ...request, seed: undefined });
    } catch (error) {
      report(error);
      return error;
    }
  }

  /**
   * @param {string} id
   * @param {string} token
   */
  function enter(id, token) {
    following = false;
    saveGame(id, { request });
    saveSeat(id, token);
    location.hash = `game=${id}`;
  }

  /** @param {Game} view */
  function stateOf(view) {
    const { id, asked_by: askedBy = [] } = view.rematch ?? {};
    if (!canRematch()) return "again";
    if (id) return "next";
    if (askedBy.includes(me)) return "asked";
    if (askedBy.length > 0) return "accept";
    return isComputer(playerOf(view, other(me))) ? "again" : "offer";
  }

  return {
    element,
    update(view) {
      const state = stateOf(view);
      if (state === "next" && following && view.rematch?.id && token) enter(view.rematch.id, token);
      if (state === "accept" && element.className === "") announce(t.rematch.offered);
      element.hidden = view.phase !== "finished" || view.end_reason === "too_complex" || !(request || canRematch());
      element.className = state === "accept" ? "primary" : "";
      setText(element, t.rematch[state]);
      enable(element, !sending && state !== "asked");
    },
  };
}
