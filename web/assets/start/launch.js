// Creates games: from the start screen, from "Play again", or from a link.

import { earlierAttempt } from "../fleet/daily.js";
import { createGame, GameClient } from "../lib/api.js";
import { noteGame } from "../lib/history.js";
import { t } from "../lib/language.js";
import { addressOf, linkTo } from "../lib/links.js";
import { hasCode, randomKey } from "../lib/request.js";
import { forgetGame, savedGames, saveGame, saveSeat, tabStore } from "../lib/storage.js";
import { ignoreSecondTap } from "../lib/taps.js";
import { isSolo } from "../lib/view.js";
import { endEverySearch } from "../people/search.js";
import { canRemake } from "./puzzles.js";

const LINKED = /** @type {const} */ (["mode", "width", "height", "fleet", "symmetry", "config", "difficulty", "seed"]);

/**
 * Creates a game in the page's language, and returns its address.
 * @param {NewGame} settings
 * @param {string} [embed] the embedded link that the game belongs to
 */
export async function launch(settings, embed) {
  ignoreSecondTap();
  const begun = earlierAttempt(settings);
  if (begun) return addressOf(begun.id);
  // The page picks the seed, because the server reveals its own only at the end: too late to share a puzzle.
  const request = isSolo(settings) ? { ...settings, seed: settings.seed ?? randomKey() } : settings;
  if (request.opponent === "anyone") await endEverySearch();
  const created = await createGame({ ...request, locale: t.locale }, tabStore.get("apiKey"));
  const { id, token, invite } = created;
  saveGame(id, { request, invite, embed });
  if (request.player1) tabStore.set(`watched.${id}`, 0);
  saveSeat(id, token);
  noteGame(created, token);
  return addressOf(id);
}

/**
 * Like `launch`, for an embedded link. That is opened by every visit to the page around it, so a reader who comes back
 * gets the game that they had.
 * @param {URLSearchParams} link
 * @returns {Promise<string>}
 */
export async function launchOnce(link) {
  const embed = String(link);
  const earlier = savedGames().find((game) => game.embed === embed);
  if (!earlier) return launch(requestIn(link), embed);
  if (canRemake(earlier.id)) return addressOf(earlier.id);
  try {
    await new GameClient(earlier.id).view();
    return addressOf(earlier.id);
  } catch (error) {
    if (!hasCode(error, "not_found")) throw error;
    forgetGame(earlier.id);
    return launchOnce(link);
  }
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
