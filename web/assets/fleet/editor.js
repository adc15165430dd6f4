// The board, the dock and the buttons with which a fleet is arranged. It neither saves nor sends anything.

import { followDrag } from "../board/drag.js";
import { Grid } from "../board/grid.js";
import { nameOf } from "../lib/cells.js";
import { button, enable, fill, h, setText, styled } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { announce, clearNotice, notify } from "../lib/notice.js";
import { seatOf } from "../lib/view.js";
import { Arrangement } from "./arrangement.js";
import { drawShip, isSquare } from "./fleet.js";
import { shipName } from "./names.js";
import { randomFleet } from "./random.js";

export class FleetEditor {
  #view;
  #fleet;
  #onchange;
  /** @type {Cell | null} where the ship in hand hovers */
  #hovered = null;
  #count = h("span", { class: "count" });
  #dockButtons;
  #rotate = button("rotate", "", () => this.#turn(this.#fleet.turnable));
  #undo = button("undo", t.placing.undo, () => this.#undoLast());
  #clear = button("clear", t.placing.clear, () => this.#emptyBoard());

  /**
   * @param {Game} view
   * @param {(Ship | null)[] | undefined} ships an earlier arrangement
   * @param {(ships: (Ship | null)[]) => void} onchange
   */
  constructor(view, ships, onchange) {
    const { pieces = [] } = view;
    this.#view = view;
    this.#fleet = new Arrangement(pieces, view, ships);
    this.#onchange = onchange;
    this.grid = this.#createGrid();
    this.#dockButtons = pieces.map((piece, index) => {
      const dockButton = button(`dock${index}`, "", () => this.#take(index));
      dockButton.append(drawShip({ piece, x: 0, y: 0 }), h("small", {}, this.#name(index)));
      dockButton.onpointerdown = (event) => this.#drag(event, index, { x: 0, y: 0 });
      return dockButton;
    });
    const onkeydown = (/** @type {KeyboardEvent} */ event) => this.#shortcut(event);
    const random = button("random", t.placing.random, () => this.#shuffle());
    this.board = h(
      "section",
      { id: `board${seatOf(view)}`, class: `board fleet ${view.game} mine`, onkeydown },
      h("header", {}, h("h2", {}, t[view.game].ownBoard), this.#count),
      this.grid.element,
    );
    this.controls = h(
      "div",
      { class: `fleet-controls ${view.game}`, onkeydown },
      h("div", { class: pieces.length > 6 ? "dock crowded" : "dock" }, ...this.#dockButtons),
      h("div", { class: "actions" }, this.#rotate, this.#undo, random, this.#clear),
    );
    this.#draw();
  }

  /** The fleet as the API takes it, or null while a ship is in the dock. */
  get placements() {
    const { placed, pieces } = this.#fleet;
    return placed.length === pieces.length ? placed : null;
  }

  /** @param {(Ship | null)[]} ships the fleet of an earlier game */
  restore(ships) {
    this.#fleet.replace(this.#fleet.inDockOrder(ships));
    this.#changed(t.placing.restored);
  }

  /** @returns {Grid} */
  #createGrid() {
    const press = (/** @type {Cell} */ cell) => this.#press(cell);
    const hover = (/** @type {Cell | null} */ cell) => this.#hover(cell);
    const grid = new Grid(this.#view, t[this.#view.game].ownBoard, {
      click: press,
      rightClick: (cell) => {
        const index = this.#fleet.indexAt(cell);
        this.#turn(index >= 0 ? index : this.#underHand());
      },
      keys: { Enter: press, " ": press },
      // Hide the preview when the cursor is hidden, or it would look like a ship that is already placed.
      select: (cell) => grid.cells.querySelector(":focus-visible") && hover(cell),
      hover,
    });
    grid.cells.addEventListener("focusout", () => hover(null));
    grid.cells.addEventListener("pointerdown", (event) => {
      const cell = grid.cellAt(event);
      const index = cell ? this.#fleet.indexAt(cell) : -1;
      const ship = this.#fleet.ships[index];
      if (cell && ship) this.#drag(event, index, { x: cell.x - ship.x, y: cell.y - ship.y });
    });
    return grid;
  }

  /** @param {number} index */
  #name(index) {
    return shipName(this.#view, this.#fleet.pieces[index]);
  }

  /** The ship that R or a right click turns: the one that hovers over the board, if any does. */
  #underHand() {
    return this.#hovered && this.#fleet.held >= 0 ? this.#fleet.held : this.#fleet.turnable;
  }

  /** @param {Cell | null} cell */
  #hover(cell) {
    if (this.board.classList.contains("dragging")) return;
    this.#hovered = cell;
    this.#drawShips();
  }

  /** @param {number} index */
  #take(index) {
    this.#fleet.hold(index);
    this.#changed(t.placing.holding(this.#name(index)));
    this.grid.focus(undefined, { preventScroll: true });
  }

  /** @param {Cell} cell */
  #press(cell) {
    const fleet = this.#fleet;
    const index = fleet.indexAt(cell);
    if (index >= 0 && index !== fleet.held) this.#take(index);
    else if (fleet.held >= 0) this.#put(cell);
    else if (fleet.ships.includes(null)) this.#take(fleet.ships.indexOf(null));
  }

  /**
   * @param {Cell} corner
   * @returns {boolean} whether there was room
   */
  #put(corner) {
    const name = this.#name(this.#fleet.held);
    const ship = this.#fleet.put(corner);
    if (!ship) {
      notify(this.#view.touching === false ? t.placing.tooClose : t.placing.blocked);
      return false;
    }
    this.#hovered = null;
    const next = this.#fleet.held < 0 ? t.placing.complete : t.placing.holding(this.#name(this.#fleet.held));
    this.#changed(`${t.placing.put(name, nameOf(ship))} ${next}`);
    return true;
  }

  /** @param {number} index */
  #turn(index) {
    const fleet = this.#fleet;
    if (index < 0) return notify(t.placing.chooseFirst);
    const name = this.#name(index);
    if (isSquare({ piece: fleet.pieces[index] })) return notify(t.placing.square(name));
    if (fleet.orientations(index).length === 1) return notify(t.placing.oneWay(name));
    const carriedOff = index === fleet.held && this.#hovered && fleet.indexAt(this.#hovered) !== index;
    if (!fleet.ships[index] || carriedOff) {
      fleet.turnInHand();
      return this.#changed(t.placing.lying[fleet.o](name));
    }
    const turned = fleet.turnInPlace(index);
    if (!turned) return notify(t.placing.noRoom(name));
    this.#hovered = null;
    this.#changed(t.placing.lying[turned.o ?? "H"](name));
  }

  #release() {
    if (this.#fleet.held < 0) return;
    const name = this.#name(this.#fleet.held);
    this.#fleet.release();
    this.#changed(t.placing.released(name));
  }

  #undoLast() {
    this.#fleet.undo();
    this.#changed(t.placing.undone);
  }

  #shuffle() {
    const ships = randomFleet(this.#fleet.pieces, this.#view);
    if (!ships) return notify(t.placing.tooDense);
    this.#fleet.replace(ships);
    this.#changed(t.placing.shuffled);
  }

  #emptyBoard() {
    this.#fleet.replace(this.#fleet.pieces.map(() => null));
    this.#changed(t.placing.cleared);
  }

  /**
   * @param {PointerEvent} event
   * @param {number} index
   * @param {Cell} offset the cell of the ship that the pointer holds
   */
  #drag(event, index, offset) {
    const fleet = this.#fleet;
    const carried = h("div", { class: "carried" });
    followDrag(event, {
      start: () => {
        fleet.hold(index);
        this.board.classList.add("dragging");
        carried.append(drawShip({ piece: fleet.pieces[index], o: fleet.o, x: 0, y: 0 }));
        this.controls.append(carried);
      },
      move: (at) => {
        const cell = this.grid.cellAt(at);
        this.#hovered = cell && { x: cell.x - offset.x, y: cell.y - offset.y };
        styled(carried, { left: at.clientX, top: at.clientY }).hidden = Boolean(cell);
        this.#drawShips();
      },
      end: (at) => {
        carried.remove();
        this.board.classList.remove("dragging");
        const dropped = at && this.#hovered && fleet.held === index && this.#put(this.#hovered);
        if (!dropped) fleet.release();
        this.#hovered = null;
        this.#draw();
      },
    });
  }

  /** @param {KeyboardEvent} event */
  #shortcut(event) {
    const key = event.key.toLowerCase();
    const command = event.ctrlKey || event.metaKey;
    if (key === "r" && !command) this.#turn(this.#underHand());
    else if ((key === "u" && !command) || (key === "z" && command)) this.#undo.click();
    else if (key === "escape") this.#release();
  }

  /** @param {string} announcement */
  #changed(announcement) {
    clearNotice();
    announce(announcement);
    this.#draw();
    this.#onchange(this.#fleet.ships);
  }

  #draw() {
    const { ships, pieces, placed, held, turnable, canUndo, o } = this.#fleet;
    this.#drawShips();
    this.grid.paint((cell) => {
      const index = this.#fleet.indexAt(cell);
      return index < 0
        ? { classes: [], words: [t.cell.empty] }
        : { classes: ["ship-cell"], words: [t.cell.ship, this.#name(index)] };
    });
    this.#dockButtons.forEach((dockButton, index) => {
      // Only the ship that Rotate turns looks selected. While that is the one just put down, this one is merely next.
      dockButton.ariaPressed = String(index === held && index === turnable);
      dockButton.dataset.tag = index === held && index !== turnable ? t.placing.next : "";
      dockButton.ariaLabel = t.placing.dockLabel(this.#name(index), pieces[index], Boolean(ships[index]));
      dockButton.classList.toggle("empty", Boolean(ships[index]));
    });
    setText(this.#count, `${placed.length} / ${pieces.length}`);
    setText(this.#rotate, t.placing.rotate[ships[turnable]?.o ?? o]);
    enable(this.#undo, canUndo);
    enable(this.#clear, placed.length > 0);
  }

  #drawShips() {
    const { ships, held } = this.#fleet;
    const turnable = this.#underHand();
    const preview = this.#hovered && this.#fleet.preview(this.#hovered);
    /** @type {(index: number) => string} */
    const stateOf = (index) => (index === held ? "held" : index === turnable ? "turnable" : "");
    fill(
      this.grid.underlay,
      ...ships.map((ship, index) => ship && drawShip(ship, stateOf(index))),
      preview && drawShip(preview.ship, "ghost", preview.blocked ? "blocked" : ""),
    );
  }
}
