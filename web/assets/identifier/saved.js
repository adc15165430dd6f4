// What the page keeps of an Identifier player in the saved game: their marks, and whether their board was secret.

import { visibleShips } from "../board/board.js";
import { savedGame, saveGame } from "../lib/storage.js";
import { seatOf } from "../lib/view.js";
import { Marks } from "./marks.js";

/** @import { History } from "./history.js" */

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
      name,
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
  if (view.phase === "disclosure") saveGame(view.id, { disclosed: true });
  return Boolean(savedGame(view.id).secret);
}

/**
 * Whether the board shown as this player's was worked out from their answers. After a slip, it is not their real one.
 * @param {Game} view
 */
export const isDeduced = (view) => keptSecret(view) && Boolean(visibleShips(view, 1)) && !savedGame(view.id).disclosed;

/** @type {(view: Game) => boolean} whether this player's answers contradict each other */
export const fitsNoBoard = (view) => keptSecret(view) && view.end_reason === "inconsistent" && !visibleShips(view, 1);
