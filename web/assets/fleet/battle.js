import { Board, focusNeighbour } from "../board/board.js";
import { add } from "../board/grid.js";
import { HeatMap } from "../board/heat.js";
import { shoot, whyNotWorthAShot } from "../board/shoot.js";
import { stageLayout } from "../game/stage.js";
import { nameOf, same } from "../lib/cells.js";
import { button, enable, h, setText } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { clearNotice, remind } from "../lib/notice.js";
import { savedGame, saveGame } from "../lib/storage.js";
import { isSolo, mayShoot, other, seatOf } from "../lib/view.js";
import { nextLevelButton } from "../start/levels.js";
import { dayOf } from "./daily.js";
import { soloResult } from "./result.js";

/** A finger often misses a cell narrower than this many pixels. On such cells a tap only aims, and a button fires. */
const FINGER_WIDTH = 26;

/**
 * @param {GameContext} context
 * @returns {Stage}
 */
export function fleetBattle(context) {
  const me = seatOf(context.view);
  const solo = isSolo(context.view);
  // Everyone plays the board of the day unaided, so that results can be compared.
  const heat = dayOf(context.view) ? null : new HeatMap(context);
  const toggleHeat = () => heat?.toggle();
  /** The view on screen. During the pause between shots it is behind the latest. */
  let shown = context.view;
  /** @type {Cell | null} */
  let aim = null;
  /** @type {Map<number, boolean>} by the window's width, so that only turning the phone changes what a tap does */
  const tapsAim = new Map();

  /**
   * A cell that is chosen too early, while a shot is on its way or being shown, is aimed at instead.
   * @param {Cell} cell
   * @param {boolean} [onlyAim]
   */
  function fire(cell, onlyAim = false) {
    if (shown.phase === "finished" || same(cell, context.pendingCell)) return;
    const objection = whyNotWorthAShot(shown, cell);
    if (objection) return remind(objection);
    const pausing = shown.shots.length < context.view.shots.length;
    aim = onlyAim || pausing || context.pendingCell || !mayShoot(shown) ? cell : null;
    if (onlyAim || pausing) clearNotice();
    else shoot(context, cell);
    context.redraw();
  }

  /** @param {Cell} cell */
  function tap(cell) {
    const small = matchMedia("(pointer: coarse)").matches && target.grid.cellWidth < FINGER_WIDTH;
    if (!tapsAim.has(innerWidth)) tapsAim.set(innerWidth, small);
    fire(cell, tapsAim.get(innerWidth) && !same(cell, aim));
  }

  /** @type {Board[]} */
  const boards = [];
  /** @type {(cell: Cell) => void} */
  const press = (cell) => fire(cell);
  const keys = { Enter: press, " ": press, h: toggleHeat, H: toggleHeat };
  boards.push(new Board(context.view, other(me), { click: tap, keys, leave: focusNeighbour(boards, 0) }));
  if (!solo) boards.push(new Board(context.view, me, { leave: focusNeighbour(boards, 1) }));
  const [target, home] = [boards[0], boards.at(1)];
  const trigger = button("fire", "", () => aim && fire(aim), "primary");
  const result = solo ? soloResult(context) : null;
  const ending = result ?? nextLevelButton(context);
  const { element } = stageLayout("battle", {
    board: target.element,
    second: home?.element,
    controls: [h("div", { class: "actions" }, trigger, heat?.button, heat?.note), ending.element],
    extras: [result?.text],
  });
  const centre = { x: Math.floor(context.view.width / 2), y: Math.floor(context.view.height / 2) };
  keepFleet(context.view);

  return {
    element,
    help: heat ? [...t.fleetBattleKeys, ["H", t.heat.title]] : t.fleetBattleKeys,
    focus: () => target.grid.focus(centre, { preventScroll: true }),
    update(view) {
      shown = view;
      if (view.phase !== "battle" || (aim && whyNotWorthAShot(view, aim))) aim = null;
      target.show(view, {
        heat: heat?.of(view, target.owner),
        pending: context.pendingCell,
        decorate(cell, appearance) {
          if (same(cell, aim)) add(appearance, "aimed", t.cell.aimed);
          else if (cell.x === aim?.x || cell.y === aim?.y) appearance.classes.push("in-line");
        },
      });
      target.element.classList.toggle("aiming", mayShoot(view));
      home?.show(view);
      trigger.hidden = !aim;
      setText(trigger, aim ? t.fireAt(nameOf(aim)) : "");
      enable(trigger, mayShoot(view));
      ending.update(view);
    },
  };
}

/**
 * Saves the fleet that is in play, wherever it was placed, for a rematch's "Same fleet".
 * @param {Game} view
 */
function keepFleet(view) {
  // The view's ships also count their hits, which a placement must not.
  const ships = view.own_ships?.map(({ piece, x, y, o }) => ({ piece, x, y, o }));
  if (ships) saveGame(view.id, { fleets: { ...savedGame(view.id).fleets, [seatOf(view)]: ships } });
}
