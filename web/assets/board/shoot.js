import { nameOf } from "../lib/cells.js";
import { t } from "../lib/language.js";
import { remind } from "../lib/notice.js";
import { mayShoot, other, seatOf } from "../lib/view.js";
import { knownOf } from "./known.js";

/**
 * Shoots at a cell of the other board, or tells the player why not.
 * @param {GameContext} context
 * @param {Cell} cell
 */
export function shoot(context, cell) {
  const { view } = context;
  if (view.phase === "finished" || view.mode === "puzzle") return;
  if (knownOf(view, other(seatOf(view)))[cell.y][cell.x] !== ".") remind(t.alreadyKnown(nameOf(cell)));
  else if (mayShoot(view)) context.play((client) => client.attack(cell), cell);
  else remind(t.notYourTurn);
}
