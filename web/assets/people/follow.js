// Follows this browser's games from the start screen. It polls, since a browser has too few connections to hold one
// for each game.

import { GameClient } from "../lib/api.js";
import { noteGame, saveRematch } from "../lib/history.js";
import { hasCode, pause } from "../lib/request.js";
import { forgetGame, isAgainstPerson, keptRecord, savedGame } from "../lib/storage.js";
import { isBetweenPeople } from "../lib/view.js";
import { canRemake } from "../start/puzzles.js";
import { tellNews } from "./news.js";

/** Often enough for the other player to be shown that this one is connected. */
const POLL_SECONDS = 3;
/** For a game that ended a while ago, which a rematch may still follow. */
const SLOW_POLL_SECONDS = 60;
const A_WHILE_MS = 10 * 60_000;
/** After this long the server has forgotten a finished game, unless its operator keeps games longer. */
const FORGOTTEN_MS = 7 * 86_400_000;

/**
 * @typedef {object} Listeners
 * @property {(view: Game, justDecided: boolean) => void} onchange called once the view has been saved
 * @property {() => void} ongone called when the game has been forgotten, as the server no longer has it
 */

/**
 * Reads a saved game, and again for as long as another person may act in it. Then it follows any rematch.
 * @param {string} id
 * @param {AbortSignal} signal
 * @param {Listeners} listeners
 */
export async function followSaved(id, signal, listeners) {
  const { token } = savedGame(id);
  if (!token || isSettled(id)) return;
  const client = new GameClient(id, token);
  /** @type {Game | undefined} */
  let before;
  for (; !signal.aborted && savedGame(id).token; await pause(pollSeconds(id))) {
    const view = await client.view().catch((/** @type {Error} */ error) => error);
    // The player may have discarded the game in the meantime.
    if (signal.aborted || !savedGame(id).token) return;
    if (hasCode(view, "not_found") || hasCode(view, "unauthorized")) {
      // A puzzle, or a game whose record is kept, can still be opened.
      if (!keptRecord(id) && !canRemake(id)) forgetGame(id);
      return listeners.ongone();
    }
    if (view instanceof Error || view.version === before?.version) continue;

    const wasDecided = savedGame(id).listing?.outcome;
    noteGame(view, token);
    listeners.onchange(view, savedGame(id).listing?.outcome !== wasDecided);
    if (before) tellNews(before, view);
    before = view;
    if (view.rematch?.id && !savedGame(id).rematched) {
      saveRematch(id, view.rematch.id, token);
      followSaved(view.rematch.id, signal, listeners);
    }
    if (view.rematch?.id || !isBetweenPeople(view)) return;
  }
}

/** @param {string} id a game that need not be read at all if it is over, its record is kept and no rematch can come */
function isSettled(id) {
  const { listing, rematched, time = 0 } = savedGame(id);
  if (!listing?.finished || !keptRecord(id)) return false;
  return rematched || !isAgainstPerson(listing) || Date.now() - time > FORGOTTEN_MS;
}

/** @param {string} id */
function pollSeconds(id) {
  const { listing, time = 0 } = savedGame(id);
  return listing?.finished && Date.now() - time > A_WHILE_MS ? SLOW_POLL_SECONDS : POLL_SECONDS;
}
