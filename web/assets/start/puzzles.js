// A puzzle follows from its seed, so it can outlive its game on the server, and its address can be passed on.

import { addressOf } from "../lib/links.js";
import { forgetGame, savedGame, savedGames, saveGame } from "../lib/storage.js";
import { launch, requestIn } from "./launch.js";

/**
 * Whether a link asks for a new game. A puzzle's address also names its game, which only its player resumes.
 * @param {URLSearchParams} link
 */
export const asksForNewGame = (link) => link.has("new") && !savedGame(link.get("game") ?? "").token;

/**
 * Like `launch`, for a link. Opening a puzzle's link again goes back to the unfinished copy.
 * @param {URLSearchParams} link
 */
export async function launchLinked(link) {
  const request = requestIn(link);
  /** @type {(saved?: NewGame) => boolean} */
  const isSame = (saved) => JSON.stringify(saved) === JSON.stringify(request);
  const begun = savedGames().find((saved) => isSame(saved.request) && canRemake(saved.id));
  return begun ? addressOf(begun.id) : launch(request);
}

/** @param {string} id a saved game */
export function canRemake(id) {
  const { request, listing, clues, sheets } = savedGame(id);
  const wasShown = Boolean(clues ?? sheets);
  return request?.mode === "puzzle" && request.seed !== undefined && wasShown && !listing?.finished;
}

/**
 * Makes a puzzle that the server has forgotten again, with its marks, and returns its new address.
 * @param {string} id
 */
export async function remake(id) {
  const { request = {}, embed, clues, sheets, hints } = savedGame(id);
  const address = await launch(request, embed);
  saveGame(new URLSearchParams(address.slice(1)).get("game") ?? "", { clues, sheets, hints });
  forgetGame(id);
  return address;
}
