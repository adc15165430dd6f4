// Playing again: a rematch where there is an opponent, or else a new game with the same settings.

import { button, enable, h, setText } from "../lib/dom.js";
import { saveRematch } from "../lib/history.js";
import { t } from "../lib/language.js";
import { addressOf } from "../lib/links.js";
import { announce, clearNotice, notify, report } from "../lib/notice.js";
import { hasCode } from "../lib/request.js";
import { savedGame, tabStore } from "../lib/storage.js";
import { isBetweenPeople, isOfferedRematch, isSolo, other, playerOf, seatOf } from "../lib/view.js";
import { askingForKey } from "../start/identity.js";
import { launch } from "../start/launch.js";
import { RecordClient } from "./record.js";

/**
 * @param {GameContext} context
 * @returns {Component}
 */
export function againButton(context) {
  const { request, embed } = savedGame(context.view.id);
  const { token } = context.client;
  const me = seatOf(context.view);
  const again = button("again", "", press);
  const decline = button("decline", t.offer.decline, () => whileSending(cancelOffer));
  /** Whether to open a rematch as soon as it begins. Someone who returned to this game with Back is left here. */
  let following = !context.view.rematch?.id && (me > 0 || !context.reviewing);
  let sending = false;
  let state = "";

  function press() {
    if (state === "next") enter();
    else if (state === "asked") whileSending(cancelOffer);
    else whileSending(() => askingForKey(canRematch() ? askForRematch : anew).catch(report));
  }

  /** @param {() => Promise<unknown>} send */
  async function whileSending(send) {
    sending = true;
    context.redraw();
    await send();
    sending = false;
    context.redraw();
  }

  const canRematch = () => token && me > 0 && !isSolo(context.view) && !playerOf(context.view, other(me)).vacant;

  function cancelOffer() {
    return context.send((client) => client.cancelRematch());
  }

  async function askForRematch() {
    const error = await context.send((client) => client.rematch(tabStore.get("apiKey")));
    if (!hasCode(error, "unauthorized")) return;
    clearNotice();
    throw error;
  }

  async function anew() {
    location.hash = await launch({ ...request, seed: undefined }, embed);
  }

  function enter() {
    const id = context.view.rematch?.id;
    if (!id) return;
    following = false;
    if (token) saveRematch(context.view.id, id, token);
    location.hash = addressOf(id);
  }

  /** @param {Game} view */
  function stateOf(view) {
    if (view.phase !== "finished" || view.end_reason === "too_complex") return "";
    if (view.rematch?.id && !(context.client instanceof RecordClient)) return "next";
    if (!canRematch()) return request ? "again" : "";
    if (isOfferedRematch(view)) return "accept";
    if (view.rematch?.asked_by.includes(me)) return "asked";
    return isBetweenPeople(view) ? "offer" : "again";
  }

  return {
    element: h("div", { class: "again" }, again, decline),
    update(view) {
      const now = stateOf(view);
      if (now === "next" && following) enter();
      if (now === "accept" && state !== "accept") announce(t.rematch.offered);
      if (now === "offer" && state === "asked" && !sending) notify(t.offer.ended);
      state = now;
      again.hidden = !now;
      decline.hidden = now !== "accept";
      again.className = now === "accept" ? "primary" : "";
      if (now) setText(again, now === "next" && !me ? t.offer.watch : t.rematch[now]);
      for (const element of [again, decline]) enable(element, !sending);
    },
  };
}
