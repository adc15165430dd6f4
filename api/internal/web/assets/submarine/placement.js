import { Grid } from "../board/grid.js";
import { stageLayout } from "../game/stage.js";
import { nameOf } from "../lib/cells.js";
import { button, enable, fill, h, setText, styled } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { announce, clearNotice, notify } from "../lib/notice.js";
import { savedGame, saveGame } from "../lib/storage.js";
import { isMyTurn, seatOf } from "../lib/view.js";
import { followDrag } from "./drag.js";
import { drawShip, randomFleet } from "./fleet.js";
import { Arrangement } from "./arrangement.js";

/**
 * @param {GameContext} context
 * @returns {Stage}
 */
export function submarinePlacement(context) {
  const { id, pieces = [] } = context.view;
  const me = seatOf(context.view);
  const fleet = new Arrangement(pieces, context.view, savedGame(id).fleets?.[me]);
  /** @type {Cell | null} where the ship in hand hovers */
  let hoverCell = null;

  const grid = new Grid(context.view, t.submarine.ownBoard, {
    click: press,
    rightClick: (cell) => {
      if (fleet.indexAt(cell) >= 0) fleet.hold(fleet.indexAt(cell));
      rotate();
    },
    keys: { Enter: press, " ": press },
    select: hover,
    hover,
  });
  grid.cells.addEventListener("pointerdown", (event) => {
    const cell = grid.cellAt(event);
    const index = cell ? fleet.indexAt(cell) : -1;
    const ship = fleet.ships[index];
    if (cell && ship) drag(event, index, { x: cell.x - ship.x, y: cell.y - ship.y });
  });

  const dockButtons = pieces.map((piece, index) => {
    const dockButton = button(`dock${index}`, "", () => take(index));
    dockButton.append(drawShip({ piece, x: 0, y: 0 }), h("small", {}, piece));
    dockButton.onpointerdown = (event) => drag(event, index, { x: 0, y: 0 });
    return dockButton;
  });
  const turn = button("rotate", "", rotate);
  const undo = button("undo", t.placing.undo, undoLast);
  const random = button("random", t.placing.random, () =>
    rearrange(randomFleet(pieces, context.view), t.placing.shuffled),
  );
  const clear = button("clear", t.placing.clear, () =>
    rearrange(
      pieces.map(() => null),
      t.placing.cleared,
    ),
  );
  const start = button(
    "start",
    t.placing.start,
    () => context.play((client) => client.place({ placements: fleet.placed })),
    "primary",
  );
  const count = h("span", { class: "count" });

  const { element } = stageLayout("placing", {
    board: h(
      "section",
      { id: `board${me}`, class: "board submarine mine" },
      h("header", {}, h("h2", {}, t.submarine.ownBoard), count),
      grid.element,
    ),
    controls: [
      h("div", { class: "dock" }, ...dockButtons),
      h("div", { class: "actions" }, turn, undo, random, clear),
      start,
    ],
  });
  element.addEventListener("keydown", shortcut);

  /** @param {Cell | null} cell */
  function hover(cell) {
    if (element.classList.contains("dragging")) return;
    hoverCell = cell;
    drawShips();
  }

  /** @param {number} index */
  function take(index) {
    fleet.hold(index);
    changed(t.placing.holding(pieces[index]));
    grid.focus();
  }

  /** @param {Cell} cell */
  function press(cell) {
    const index = fleet.indexAt(cell);
    if (index >= 0 && index !== fleet.held) take(index);
    else if (fleet.held >= 0) put(cell);
  }

  /** @param {Cell} corner */
  function put(corner) {
    const ship = fleet.put(corner);
    if (!ship) return notify(t.placing.blocked);
    hoverCell = null;
    const next = fleet.held < 0 ? t.placing.complete : t.placing.holding(pieces[fleet.held]);
    changed(`${t.placing.put(ship.piece, nameOf(ship))} ${next}`);
  }

  function rotate() {
    fleet.rotate();
    changed(t.placing.lying[fleet.o]);
  }

  function undoLast() {
    fleet.undo();
    changed(t.placing.undone);
  }

  /** @type {(ships: (Ship | null)[], announcement: string) => void} */
  function rearrange(ships, announcement) {
    fleet.replace(ships);
    changed(announcement);
  }

  /**
   * @param {PointerEvent} event
   * @param {number} index
   * @param {Cell} offset the cell of the ship that the pointer holds
   */
  function drag(event, index, offset) {
    const carried = h("div", { class: "carried" });
    followDrag(event, {
      start() {
        fleet.hold(index);
        element.classList.add("dragging");
        carried.append(drawShip({ piece: pieces[index], o: fleet.o, x: 0, y: 0 }));
        element.append(carried);
      },
      move(at) {
        const cell = grid.cellAt(at);
        hoverCell = cell && { x: cell.x - offset.x, y: cell.y - offset.y };
        styled(carried, { left: at.clientX, top: at.clientY }).hidden = Boolean(cell);
        drawShips();
      },
      end(at) {
        carried.remove();
        element.classList.remove("dragging");
        if (at && hoverCell) put(hoverCell);
        hoverCell = null;
        context.redraw();
      },
    });
  }

  /** @param {KeyboardEvent} event */
  function shortcut(event) {
    const key = event.key.toLowerCase();
    const command = event.ctrlKey || event.metaKey;
    if (key === "r" && !command) rotate();
    else if ((key === "u" && !command) || (key === "z" && command)) undo.click();
  }

  /** @param {string} announcement */
  function changed(announcement) {
    saveGame(id, { fleets: { ...savedGame(id).fleets, [me]: fleet.ships } });
    clearNotice();
    announce(announcement);
    context.redraw();
  }

  function drawShips() {
    const preview = hoverCell && fleet.preview(hoverCell);
    fill(
      grid.underlay,
      ...fleet.ships.map((ship, index) => ship && drawShip(ship, index === fleet.held ? "held" : "")),
      preview && drawShip(preview.ship, "ghost", preview.blocked ? "blocked" : ""),
    );
  }

  return {
    element,
    help: t.submarine.placingKeys,
    focus: () => grid.focus(undefined, { preventScroll: true }),
    update(view) {
      drawShips();
      grid.paint((cell) => {
        const piece = pieces[fleet.indexAt(cell)];
        return piece
          ? { classes: ["ship-cell"], words: [t.placing.ship(piece)] }
          : { classes: [], words: [t.cell.empty] };
      });
      dockButtons.forEach((dockButton, index) => {
        dockButton.ariaPressed = String(index === fleet.held);
        dockButton.ariaLabel = t.placing.dockLabel(pieces[index], Boolean(fleet.ships[index]));
        dockButton.classList.toggle("empty", Boolean(fleet.ships[index]));
      });
      setText(count, `${fleet.placed.length} / ${pieces.length}`);
      setText(turn, t.placing.rotate[fleet.o]);
      enable(undo, fleet.canUndo);
      enable(clear, fleet.placed.length > 0);
      enable(start, fleet.placed.length === pieces.length && isMyTurn(view));
    },
  };
}
