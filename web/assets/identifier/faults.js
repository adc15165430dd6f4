// Finds the rules that a board breaks while it is being drawn. It flags only what further marks cannot fix. On a
// complete board it agrees with the server.

import { cellsWith, includes } from "../lib/cells.js";
import { groupsOf, shipCellCount } from "./groups.js";
import { canonical, fitsIn, neighbours, split } from "./polyomino.js";

/** @import { Fleet, Group } from "./groups.js" */

/**
 * @typedef {object} Fault
 * @property {"tooLarge" | "touching" | "size" | "shape" | "differs" | "surplus" | "overfull"} kind
 * @property {Cell[]} cells whole shapes; the first cell says where
 */

/** The smallest shape that can touch itself at a corner only has this many cells. */
const SMALLEST_RING = 7;

/**
 * @param {Fleet} fleet
 * @param {string[]} rows "#" is a ship cell, "o" an empty one, and "." is undecided
 * @returns {Fault[]}
 */
export function faultsOf(fleet, rows) {
  const groups = groupsOf(fleet);
  const largest = Math.max(...groups.map(({ size }) => size));
  const black = cellsWith(rows, "#");
  const missing = shipCellCount(fleet) - black.length;
  const parts = split(black);
  /** @type {(cell: Cell) => boolean} */
  const undecided = ({ x, y }) => missing !== 0 && rows[y]?.[x] === ".";
  const finished = parts.filter((part) => part.length >= largest || !part.flatMap(neighbours).some(undecided));

  /** @type {Fault[]} */
  const faults = [];
  for (const cells of parts) {
    const sizes = groups.filter(({ size }) =>
      finished.includes(cells) ? size === cells.length : size >= cells.length,
    );
    if (cells.length > largest) faults.push({ kind: "tooLarge", cells });
    else if (sizes.length === 0) faults.push({ kind: "size", cells });
    else if (!sizes.some(({ shape }) => !shape || fitsIn(cells, shape, fleet.symmetry))) {
      faults.push({ kind: "shape", cells });
    }
  }
  const sound = finished.filter((part) => !faults.some(({ cells }) => cells === part));
  for (const [size, alike] of Map.groupBy(sound, (part) => part.length)) {
    const ofSize = groups.filter((group) => group.size === size);
    faults.push(...miscopied(alike, ofSize, fleet.symmetry));
  }

  for (const [first, a, second, b] of corners(parts)) {
    const bridged = undecided({ x: a.x, y: b.y }) || undecided({ x: b.x, y: a.y });
    const joinedSize = Math.max(first.length + second.length + 1, bridged ? 0 : SMALLEST_RING);
    const mayJoin = joinedSize <= largest && !finished.includes(first) && !finished.includes(second);
    if (!mayJoin) faults.unshift({ kind: "touching", cells: [a, ...first, ...second] });
  }
  return missing < 0 ? [...faults, { kind: "overfull", cells: [] }] : faults;
}

/**
 * Checks finished shapes of one size against the groups of that size.
 * @param {Cell[][]} parts
 * @param {Group[]} groups
 * @param {Fleet["symmetry"]} symmetry
 * @returns {Fault[]}
 */
function miscopied(parts, groups, symmetry) {
  const kinds = [...Map.groupBy(parts, (part) => canonical(part, symmetry))].sort((a, b) => b[1].length - a[1].length);
  const largestFirst = groups.toSorted((a, b) => b.copies - a.copies);
  const tooMany = parts.length > groups.reduce((sum, { copies }) => sum + copies, 0);
  return kinds.flatMap(([key, copies], index) => {
    const group = groups.find(({ shape }) => shape && canonical(shape, symmetry) === key) ?? largestFirst[index];
    if (copies.length <= (group?.copies ?? 0)) return [];
    return { kind: group || tooMany ? "surplus" : "differs", cells: copies.flat() };
  });
}

/**
 * Lists where two parts meet at a corner, as each part and its cell.
 * @param {Cell[][]} parts
 * @returns {Generator<[Cell[], Cell, Cell[], Cell]>}
 */
function* corners(parts) {
  for (const first of parts) {
    for (const a of first) {
      for (const b of [-1, 1].map((dx) => ({ x: a.x + dx, y: a.y + 1 }))) {
        const second = parts.find((part) => includes(part, b));
        if (second && second !== first) yield [first, a, second, b];
      }
    }
  }
}
