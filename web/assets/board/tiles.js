// How the ship cells of a game without pieces are drawn: joined into shapes, and red where they break a rule.

import { add } from "./grid.js";
import { includes } from "../lib/cells.js";
import { t } from "../lib/language.js";

/** @import { Appearance } from "./grid.js" */

/**
 * @param {string[]} rows in which "#", "S" and "X" are ship cells
 * @param {{ cells: Cell[] }[]} [faults]
 * @returns {(cell: Cell, appearance: Appearance) => void}
 */
export function tilePainter(rows, faults = []) {
  /** @type {(x: number, y: number) => boolean} */
  const isShip = (x, y) => /[#SX]/.test(rows[y]?.[x] ?? "");
  return ({ x, y }, appearance) => {
    if (!isShip(x, y)) return;
    const [left, up] = [isShip(x - 1, y), isShip(x, y - 1)];
    if (left) appearance.classes.push("joins-left");
    if (up) appearance.classes.push("joins-up");
    if (left && up && isShip(x - 1, y - 1)) appearance.classes.push("joins-corner");
    if (faults.some(({ cells }) => includes(cells, { x, y }))) add(appearance, "faulty", t.cell.fault, "!");
  };
}
