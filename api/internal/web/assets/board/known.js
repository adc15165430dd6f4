import { cellsWith, drawRows, includes, same } from "../lib/cells.js";
import { other, shotsBy } from "../lib/view.js";

/**
 * What is known of a player's board, as rows of ".", "X" and "o".
 * @param {Game} view
 * @param {number} owner
 */
export function knownOf(view, owner) {
  const shots = shotsBy(view, other(owner));
  const clues = view.mode === "puzzle" ? cellsWith(view.opponent_board, "o") : [];
  return drawRows(view, (cell) => {
    const result = shots.find((shot) => same(shot, cell))?.result;
    if (result === "hit") return "X";
    return result === "miss" || includes(clues, cell) ? "o" : ".";
  });
}
