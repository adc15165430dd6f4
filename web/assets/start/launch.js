// Creates games: from the start screen, from "Play again", or from a link.

import { createGame } from "../lib/api.js";
import { t } from "../lib/language.js";
import { linkTo } from "../lib/links.js";
import { randomKey } from "../lib/request.js";
import { saveGame, saveSeat, tabStore } from "../lib/storage.js";
import { ignoreSecondTap } from "../lib/taps.js";
import { isSolo } from "../lib/view.js";

const LINKED = /** @type {const} */ (["mode", "width", "height", "fleet", "symmetry", "config", "seed"]);

/**
 * Creates a game in the page's language, and returns its address.
 * @param {NewGame} settings
 */
export async function launch(settings) {
  ignoreSecondTap();
  // The page picks the seed, because the server reveals its own only at the end: too late to share a puzzle.
  const request = isSolo(settings) ? { ...settings, seed: settings.seed ?? randomKey() } : settings;
  const { id, token, invite } = await createGame({ ...request, locale: t.locale }, tabStore.get("apiKey"));
  saveGame(id, { request, invite });
  if (request.player1) tabStore.set(`watched.${id}`, 0);
  saveSeat(id, token);
  return `#game=${id}`;
}

/**
 * A link that gives whoever opens it their own copy of a game for one.
 * @param {NewGame} request with its seed
 */
export function linkFor(request) {
  const given = LINKED.filter((name) => request[name] !== undefined).map((name) => [name, String(request[name])]);
  return linkTo({ new: String(request.game), ...Object.fromEntries(given) });
}

/**
 * Reads what linkFor wrote. The server checks the values.
 * @param {URLSearchParams} link
 * @returns {NewGame}
 */
export function requestIn(link) {
  const given = LINKED.filter((name) => link.has(name)).map((name) => {
    const value = link.get(name);
    return [name, name === "width" || name === "height" ? Number(value) : value];
  });
  return { game: link.get("new"), ...Object.fromEntries(given) };
}
