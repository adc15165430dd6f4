// Worked examples: one small game, a step at a time.

import { add, Grid } from "../board/grid.js";
import { tilePainter } from "../board/tiles.js";
import { renameCells } from "../lib/cells.js";
import { openDialog } from "../lib/dialog.js";
import { button, enable, h, setText } from "../lib/dom.js";
import { t } from "../lib/language.js";

/** The board at each step of t.example.steps. "X" and "o" are answers; "#" and "-" are black and white marks. */
const BOARDS = {
  querying: [
    ["##..", "#...", "...#", "..##"],
    ["Xo..", "#...", "....", "...."],
    ["Xo..", "#-..", "X-..", "--.."],
    ["Xo.-", "#-X-", "X-#-", "--.-"],
    ["Xoo-", "#-X-", "X-#-", "--#-"],
  ],
  puzzle: [
    [".o...", "oooo.", ".oo.o", "....o"],
    ["-o...", "oooo.", ".oo.o", "....o"],
    ["-o###", "oooo#", ".oo.o", "....o"],
    ["-o###", "oooo#", ".oo.o", ".##.o"],
    ["-o###", "oooo#", "#oo-o", "###-o"],
  ],
};

/** @type {Record<string, "hit" | "miss" | "black" | "white" | undefined>} */
const LOOKS = { X: "hit", o: "miss", "#": "black", "-": "white" };

/** @param {keyof typeof BOARDS} kind */
export const exampleButton = (kind) => button("example", t.example.open, () => showExample(kind));

/** @param {keyof typeof BOARDS} kind */
function showExample(kind) {
  const boards = BOARDS[kind];
  const size = { width: boards[0][0].length, height: boards[0].length };
  let step = 0;
  const grid = new Grid(size, t.example.title, {});
  const [heading, text] = [h("h2", { id: "example-title" }), h("p", { id: "example-text", role: "status" })];
  const previous = button("example-previous", t.example.previous, () => go(step - 1));
  const next = button("example-next", "", () => (step + 1 < boards.length ? go(step + 1) : dialog.close()), "primary");
  const close = button("example-close", t.example.close, () => dialog.close(), "quiet");
  const dialog = openDialog(
    "example",
    heading,
    h("div", { class: "board tiled" }, grid.element),
    text,
    h("div", { class: "actions" }, close, previous, next),
  );

  /** @param {number} index */
  function go(index) {
    step = index;
    const paintTiles = tilePainter(boards[step]);
    grid.paint((cell) => {
      const look = LOOKS[boards[step][cell.y][cell.x]];
      const appearance = { classes: [], words: [] };
      if (look) add(appearance, look, look === "miss" && kind === "puzzle" ? t.cell.clue : t.cell[look]);
      paintTiles(cell, appearance);
      return appearance;
    });
    setText(heading, `${t.example.title} ${step + 1}/${boards.length}`);
    setText(text, renameCells(t.example.steps[kind][step], size));
    setText(next, step + 1 < boards.length ? t.example.next : t.example.done);
    enable(previous, step > 0);
  }

  go(0);
  next.focus();
}
