// Draws a player's own board in a duel. A secret board also shows where the answers contradict the drawing.

import { visibleShips } from "../board/board.js";
import { add } from "../board/grid.js";
import { knownOf } from "../board/known.js";
import { includes } from "../lib/cells.js";
import { t } from "../lib/language.js";
import { seatOf } from "../lib/view.js";
import { faultsOf } from "./faults.js";
import { keptSecret } from "./saved.js";
import { drawingOf, settled, slipsAgainst, withAnswers } from "./slips.js";
import { tilePainter } from "../board/tiles.js";

/** @import { Appearance } from "../board/grid.js" */
/** @import { Marks } from "./marks.js" */

/**
 * @param {Game} view
 * @param {Marks} marks
 */
export function homeBoard(view, marks) {
  const me = seatOf(view);
  const visible = visibleShips(view, me);
  const rows = visible ? settled(view, visible) : withAnswers(view, marks, knownOf(view, me));
  const drawing = keptSecret(view) ? drawingOf(view, marks) : rows;
  const slips = [drawing, rows].flatMap((board) => slipsAgainst(view, me, board));
  const faults = visible && view.end_reason !== "inconsistent" ? [] : faultsOf(view, rows);
  const paintTiles = tilePainter(rows, faults);
  /** @type {(cell: Cell) => boolean} */
  const isReplaced = ({ x, y }) => drawing[y][x] !== "." && drawing[y][x] !== rows[y][x];

  return {
    faults,
    /** Whether the board that follows from the answers differs from the one that was drawn. */
    replaced: rows.some((row, y) => [...row].some((_, x) => isReplaced({ x, y }))),
    /** @type {(cell: Cell, appearance: Appearance) => void} */
    decorate(cell, appearance) {
      const isShip = rows[cell.y][cell.x] === "#";
      marks.decorate(cell, appearance);
      paintTiles(cell, appearance);
      if (isReplaced(cell)) add(appearance, "wrong", isShip ? t.cell.notDrawn : t.cell.onlyDrawn, isShip ? "+" : "✕");
      if (includes(slips, cell)) add(appearance, isShip ? "slip ship-cell" : "slip", t.cell.slip, "!");
    },
  };
}
