// A fleet while it is being arranged. It knows nothing of the screen.

import { includes } from "../lib/cells.js";
import { cellsOf, keepInside, overlaps } from "./fleet.js";

export class Arrangement {
  /** The index of the ship in hand, or -1. */
  held = -1;
  /** @type {"H" | "V"} how the ship in hand lies */
  o = "H";
  /** @type {{ ships: (Ship | null)[], held: number }[]} */
  #history = [];
  #lastPlaced = -1;

  /**
   * @param {Ship["piece"][]} pieces
   * @param {Size} board
   * @param {(Ship | null)[]} [ships] one for each piece; null while in the dock
   */
  constructor(pieces, board, ships = pieces.map(() => null)) {
    this.pieces = pieces;
    this.board = board;
    this.ships = ships;
    this.held = ships.indexOf(null);
  }

  get placed() {
    return this.ships.flatMap((ship) => ship ?? []);
  }

  get canUndo() {
    return this.#history.length > 0;
  }

  /** @param {Cell} cell */
  indexAt(cell) {
    return this.ships.findIndex((ship) => ship && includes(cellsOf(ship), cell));
  }

  /**
   * Takes a ship in hand. One on the board stays there until it is put down elsewhere.
   * @param {number} index
   */
  hold(index) {
    this.held = index;
    this.o = this.ships[index]?.o ?? this.o;
  }

  /**
   * Where the ship in hand would lie with its corner on a cell.
   * @param {Cell} corner
   */
  preview({ x, y }) {
    if (this.held < 0) return null;
    const ship = keepInside({ piece: this.pieces[this.held], o: this.o, x, y }, this.board);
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
    this.#lastPlaced = this.held;
    this.replace(this.ships.with(this.held, preview.ship));
    return preview.ship;
  }

  /**
   * Turns the ship in hand. One on the board turns where it lies, if there is
   * room; so does the last one placed, when the hand is empty.
   */
  rotate() {
    const index = this.held < 0 ? this.#lastPlaced : this.held;
    const lying = this.ships[index];
    this.o = (this.held < 0 && lying ? lying.o : this.o) === "V" ? "H" : "V";
    if (!lying) return;
    const turned = keepInside({ ...lying, o: this.o }, this.board);
    if (this.#blocked(index, turned)) {
      this.held = index;
    } else {
      this.#lastPlaced = index;
      this.replace(this.ships.with(index, turned));
    }
  }

  /** @param {(Ship | null)[]} ships */
  replace(ships) {
    this.#history.push({ ships: this.ships, held: this.held });
    this.ships = ships;
    this.held = ships.indexOf(null);
  }

  undo() {
    Object.assign(this, this.#history.pop());
    this.hold(this.held);
  }

  /** @type {(index: number, ship: Ship) => boolean} */
  #blocked = (index, ship) =>
    overlaps(
      ship,
      this.ships.flatMap((lying, i) => (lying && i !== index ? lying : [])),
    );
}
