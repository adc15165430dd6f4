import { Board, focusNeighbour } from "../board/board.js";
import { add } from "../board/grid.js";
import { HeatMap } from "../board/heat.js";
import { knownOf } from "../board/known.js";
import { shoot } from "../board/shoot.js";
import { stageLayout } from "../game/stage.js";
import { nameOf, same } from "../lib/cells.js";
import { button, enable, h, setText } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { clearNotice } from "../lib/notice.js";
import { mayShoot, other, seatOf } from "../lib/view.js";

/** A finger often misses a cell narrower than this many pixels. On such cells a tap only aims, and a button fires. */
const FINGER_WIDTH = 28;

/**
 * @param {GameContext} context
 * @returns {Stage}
 */
export function fleetBattle(context) {
  const me = seatOf(context.view);
  const heat = new HeatMap(context);
  const toggleHeat = () => heat.toggle();
  /** @type {Cell | null} */
  let aim = null;

  /** @param {Cell} cell */
  function fire(cell) {
    aim = null;
    shoot(context, cell);
    context.redraw();
  }

  /** @param {Cell} cell */
  function tap(cell) {
    const open = knownOf(context.view, other(me))[cell.y][cell.x] === ".";
    if (!open || !needsAiming() || same(cell, aim)) return fire(cell);
    aim = cell;
    clearNotice();
    context.redraw();
  }

  const needsAiming = () =>
    context.view.phase === "battle" && matchMedia("(pointer: coarse)").matches && target.grid.cellWidth < FINGER_WIDTH;

  /** @type {Board[]} */
  const boards = [];
  const keys = { Enter: fire, " ": fire, h: toggleHeat, H: toggleHeat };
  boards.push(
    new Board(context.view, other(me), { click: tap, keys, leave: focusNeighbour(boards, 0) }),
    new Board(context.view, me, { leave: focusNeighbour(boards, 1) }),
  );
  const [target, home] = boards;
  const trigger = button("fire", "", () => aim && fire(aim), "primary");
  const { element } = stageLayout("battle", {
    board: target.element,
    second: home.element,
    controls: [h("div", { class: "actions" }, trigger, heat.button, heat.note)],
  });
  const centre = { x: Math.floor(context.view.width / 2), y: Math.floor(context.view.height / 2) };

  return {
    element,
    help: t.fleetBattleKeys,
    focus: () => target.grid.focus(centre, { preventScroll: true }),
    update(view) {
      if (view.phase !== "battle") aim = null;
      target.show(view, {
        heat: heat.of(view, target.owner),
        pending: context.pendingCell,
        decorate(cell, appearance) {
          if (same(cell, aim)) add(appearance, "aimed", t.cell.aimed);
          else if (cell.x === aim?.x || cell.y === aim?.y) appearance.classes.push("in-line");
        },
      });
      target.element.classList.toggle("aiming", mayShoot(view));
      home.show(view);
      trigger.hidden = !aim;
      setText(trigger, aim ? t.fireAt(nameOf(aim)) : "");
      enable(trigger, mayShoot(view));
    },
  };
}
