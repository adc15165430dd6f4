// Finds a slip on paper: the player draws their real board, and sees which of their answers differ from it.

import { add, Grid } from "../board/grid.js";
import { tilePainter } from "../board/tiles.js";
import { includes, shipCells } from "../lib/cells.js";
import { openDialog } from "../lib/dialog.js";
import { button, h, setText } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { faultInWords } from "./advice.js";
import { faultsOf } from "./faults.js";
import { shipCellCount } from "./groups.js";
import { History } from "./history.js";
import { Pens } from "./pens.js";
import { fitsNoBoard, isDeduced, savedMarks } from "./saved.js";
import { slipsInWords } from "./secret.js";
import { drawingOf, slipsAgainst } from "./slips.js";

/** @import { Fault } from "./faults.js" */

/**
 * @param {GameContext} context
 * @returns {Component}
 */
export function compareButton(context) {
  const element = button("compare", "", () => showComparison(context), "primary");
  return {
    element,
    update(view) {
      element.hidden = !isDeduced(view) && !fitsNoBoard(view);
      setText(element, isDeduced(view) ? t.comparing.notMine : t.comparing.find);
    },
  };
}

/** @param {GameContext} context */
function showComparison(context) {
  const { view } = context;
  const history = new History(`${view.id}.comparing`);
  const marks = savedMarks(view, 1, history);
  const grid = new Grid(view, t.identifier.ownBoard, new Pens(["black"], history, redraw).controls(marks));
  const finding = h("p", { id: "finding", role: "status" });
  const close = button("compare-close", t.example.close, () => dialog.close(), "primary");
  const dialog = openDialog(
    "compare drawing",
    h("h2", { id: "compare-title" }, t.comparing.title),
    h("p", { class: "hint" }, t.comparing.lead),
    h("div", { id: "own-drawing", class: "board tiled" }, grid.element),
    finding,
    h("div", { class: "actions" }, close),
  );

  function redraw() {
    const rows = drawingOf(view, marks);
    const [slips, faults] = [slipsAgainst(view, 1, rows), faultsOf(view, rows)];
    const paintTiles = tilePainter(rows, faults);
    grid.paint((cell) => {
      const appearance = { classes: [], words: [] };
      marks.decorate(cell, appearance);
      paintTiles(cell, appearance);
      if (includes(slips, cell)) add(appearance, "slip", t.cell.slip, "!");
      return appearance;
    });
    setText(finding, findingInWords(view, rows, slips, faults));
    context.redraw();
  }

  redraw();
  grid.focus();
}

/**
 * @param {Game} view
 * @param {string[]} rows
 * @param {Shot[]} slips
 * @param {Fault[]} faults
 */
function findingInWords(view, rows, slips, [fault]) {
  const [marked, needed] = [shipCells(rows).length, shipCellCount(view)];
  const findings = [
    marked < needed && t.comparing.progress(marked, needed),
    slips.length > 0 && `${t.secret.differing} ${slipsInWords(slips)}`,
    fault && faultInWords(fault),
  ];
  return findings.filter(Boolean).join(" ") || t.comparing.agrees;
}
