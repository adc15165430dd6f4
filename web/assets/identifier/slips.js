// Compares the answers that a secret board's owner gave with the board that they drew.

import { cellsWith, drawRows, includes, shipCells } from "../lib/cells.js";
import { other, shotsBy } from "../lib/view.js";
import { shipCellCount } from "./groups.js";

/** @import { Marks } from "./marks.js" */

/**
 * The board that the owner's marks alone make, as "#", "o" and ".". Once it has all its ship cells, the rest is empty.
 * @param {Game} view
 * @param {Marks} marks
 */
export function drawingOf(view, marks) {
  const rows = marks.over(drawRows(view, () => "."));
  return cellsWith(rows, "#").length === shipCellCount(view) ? rows.map((row) => row.replaceAll(".", "o")) : rows;
}

/**
 * The owner's drawing, with their answers where it is undecided.
 * @param {Game} view
 * @param {Marks} marks
 * @param {string[]} known
 */
export function withAnswers(view, marks, known) {
  const drawing = drawingOf(view, marks);
  return drawRows(view, ({ x, y }) => (drawing[y][x] === "." ? known[y][x].replace("X", "#") : drawing[y][x]));
}

/**
 * The queries whose answers contradict a board.
 * @param {Game} view
 * @param {number} owner
 * @param {string[]} rows "#" is a ship cell, "o" an empty one, and "." is undecided
 */
export function slipsAgainst(view, owner, rows) {
  return shotsBy(view, other(owner)).filter(
    ({ x, y, result }) => result && rows[y][x] === (result === "hit" ? "o" : "#"),
  );
}

/**
 * A whole board from the API, in which no cell is undecided.
 * @param {Game} view
 * @param {string[]} board
 */
export function settled(view, board) {
  const ships = shipCells(board);
  return drawRows(view, (cell) => (includes(ships, cell) ? "#" : "o"));
}
