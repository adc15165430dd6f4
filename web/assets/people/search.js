// A search for a stranger. A browser has one at most, so that two of its tabs are never matched with each other.

import { followMerge } from "../game/seat.js";
import { GameClient } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { isSearch, noteGame } from "../lib/history.js";
import { t } from "../lib/language.js";
import { addressOf } from "../lib/links.js";
import { LiveGame } from "../lib/live.js";
import { hasCode, keepTrying } from "../lib/request.js";
import { forgetGame, savedGames, tabStore } from "../lib/storage.js";
import { tellOfJoining } from "./news.js";

/** A search is not listed until someone has joined it. */
const searches = () =>
  savedGames().filter(
    ({ request, listing, unfinished }) => request?.opponent === "anyone" && !listing && unfinished === undefined,
  );

const ownSearch = () => searches().find(({ id }) => id === tabStore.get("lobby"));

/** The token of this browser's search, which the list of those who wait is to leave out. */
export const searchToken = () => searches().at(0)?.token;

/**
 * Calls a search off. If someone has joined it unnoticed, it is listed among the player's games instead.
 * @param {{ id: string, token?: string }} search
 */
async function end({ id, token }) {
  if (!token) return forgetGame(id);
  const client = new GameClient(id, token);
  try {
    await client.callOff(tabStore.get("apiKey"));
  } catch (error) {
    // A merge makes the player a guest, who may not delete the game.
    if (hasCode(error, "seat_taken") || hasCode(error, "unauthorized")) return keep(id, await client.view(), token);
    if (!hasCode(error, "not_found")) throw error;
  }
  forgetGame(id);
}

/**
 * Saves the game that a search has led to.
 * @param {string} id the search's
 * @param {Game} view
 * @param {string} token
 */
function keep(id, view, token) {
  if (view.id !== id) followMerge(id, view, token);
  noteGame(view, token);
}

export const endEverySearch = () => Promise.all(searches().map(end));

/** Ends the search that this tab has left, so that nobody is matched with an absent player. */
export async function endOwnSearch() {
  const search = ownSearch();
  // If this fails, the server soon stops offering the game anyway.
  if (search) await end(search).catch(() => {});
}

/**
 * Keeps this tab's search going while it shows another game, and returns to it when someone joins.
 * @param {HTMLElement} screen
 * @param {Game} shown
 * @param {AbortSignal} signal
 */
export async function continueSearch(screen, shown, signal) {
  if (isSearch(shown)) return tabStore.set("lobby", shown.id);
  const search = ownSearch();
  if (!search?.token || search.id === shown.id) return;
  const { id, token } = search;
  const back = h("a", { href: addressOf(id) }, t.lobby.back);
  const line = h("p", { id: "searching" }, h("span", { class: "spinner" }), t.lobby.searching, back);
  screen.querySelector(".top")?.append(line);

  const over = new AbortController();
  const following = AbortSignal.any([signal, over.signal]);
  const stop = () => {
    over.abort();
    line.remove();
  };
  const client = new GameClient(id, token);
  const first = await keepTrying(client.view, following, () => {}).catch(stop);
  if (!first || following.aborted) return;

  /** @param {Game} view */
  const openIfJoined = (view) => {
    if (view.players.some(({ vacant }) => vacant)) return;
    stop();
    keep(id, view, token);
    tellOfJoining(view);
    location.hash = addressOf(view.id);
  };
  const live = new LiveGame(client, first, following);
  live.onchange = () => openIfJoined(live.view);
  live.onmerged = openIfJoined;
  live.onlost = stop;
  live.start();
  openIfJoined(first);
}
