// Draws a random fleet for the player to look at and change.

import { clash, sizeOf } from "./fleet.js";

/** @import { Waters } from "./fleet.js" */

/** Sea battle, the densest preset, needs about 4,000 attempts. */
const THROWS = 40_000;
const PACKINGS = 4_000;

/**
 * @param {Ship["piece"][]} pieces
 * @param {Waters} waters
 * @returns {Ship[] | null} null if the fleet is so dense that no layout was found
 */
export function randomFleet(pieces, waters) {
  const places = pieces.map((piece) => placesOf(piece, waters));
  for (let i = 0; i < THROWS; i++) {
    const ships = throwFleet(places, waters);
    if (ships) return ships;
  }
  for (let i = 0; i < PACKINGS; i++) {
    const ships = packFleet(places, waters);
    if (ships) return ships;
  }
  return null;
}

/**
 * Every place for a piece on an empty board, in reading order.
 * @param {Ship["piece"]} piece
 * @param {Size} board
 */
function placesOf(piece, board) {
  /** @type {Ship[]} */
  const places = [];
  for (let y = 0; y < board.height; y++) {
    for (let x = 0; x < board.width; x++) {
      for (const o of /** @type {const} */ (["H", "V"])) {
        const { width, height } = sizeOf({ piece, o });
        if (x + width <= board.width && y + height <= board.height) places.push({ piece, o, x, y });
      }
    }
  }
  return places;
}

/**
 * One attempt at rejection sampling. Any clash discards the whole attempt, so every layout is equally likely.
 * @param {Ship[][]} places for each piece
 * @param {Waters} waters
 */
function throwFleet(places, waters) {
  /** @type {Ship[]} */
  const ships = [];
  for (const options of places) {
    const ship = options[below(options.length)];
    if (ships.some((other) => clash(ship, other, waters))) return null;
    ships.push(ship);
  }
  return ships;
}

/**
 * For fleets too dense for that: puts the pieces down in a random order, each in one of its first two free places.
 * @param {Ship[][]} places for each piece
 * @param {Waters} waters
 */
function packFleet(places, waters) {
  /** @type {Ship[]} */
  const ships = [];
  const waiting = [...places.keys()];
  while (waiting.length > 0) {
    const [index] = waiting.splice(below(waiting.length), 1);
    const free = places[index].filter((ship) => !ships.some((other) => clash(ship, other, waters)));
    if (free.length === 0) return null;
    ships[index] = free[below(Math.min(2, free.length))];
  }
  return ships;
}

/** @type {(count: number) => number} */
const below = (count) => Math.floor(Math.random() * count);
