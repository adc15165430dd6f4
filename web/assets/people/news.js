// Finds what has happened in a game that its player should hear of, and tells them wherever they are looking.

import { h } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { addressOf } from "../lib/links.js";
import { notify } from "../lib/notice.js";
import { playSound } from "../lib/sound.js";
import { localStore, onSetElsewhere, savedSeat } from "../lib/storage.js";
import { isMyTurn, isOfferedRematch, isSolo, other, playerName, playerOf, seatOf, shotsBy } from "../lib/view.js";
import { callBack, dismiss } from "./attention.js";

/** The key of localStore that says which seat is on screen in some tab. */
const ON_SCREEN = "onScreen";
/** The tab renews that key with every view. An older one was left by a tab that crashed. */
const ON_SCREEN_MS = 30_000;

/** @type {(view: Game) => string} */
const rivalName = (view) => playerName(view, other(seatOf(view)));

/**
 * The most pressing news between two views of a seat, or "".
 * @param {Game} before
 * @param {Game} after
 */
function newsBetween(before, after) {
  if (!seatOf(after) || isSolo(after) || after.version <= before.version) return "";
  const rival = other(seatOf(after));
  const name = rivalName(after);
  if (after.rematch?.id && !before.rematch?.id) return t.news.rematch(name);
  if (isOfferedRematch(after) && !isOfferedRematch(before)) return t.news.offered(name);
  if (after.phase === "finished" && before.phase !== "finished") return t.news.ended(name);
  if (hasJoined(before, after)) return t.news.joined(name);
  const rivalMoved = shotsBy(after, rival).length > shotsBy(before, rival).length;
  if (isMyTurn(after) && (!isMyTurn(before) || rivalMoved)) return t.news.turn(name);
  const message = after.messages.slice(before.messages.length).findLast(({ player }) => player === rival);
  // A computer's remark follows its move, and must not take the place of "your turn".
  return message && playerOf(after, rival).kind === "human" ? t.news.said(name, message.text) : "";
}

/** @type {(before: Game, after: Game) => boolean} */
const hasJoined = (before, after) =>
  [1, 2].some((seat) => playerOf(before, seat).vacant && !playerOf(after, seat).vacant);

/**
 * The wait for an opponent may be long, so its end makes a sound even in a tab that is in sight.
 * @param {Game} view
 */
export function tellOfJoining(view) {
  if (document.hidden) callBack(view.id, t.news.joined(rivalName(view)));
  else playSound("alert");
}

/**
 * Tells of news in the game that this tab shows. While the tab is in sight, the screen itself does that.
 * @param {GameContext} context
 * @returns {() => void} to be called with each new view
 */
export function newsOnScreen(context) {
  const { signal } = context;
  let before = context.view;
  /** @param {boolean} inSight */
  const mark = (inSight) => {
    const { view } = context;
    if (inSight) localStore.set(ON_SCREEN, { id: view.id, token: context.client.token, time: Date.now() });
    else if (isOnScreen(view)) localStore.set(ON_SCREEN, null);
  };
  document.addEventListener("visibilitychange", () => mark(!document.hidden), { signal });
  signal.addEventListener("abort", () => mark(false));
  return () => {
    const { view } = context;
    const news = newsBetween(before, view);
    if (news && hasJoined(before, view) && view.phase !== "finished") tellOfJoining(view);
    else if (news && document.hidden) callBack(newestGame(view), news);
    if (!document.hidden) mark(true);
    before = view;
  };
}

/**
 * Tells of news in a game that this tab does not show.
 * @param {Game} before
 * @param {Game} after
 */
export function tellNews(before, after) {
  const news = newsBetween(before, after);
  if (!news || isOnScreen(after)) return;
  if (document.hidden) return callBack(newestGame(after), news);
  playSound("alert");
  const open = h("a", { id: "open-news", class: "button primary", href: addressOf(newestGame(after)) }, t.news.open);
  notify(h("div", { class: "news" }, h("bdi", {}, news), open));
}

/** @type {(view: Game) => string} */
const newestGame = (view) => view.rematch?.id ?? view.id;

/** @param {Game} view */
function isOnScreen(view) {
  const { id, token, time } = localStore.get(ON_SCREEN) ?? {};
  return id === view.id && token === savedSeat(id) && Date.now() - time < ON_SCREEN_MS;
}

// News that the player has gone to see in another tab is news no longer.
onSetElsewhere(ON_SCREEN, () => {
  const { id, token } = localStore.get(ON_SCREEN) ?? {};
  if (token && token === savedSeat(id)) dismiss(id);
});
