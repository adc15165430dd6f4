// The groups of shapes that a game hides.

import { shipCells } from "../lib/cells.js";

/** @typedef {{ copies: number, size: number, shape?: Cell[] }} Group `shape` is absent where only the size is known */

/** @typedef {Pick<Game, "config" | "shapes" | "symmetry">} Fleet */

/**
 * @param {Fleet} fleet
 * @returns {Group[]}
 */
export function groupsOf({ config = "", shapes }) {
  return [...config.matchAll(/(\d+)\*(\d+)/g)].map(([, copies, size], index) => ({
    copies: Number(copies),
    size: Number(size),
    shape: shapes?.[index] && shipCells(shapes[index]),
  }));
}

/** @type {(fleet: Fleet) => number} */
export const shipCellCount = (fleet) => groupsOf(fleet).reduce((sum, { copies, size }) => sum + copies * size, 0);
