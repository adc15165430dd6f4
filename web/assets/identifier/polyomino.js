// Shapes, as lists of cells: their turns and flips, and how a board's cells split into them.

import { includes } from "../lib/cells.js";

/** Each maps (x,y) to (ax+by, cx+dy). The four quarter turns come first, in order. */
const TURNS = [
  [1, 0, 0, 1],
  [0, -1, 1, 0],
  [-1, 0, 0, -1],
  [0, 1, -1, 0],
  [-1, 0, 0, 1],
  [0, -1, -1, 0],
  [1, 0, 0, -1],
  [0, 1, 1, 0],
];

/** @type {Record<Schemas["Symmetry"], number[]>} indexes of TURNS */
const ALLOWED = { all: [0, 1, 2, 3, 4, 5, 6, 7], rotate: [0, 1, 2, 3], mirror: [0, 4, 2, 6], none: [0] };

/** @type {(cell: Cell) => Cell[]} the four cells that share an edge with it, on the board or not */
export const neighbours = ({ x, y }) => [
  { x: x - 1, y },
  { x: x + 1, y },
  { x, y: y - 1 },
  { x, y: y + 1 },
];

/**
 * Splits cells into the shapes that their shared edges make.
 * @param {Cell[]} cells
 */
export function split(cells) {
  const left = new Map(cells.map((cell) => [keyOf([cell]), cell]));
  const shapes = [];
  for (const [key, first] of left) {
    left.delete(key);
    const shape = [first];
    for (const cell of shape) shape.push(...neighbours(cell).filter((next) => left.delete(keyOf([next]))));
    shapes.push(shape);
  }
  return shapes;
}

/**
 * A shape's distinct orientations, each moved to the top left, starting with the one given.
 * @param {Cell[]} shape
 * @param {Schemas["Symmetry"]} [symmetry]
 */
export function orientations(shape, symmetry = "all") {
  const ways = ALLOWED[symmetry].map((turn) => {
    const [a, b, c, d] = TURNS[turn];
    return atOrigin(shape.map(({ x, y }) => ({ x: a * x + b * y, y: c * x + d * y })));
  });
  return [...new Map(ways.map((way) => [keyOf(way), way])).values()];
}

/**
 * A string that is the same for all copies of one shape.
 * @param {Cell[]} shape
 * @param {Schemas["Symmetry"]} [symmetry]
 */
export const canonical = (shape, symmetry) => orientations(shape, symmetry).map(keyOf).sort()[0];

/**
 * Whether some cells could be part of a copy of a shape.
 * @param {Cell[]} part
 * @param {Cell[]} shape
 * @param {Schemas["Symmetry"]} [symmetry]
 */
export function fitsIn(part, shape, symmetry) {
  return orientations(shape, symmetry).some((way) =>
    way.some((anchor) =>
      part.every(({ x, y }) => includes(way, { x: x - part[0].x + anchor.x, y: y - part[0].y + anchor.y })),
    ),
  );
}

/** @param {Cell[]} shape */
function atOrigin(shape) {
  const [left, top] = [Math.min(...shape.map(({ x }) => x)), Math.min(...shape.map(({ y }) => y))];
  return shape.map(({ x, y }) => ({ x: x - left, y: y - top })).sort((a, b) => a.y - b.y || a.x - b.x);
}

/** @type {(cells: Cell[]) => string} */
const keyOf = (cells) => cells.map(({ x, y }) => `${x},${y}`).join(" ");
