import { t } from "../lib/language.js";
import { other, playerName, seatOf } from "../lib/view.js";

/**
 * Ships of one size share a name, as the rules do not tell them apart.
 * @param {Game} view
 * @param {Ship["piece"]} piece
 */
export const shipName = (view, piece) => t.shipNames[view.game]?.[piece] ?? piece;

/**
 * Says which ship a shot sank, or nothing if it sank none.
 * @param {Game} view
 * @param {Pick<Shot, "player" | "sunk">} shot
 */
export function sinkingInWords(view, { player, sunk }) {
  if (!sunk) return "";
  const [shooter, ship] = [playerName(view, player), shipName(view, sunk.piece)];
  return other(player) === seatOf(view) ? t.sinking.yours(shooter, ship) : t.sinking.theirs(shooter, ship);
}
