// Where the page keeps an Identifier player's marks: in the saved game.

import { savedGame, saveGame } from "../lib/storage.js";
import { seatOf } from "../lib/view.js";
import { Marks } from "./marks.js";

/** @import { History } from "./marks.js" */

/**
 * @param {Game} view
 * @param {number} owner whose board is marked
 * @param {History} [history]
 */
export function savedMarks(view, owner, history) {
  const { id } = view;
  const name = `${seatOf(view)}:${owner}`;
  return new Marks(
    {
      load: () => savedGame(id).sheets?.[name] ?? {},
      save: (notes) => saveGame(id, { sheets: { ...savedGame(id).sheets, [name]: notes } }),
    },
    history,
  );
}

/**
 * Whether this player kept their board secret. The view stops saying so once the board is known.
 * @param {Game} view
 */
export function keptSecret(view) {
  if (seatOf(view) !== 1) return false;
  if (view.players[0].secret) saveGame(view.id, { secret: true });
  return Boolean(savedGame(view.id).secret);
}
