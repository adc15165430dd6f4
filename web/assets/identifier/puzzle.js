// What only a puzzle has: an address that a friend can open, and a quick way to the next one.

import { knownOf } from "../board/known.js";
import { button, enable } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { isEmbedded, linkField } from "../lib/links.js";
import { report } from "../lib/notice.js";
import { forgetGame, savedGame, saveGame } from "../lib/storage.js";
import { askingForKey } from "../start/identity.js";
import { launch, linkFor } from "../start/launch.js";

/**
 * The request for a new game on the same hidden board. Only the browser that made a game knows its seed before the end.
 * @param {Game} view
 * @returns {NewGame}
 */
function requestFor({ id, game, mode, width, height, fleet, symmetry, config, difficulty, revealed }) {
  const seed = savedGame(id).request?.seed ?? revealed?.seed;
  return { game, mode, width, height, fleet, symmetry, config, difficulty, seed };
}

/** @param {Game} view */
export function shareField(view) {
  const request = requestFor(view);
  return request.seed !== undefined && linkField("puzzle", t.querying.share, linkFor(request));
}

/**
 * Saves the puzzle's clues, and adds its request to the address. start/puzzles.js reads both.
 * @param {Game} view
 */
export function keepPuzzle(view) {
  const request = requestFor(view);
  if (request.seed === undefined || !savedGame(view.id).token) return;
  const clues = knownOf(view, 2).join("/");
  // A puzzle that was made again by another version of the server may differ, and then its marks would mislead.
  if ((savedGame(view.id).clues ?? clues) !== clues) saveGame(view.id, { sheets: {}, hints: 0 });
  saveGame(view.id, { clues });
  if (!isEmbedded()) history.replaceState(null, "", `${linkFor(request)}&game=${view.id}`);
}

/**
 * The puzzle that is left stays on the start screen's list, unless it was never touched.
 * @param {GameContext} context
 */
export function newPuzzleButton(context) {
  const element = button("new-puzzle", t.puzzle.another, async () => {
    enable(element, false);
    await askingForKey(start).catch(report);
    enable(element, true);
  });

  async function start() {
    const { view, client, signal } = context;
    const { sheets, embed } = savedGame(view.id);
    const address = await launch({ ...requestFor(view), seed: undefined }, embed);
    if (signal.aborted) return;
    if (sheets || view.phase === "finished") return location.assign(address);
    // The next screen must be up first, or this one would report that its game has gone.
    signal.addEventListener("abort", () => {
      forgetGame(view.id);
      client.delete().catch(() => {});
    });
    location.replace(address);
  }

  return element;
}
