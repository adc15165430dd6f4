// A worked example: one small game, a step at a time.

import { add, Grid } from "../board/grid.js";
import { renameCells } from "../lib/cells.js";
import { button, enable, h, setText } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { tilePainter } from "../board/tiles.js";

const SIZE = { width: 4, height: 4 };

/** The board at each step of t.example.steps. "X" and "o" are answers; "#" and "-" are black and white marks. */
const BOARDS = [
  ["##..", "#...", "...#", "..##"],
  ["Xo..", "#...", "....", "...."],
  ["Xo..", "#-..", "X-..", "--.."],
  ["Xo.-", "#-X-", "X-#-", "--.-"],
  ["Xoo-", "#-X-", "X-#-", "--#-"],
];

/** @type {Record<string, "hit" | "miss" | "black" | "white" | undefined>} */
const LOOKS = { X: "hit", o: "miss", "#": "black", "-": "white" };

export const exampleButton = () => button("example", t.example.open, showExample);

function showExample() {
  let step = 0;
  const grid = new Grid(SIZE, t.example.title, {});
  const [heading, text] = [h("h2", { id: "example-title" }), h("p", { id: "example-text", role: "status" })];
  const previous = button("example-previous", t.example.previous, () => go(step - 1));
  const next = button("example-next", "", () => (step + 1 < BOARDS.length ? go(step + 1) : dialog.close()), "primary");
  const close = button("example-close", t.example.close, () => dialog.close(), "quiet");
  const dialog = h(
    "dialog",
    { class: "card example", "aria-labelledby": heading.id, onclose: () => dialog.remove() },
    heading,
    h("div", { class: "board tiled" }, grid.element),
    text,
    h("div", { class: "actions" }, close, previous, next),
  );

  /** @param {number} index */
  function go(index) {
    step = index;
    const paintTiles = tilePainter(BOARDS[step]);
    grid.paint((cell) => {
      const look = LOOKS[BOARDS[step][cell.y][cell.x]];
      const appearance = { classes: [], words: [] };
      if (look) add(appearance, look, t.cell[look]);
      paintTiles(cell, appearance);
      return appearance;
    });
    setText(heading, `${t.example.title} ${step + 1}/${BOARDS.length}`);
    setText(text, renameCells(t.example.steps[step], SIZE));
    setText(next, step + 1 < BOARDS.length ? t.example.next : t.example.done);
    enable(previous, step > 0);
  }

  go(0);
  addEventListener("hashchange", () => dialog.close(), { once: true });
  document.body.append(dialog);
  dialog.showModal();
  next.focus();
}
