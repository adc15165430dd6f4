import { Board, focusNeighbour } from "../board/board.js";
import { HeatMap } from "../board/heat.js";
import { knownOf } from "../board/known.js";
import { stageLayout } from "../game/stage.js";
import { nameOf } from "../lib/cells.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { announce } from "../lib/notice.js";
import { mayShoot, other, seatOf } from "../lib/view.js";

/**
 * @param {GameContext} context
 * @returns {Stage}
 */
export function submarineBattle(context) {
  const me = seatOf(context.view);
  const heat = new HeatMap(context.redraw);
  const toggleHeat = () => heat.toggle();

  /** @param {Cell} cell */
  function fire(cell) {
    if (knownOf(context.view, other(me))[cell.y][cell.x] !== ".") announce(t.alreadyKnown(nameOf(cell)));
    else if (mayShoot(context.view)) context.play((client) => client.attack(cell));
  }

  /** @type {Board[]} */
  const boards = [];
  const keys = { Enter: fire, " ": fire, h: toggleHeat, H: toggleHeat };
  boards.push(
    new Board(context.view, other(me), { click: fire, keys, leave: focusNeighbour(boards, 0) }),
    new Board(context.view, me, { leave: focusNeighbour(boards, 1) }),
  );
  const [target, home] = boards;
  const { element } = stageLayout("battle", {
    board: target.element,
    second: home.element,
    controls: [h("div", { class: "actions" }, heat.button, heat.note)],
  });
  const centre = { x: Math.floor(context.view.width / 2), y: Math.floor(context.view.height / 2) };

  return {
    element,
    help: t.submarine.battleKeys,
    focus: () => target.grid.focus(centre, { preventScroll: true }),
    update(view) {
      target.show(view, { heat: heat.of(view, target.owner) });
      target.element.classList.toggle("aiming", mayShoot(view));
      home.show(view);
    },
  };
}
