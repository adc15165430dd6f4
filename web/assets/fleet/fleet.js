// The ships of Submarine and Battleship: where they lie and how they are drawn.

import { h, styled } from "../lib/dom.js";

/** @typedef {Size & { touching?: boolean }} Waters a board, and whether ships may touch on it */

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

/** @type {(ship: Ship, board: Size) => boolean} */
export const isInside = (ship, board) => cellsOf(ship).every(({ x, y }) => x < board.width && y < board.height);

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
 * Whether two ships overlap, or touch in a game that forbids touching.
 * @param {Ship} a
 * @param {Ship} b
 * @param {Waters} waters
 */
export function clash(a, b, { touching = true }) {
  const gap = touching ? 0 : 1;
  const [first, second] = [sizeOf(a), sizeOf(b)];
  return (
    a.x < b.x + second.width + gap &&
    b.x < a.x + first.width + gap &&
    a.y < b.y + second.height + gap &&
    b.y < a.y + first.height + gap
  );
}

/** @type {(ship: Pick<Ship, "piece">) => boolean} whether turning it changes nothing */
export const isSquare = (ship) => sizeOf(ship).width === sizeOf(ship).height;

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
