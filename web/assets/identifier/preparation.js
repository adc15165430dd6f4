import { Board } from "../board/board.js";
import { knownOf } from "../board/known.js";
import { tilePainter } from "../board/tiles.js";
import { stageLayout } from "../game/stage.js";
import { shipCells } from "../lib/cells.js";
import { confirmed } from "../lib/confirm.js";
import { button, enable, h, setText } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { clearNotice, notify } from "../lib/notice.js";
import { seatOf } from "../lib/view.js";
import { Advice, faultInWords } from "./advice.js";
import { exampleButton } from "./example.js";
import { faultsOf } from "./faults.js";
import { shipCellCount } from "./groups.js";
import { History } from "./history.js";
import { listenForKeys } from "./keys.js";
import { asBoard } from "./marks.js";
import { Pens } from "./pens.js";
import { savedMarks } from "./saved.js";
import { ShapeChecklist } from "./shapes.js";
import { EditTools } from "./tools.js";

/**
 * @param {GameContext} context
 * @returns {Stage}
 */
export function identifierPreparation(context) {
  const me = seatOf(context.view);
  const history = new History(`${context.view.id}.placing${me}`);
  const marks = savedMarks(context.view, me, history);
  const edited = () => {
    clearNotice();
    context.redraw();
  };
  const pens = new Pens(["black", "white"], history, edited);
  const tools = new EditTools(history, marks, edited);
  const shapes = new ShapeChecklist(context.view, marks, history, context.redraw);
  const advice = new Advice(context.view);
  const board = new Board(context.view, me, pens.controls(marks));
  const drawing = () => marks.over(knownOf(context.view, me));

  /** @type {(placement: Schemas["Placement"]) => unknown} */
  const place = (placement) => context.play((client) => client.place(placement));

  function begin() {
    const [fault] = faultsOf(context.view, drawing());
    if (fault) notify(faultInWords(fault));
    else place({ board: asBoard(drawing()) });
  }

  /** Nothing need be drawn. But a drawing that breaks a rule would lead to answers that lose the game. */
  async function keepSecret() {
    const [fault] = faultsOf(context.view, drawing());
    if (fault) return notify(faultInWords(fault));
    const [marked, needed] = [shipCells(drawing()).length, shipCellCount(context.view)];
    const unfinished = marked > 0 && marked < needed;
    if (!unfinished || (await confirmed(t.preparing.unfinished(marked, needed)))) place({ secret: true });
  }

  const start = button("start", "", begin, "primary");
  const random = button("random", t.preparing.random, () => place({ random: true }));
  const secret = button("secret", t.preparing.secret, keepSecret);
  const { element } = stageLayout("placing marking", {
    board: board.element,
    info: [h("div", { class: "facts" }, shapes.element, exampleButton("querying")), advice.element],
    controls: [
      h("div", { class: "toolbar" }, pens.element, h("div", { class: "actions tools" }, ...tools.buttons)),
      start,
      h("div", { class: "actions" }, random, me === 1 && secret),
    ],
    extras: [me === 1 && h("p", { class: "hint" }, t.preparing.secretHint), pens.colours],
  });
  listenForKeys(element, context.signal, tools.keys);

  return {
    element,
    help: t.identifier.markingKeys,
    focus: () => board.grid.focus(undefined, { preventScroll: true }),
    update(view) {
      marks.refresh();
      const rows = drawing();
      const faults = faultsOf(view, rows);
      const paintTiles = tilePainter(rows, faults);
      board.show(view, {
        decorate(cell, appearance) {
          marks.decorate(cell, appearance);
          paintTiles(cell, appearance);
        },
      });
      shapes.update(rows, faults);
      advice.show(faults);
      tools.update();
      const [marked, needed] = [shipCells(rows).length, shipCellCount(view)];
      setText(start, t.preparing.start(marked, needed));
      enable(start, marked === needed);
    },
  };
}
