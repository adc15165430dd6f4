// Shades a board's cells by their chance of holding a ship.

import { includes } from "../lib/cells.js";
import { t } from "../lib/language.js";
import { percent } from "../lib/numbers.js";
import { add } from "./grid.js";

/** @import { Appearance } from "./grid.js" */

/** @typedef {Pick<Analysis, "probabilities" | "best">} Heat */

/**
 * @param {Heat} heat
 * @param {string[]} known
 * @returns {(cell: Cell, appearance: Appearance) => void}
 */
export function heatPainter({ probabilities, best }, known) {
  /** @type {(chance: number) => number} */
  const level = (chance) => Math.round(chance * 1000);
  const open = probabilities.flatMap((row, y) => row.filter((_, x) => known[y][x] === "."));
  // Chances are often close together, especially in the opening, so a cell is shaded by the rank of its chance.
  const levels = [...new Set(open.map(level))].sort((a, b) => a - b);
  return (cell, appearance) => {
    const chance = probabilities[cell.y][cell.x];
    if (known[cell.y][cell.x] === ".") {
      appearance.heat = levels.length > 1 ? levels.indexOf(level(chance)) / (levels.length - 1) : chance;
      appearance.figure = percent(chance);
      add(appearance, appearance.heat > 0.5 ? "hot" : "cool", t.cell.chance(appearance.figure));
    }
    if (chance > 0 && includes(best, cell)) add(appearance, "best", t.cell.best, "★");
  };
}
