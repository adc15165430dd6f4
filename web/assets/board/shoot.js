import { nameOf } from "../lib/cells.js";
import { t } from "../lib/language.js";
import { remind } from "../lib/notice.js";
import { mayShoot, other, seatOf } from "../lib/view.js";
import { isRuledOut, knownOf, sunkShips } from "./known.js";

/**
 * Shoots at a cell of the other board, or tells the player why not.
 * @param {GameContext} context
 * @param {Cell} cell
 */
export function shoot(context, cell) {
  const { view } = context;
  if (view.phase === "finished" || view.mode === "puzzle") return;
  const objection = whyNotWorthAShot(view, cell) || (!mayShoot(view) && t.notYourTurn);
  if (objection) remind(objection);
  else context.play((client) => client.attack(cell), cell);
}

/**
 * Says why the player already knows what a cell of the other board holds, or nothing if they do not.
 * @param {Game} view
 * @param {Cell} cell
 */
export function whyNotWorthAShot(view, cell) {
  const owner = other(seatOf(view));
  if (knownOf(view, owner)[cell.y][cell.x] !== ".") return t.alreadyKnown(nameOf(cell));
  return isRuledOut(view, sunkShips(view, owner), cell) ? t.ruledOut(nameOf(cell)) : "";
}
