// Submarine's ships: where they lie and how they are drawn.

import { includes } from "../lib/cells.js";
import { h, styled } from "../lib/dom.js";

/** @param {Pick<Ship, "piece" | "o">} ship */
export function sizeOf({ piece, o }) {
  const [length, beam] = piece.split("x").map(Number);
  return o === "V" ? { width: beam, height: length } : { width: length, height: beam };
}

/** @type {(pieces: Ship["piece"][]) => number} */
export const cellCount = (pieces) => pieces.flatMap((piece) => cellsOf({ piece, x: 0, y: 0 })).length;

/** @param {Ship} ship */
export function cellsOf(ship) {
  const { width, height } = sizeOf(ship);
  return Array.from({ length: width * height }, (_, i) => ({
    x: ship.x + (i % width),
    y: ship.y + Math.floor(i / width),
  }));
}

/**
 * Slides a ship that sticks out back onto the board.
 * @param {Ship} ship
 * @param {Size} board
 * @returns {Ship}
 */
export function keepInside(ship, board) {
  const { width, height } = sizeOf(ship);
  return {
    ...ship,
    x: Math.max(0, Math.min(board.width - width, ship.x)),
    y: Math.max(0, Math.min(board.height - height, ship.y)),
  };
}

/**
 * @param {Ship} ship
 * @param {Ship[]} others
 */
export function overlaps(ship, others) {
  const taken = others.flatMap(cellsOf);
  return cellsOf(ship).some((cell) => includes(taken, cell));
}

/**
 * Every layout is equally likely, because any overlap starts the whole draw again.
 * @param {Ship["piece"][]} pieces
 * @param {Size} board
 * @returns {Ship[]}
 */
export function randomFleet(pieces, board) {
  const below = (/** @type {number} */ count) => Math.floor(Math.random() * count);
  for (;;) {
    /** @type {Ship[]} */
    const ships = pieces.map((piece) => {
      const o = below(2) ? "V" : "H";
      const { width, height } = sizeOf({ piece, o });
      return { piece, o, x: below(board.width - width + 1), y: below(board.height - height + 1) };
    });
    if (ships.every((ship, i) => !overlaps(ship, ships.slice(0, i)))) return ships;
  }
}

/**
 * @param {Ship} ship
 * @param {string[]} classes
 */
export function drawShip(ship, ...classes) {
  const { width, height } = sizeOf(ship);
  const picture = h("span", {
    class: ["ship", `piece-${ship.piece}`, height > width ? "down" : "", ...classes].join(" "),
  });
  return styled(picture, { x: ship.x, y: ship.y, width, height });
}
