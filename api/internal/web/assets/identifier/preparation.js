import { add, Board } from "../board/board.js";
import { stageLayout } from "../game/stage.js";
import { ApiError } from "../lib/api.js";
import { includes, shipCells } from "../lib/cells.js";
import { button, enable, h, setText } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { isMyTurn, seatOf } from "../lib/view.js";
import { Pens } from "./pens.js";
import { shapeList, shipCellCount } from "./shapes.js";
import { Marks } from "./marks.js";

/**
 * @param {GameContext} context
 * @returns {Stage}
 */
export function identifierPreparation(context) {
  const me = seatOf(context.view);
  const marks = new Marks(context.view, me);
  /** @type {Cell[]} the cells that the server last found fault with */
  let faults = [];
  const edited = () => {
    faults = [];
    context.redraw();
  };
  const pens = new Pens(edited, false);
  const board = new Board(context.view, me, pens.controls(marks));

  /** @param {Schemas["Placement"]} placement */
  async function place(placement) {
    const error = await context.play((client) => client.place(placement));
    if (error instanceof ApiError) faults = error.problem?.errors?.flatMap(({ cells }) => cells ?? []) ?? [];
    context.redraw();
  }

  const start = button("start", "", () => place({ board: marks.rows(context.view) }), "primary");
  const random = button("random", t.preparing.random, () => place({ random: true }));
  const secret = button("secret", t.preparing.secret, () => place({ secret: true }));
  const clear = button("clear", t.placing.clear, () => {
    marks.clear();
    edited();
  });
  const { element } = stageLayout("placing", {
    board: board.element,
    info: [h("h2", {}, t.shapes.title), shapeList(context.view)],
    controls: [pens.element, h("div", { class: "actions" }, start, clear)],
    extras: [
      h("h2", {}, t.preparing.or),
      h("div", { class: "actions" }, random, me === 1 && secret),
      me === 1 && h("p", { class: "hint" }, t.preparing.secretHint),
    ],
  });

  return {
    element,
    help: t.identifier.markingKeys,
    focus: () => board.grid.focus(undefined, { preventScroll: true }),
    update(view) {
      board.show(view, {
        decorate(cell, appearance) {
          marks.decorate(cell, appearance);
          if (includes(faults, cell)) add(appearance, "wrong", t.cell.fault, "✕");
        },
      });
      const [marked, needed] = [shipCells(marks.rows(view)).length, shipCellCount(view)];
      setText(start, t.preparing.start(marked, needed));
      enable(start, isMyTurn(view) && marked === needed);
      enable(random, isMyTurn(view));
    },
  };
}
