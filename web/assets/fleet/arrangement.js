// The state of a fleet while it is being arranged, with no drawing code. Ships not yet placed are "in the dock".

import { includes } from "../lib/cells.js";
import { cellsOf, clash, isInside, isSquare, keepInside } from "./fleet.js";

/** @import { Waters } from "./fleet.js" */

export class Arrangement {
  /** The index of the ship that has been picked up ("in hand"), or -1. */
  held = -1;
  /** @type {"H" | "V"} the orientation that the player chose last */
  #preferred = "H";
  /** The index of the ship just put down, or -1 once the player has chosen another. */
  latest = -1;
  /** @type {{ ships: (Ship | null)[], held: number, latest: number }[]} */
  #history = [];

  /**
   * @param {Ship["piece"][]} pieces
   * @param {Waters} waters
   * @param {(Ship | null)[]} [ships] an earlier arrangement
   */
  constructor(pieces, waters, ships = []) {
    this.pieces = pieces;
    this.waters = waters;
    this.ships = this.inDockOrder(ships);
    this.held = this.ships.indexOf(null);
  }

  /**
   * Gives each piece one of the ships, or null to leave it in the dock, as is any ship that sticks out of the board.
   * @param {(Ship | null)[]} ships
   * @returns {(Ship | null)[]}
   */
  inDockOrder(ships) {
    const left = ships.flatMap((ship) => (ship && isInside(ship, this.waters) ? ship : []));
    return this.pieces.map((piece) => {
      const index = left.findIndex((ship) => ship.piece === piece);
      return index < 0 ? null : left.splice(index, 1)[0];
    });
  }

  /**
   * The ways in which a ship fits on the board. One that is longer than a side has only one.
   * @param {number} index
   */
  orientations(index) {
    const both = /** @type {const} */ (["H", "V"]);
    return both.filter((o) => isInside({ piece: this.pieces[index], o, x: 0, y: 0 }, this.waters));
  }

  /** The orientation of the ship in hand. */
  get o() {
    const ways = this.held < 0 ? [] : this.orientations(this.held);
    return ways.length === 1 ? ways[0] : this.#preferred;
  }

  get placed() {
    return this.ships.flatMap((ship) => ship ?? []);
  }

  get canUndo() {
    return this.#history.length > 0;
  }

  /** The index of the ship that Rotate turns, or -1: the one just put down unless it is square, else the one in hand. */
  get turnable() {
    const latest = this.ships[this.latest];
    return latest && !(isSquare(latest) && this.held >= 0) ? this.latest : this.held;
  }

  /** @param {Cell} cell */
  indexAt(cell) {
    return this.ships.findIndex((ship) => ship && includes(cellsOf(ship), cell));
  }

  /**
   * Picks a ship up. If it was on the board, it stays there until it is put down elsewhere.
   * @param {number} index
   */
  hold(index) {
    this.held = index;
    this.latest = -1;
    this.#preferred = this.ships[index]?.o ?? this.#preferred;
  }

  /** Cancels the pick-up, leaving the ship where it was. */
  release() {
    if (this.ships[this.held]) this.latest = this.held;
    this.held = -1;
  }

  /**
   * Where the ship in hand would lie with its corner on a cell.
   * @param {Cell} corner
   */
  preview({ x, y }) {
    if (this.held < 0) return null;
    const ship = keepInside({ piece: this.pieces[this.held], o: this.o, x, y }, this.waters);
    return { ship, blocked: this.#blocked(this.held, ship) };
  }

  /**
   * Puts the ship in hand down, and takes the next from the dock.
   * @param {Cell} corner
   * @returns {Ship | null} null if another is in the way
   */
  put(corner) {
    const preview = this.preview(corner);
    if (!preview || preview.blocked) return null;
    this.#move(this.held, preview.ship);
    return preview.ship;
  }

  turnInHand() {
    this.#preferred = this.o === "V" ? "H" : "V";
  }

  /**
   * Rotates a ship on the board, around the first of its cells for which the result fits.
   * @param {number} index
   * @returns {Ship | null} null if it fits around none of them
   */
  turnInPlace(index) {
    const ship = this.ships[index];
    if (!ship) return null;
    const o = ship.o === "V" ? "H" : "V";
    const turned = cellsOf(ship)
      .map(({ x, y }, step) => (o === "V" ? { x, y: y - step } : { x: x - step, y }))
      .map((corner) => keepInside({ piece: ship.piece, o, ...corner }, this.waters))
      .find((candidate) => isInside(candidate, this.waters) && !this.#blocked(index, candidate));
    if (turned) this.#move(index, turned);
    return turned ?? null;
  }

  /** @param {(Ship | null)[]} ships */
  replace(ships) {
    this.#history.push({ ships: this.ships, held: this.held, latest: this.latest });
    this.ships = ships;
    this.held = ships.indexOf(null);
    this.latest = -1;
  }

  undo() {
    Object.assign(this, this.#history.pop());
    this.#preferred = this.ships[this.held]?.o ?? this.#preferred;
  }

  /**
   * @param {number} index
   * @param {Ship} ship
   */
  #move(index, ship) {
    this.replace(this.ships.with(index, ship));
    this.latest = index;
  }

  /** @type {(index: number, ship: Ship) => boolean} */
  #blocked = (index, ship) => this.ships.some((other, i) => other && i !== index && clash(ship, other, this.waters));
}
