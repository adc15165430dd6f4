// One player's board in any game: its shots, its ships where they may be
// seen, and a heat map.

import { includes, same, shipCells } from "../lib/cells.js";
import { h, setText, styled } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { isSolo, other, playerName, playerOf, seatOf, shotsBy } from "../lib/view.js";
import { cellCount, cellsOf, drawShip } from "../fleet/fleet.js";
import { shipName } from "../fleet/names.js";
import { Roster } from "../fleet/roster.js";
import { add, Grid } from "./grid.js";
import { announcesSinkings, isRuledOut, knownOf, sunkShips } from "./known.js";
import { heatPainter } from "./shading.js";
import { tilePainter } from "./tiles.js";

/** @import { Controls, Appearance } from "./grid.js" */
/** @import { Heat } from "./shading.js" */

export class Board {
  #heading = h("h2");
  #count = h("span", { class: "count" });
  #gauge = h("div", { class: "gauge", "aria-hidden": "true" });
  #legend = h("p", { class: "legend hint" });
  #roster;
  /** @type {Map<string, HTMLElement>} the pictures of ships, kept so that each is animated once */
  #pictures = new Map();

  /**
   * @param {Game} view
   * @param {number} owner the player whose ships lie here
   * @param {Controls} [controls]
   */
  constructor(view, owner, controls = {}) {
    const mine = owner === seatOf(view);
    this.owner = owner;
    this.grid = new Grid(view, titleOf(view, owner), controls);
    this.#roster = announcesSinkings(view) ? new Roster() : null;
    this.element = h(
      "section",
      {
        id: `board${owner}`,
        class: `board ${view.pieces ? "fleet" : "tiled"} ${view.game} ${mine ? "mine" : "theirs"}`,
      },
      h("header", {}, this.#heading, this.#count),
      this.grid.element,
      view.pieces && (this.#roster?.element ?? this.#gauge),
      // On a player's screen this is shown elsewhere, on a line of its own.
      !seatOf(view) && this.#legend,
    );
  }

  /**
   * @param {Game} view
   * @param {object} [extras]
   * @param {Heat | null} [extras.heat]
   * @param {Cell | null} [extras.pending] the cell of a shot that has been sent but not answered
   * @param {(cell: Cell, appearance: Appearance) => void} [extras.decorate]
   * @param {string} [extras.title] in place of the usual one
   */
  show(view, { heat, pending, decorate, title } = {}) {
    const shots = shotsBy(view, other(this.owner));
    const known = knownOf(view, this.owner);
    const ships = shipCells(visibleShips(view, this.owner));
    const sunk = sunkShips(view, this.owner);
    const fleet = visibleFleet(view, this.owner) ?? sunk;
    const guess = view.guesses?.find(({ player }) => player !== this.owner);
    const paintTiles = view.pieces ? null : tilePainter(visibleShips(view, this.owner) ?? known);
    const paintHeat = heat && heatPainter(heat, known);

    this.grid.paint((cell) => {
      const shot = shots.find((candidate) => same(candidate, cell));
      const state = known[cell.y][cell.x];
      const appearance = appearanceOf(state, shot, shot === shots.at(-1));
      const ship = fleet.find((candidate) => includes(cellsOf(candidate), cell));
      if (ship || includes(ships, cell)) add(appearance, "ship-cell", t.cell.ship);
      if (ship) appearance.words.push(shipName(view, ship.piece));
      if (state === "." && isRuledOut(view, sunk, cell)) add(appearance, "clear", t.cell.clear);
      if (same(cell, pending)) add(appearance, "pending", t.cell.pending);
      paintTiles?.(cell, appearance);
      decorate?.(cell, appearance);
      paintHeat?.(cell, appearance);
      if (guess && includes(guess.differences, cell)) {
        if (includes(ships, cell)) add(appearance, "wrong", t.cell.overlooked, "+");
        else add(appearance, "wrong", t.cell.imagined, "✕");
      }
      return appearance;
    });
    // The title changes when someone takes a vacant seat.
    this.#heading.title = this.grid.cells.ariaLabel = title ?? titleOf(view, this.owner);
    setText(this.#heading, this.#heading.title);
    this.#drawFleet(fleet, sunk);
    this.#roster?.show(view, sunk);
    setText(this.#legend, guess?.differences.length ? t.querying.legend : "");

    const hits = shots.filter(({ result }) => result === "hit").length;
    const total = cellCount(view.pieces ?? []);
    const counted = view.mode !== "puzzle" && !view.phase.startsWith("placement");
    setText(this.#count, counted ? t[view.game].count(shots.length, hits, total) : "");
    styled(this.#gauge, { hits, total });
    this.element.classList.toggle("odd-hits", hits % 2 === 1);
    const waitsFor = view.pending_query ? this.owner : other(this.owner);
    this.element.classList.toggle("targeted", view.phase === "battle" && view.current_player === waitsFor);
  }

  /**
   * @param {Ship[]} ships
   * @param {Ship[]} sunk
   */
  #drawFleet(ships, sunk) {
    const pictures = new Map();
    for (const ship of ships) {
      const key = [ship.piece, ship.x, ship.y].join();
      const picture = this.#pictures.get(key) ?? this.grid.underlay.appendChild(drawShip(ship));
      picture.classList.toggle("sunk", includes(sunk, ship));
      pictures.set(key, picture);
    }
    for (const [key, picture] of this.#pictures) if (!pictures.has(key)) picture.remove();
    this.#pictures = pictures;
  }
}

/**
 * @param {Game} view
 * @param {number} owner
 */
function titleOf(view, owner) {
  if (isSolo(view)) return t.hiddenBoard;
  return owner === seatOf(view) ? t[view.game].ownBoard : t[view.game].otherBoard(playerName(view, owner));
}

/**
 * A player's whole board, if this viewer may see it.
 * @param {Game} view
 * @param {number} owner
 */
export function visibleShips(view, owner) {
  // Prefer the revealed board: in own_board, a wrong answer hides what the cell really holds.
  const revealed = view.revealed?.boards.find(({ player }) => player === owner)?.board;
  const own = owner === view.you && !playerOf(view, owner).secret ? view.own_board : null;
  return revealed ?? own ?? view.guesses?.find(({ player }) => player !== owner)?.solution;
}

/**
 * A player's ships as they were placed, if the game has pieces and this viewer may see them.
 * @param {Game} view
 * @param {number} owner
 */
function visibleFleet(view, owner) {
  const revealed = view.revealed?.boards.find(({ player }) => player === owner)?.ships;
  return (owner === view.you ? view.own_ships : null) ?? revealed;
}

/**
 * Lets the arrow keys pass between boards that stand side by side.
 * @param {Board[]} boards
 * @param {number} index
 * @returns {Controls["leave"]}
 */
export function focusNeighbour(boards, index) {
  return ({ y }, step) => boards[index + step]?.grid.focus({ x: step > 0 ? 0 : Infinity, y });
}

/**
 * @param {string} known
 * @param {Shot | undefined} shot
 * @param {boolean} latest
 */
function appearanceOf(known, shot, latest) {
  /** @type {Appearance} */
  const appearance = { classes: [], words: [] };
  if (known === "X" || known === "#") add(appearance, "hit", t.cell.hit);
  else if (known === "o") add(appearance, "miss", shot ? t.cell.miss : t.cell.clue);
  else if (shot) add(appearance, "asked", t.cell.asked, "?");
  else add(appearance, "open", t.cell.open);
  if (known === "#") add(appearance, "sunk", t.cell.sunk);
  if (shot && latest) add(appearance, "latest", t.cell.latest);
  if (shot?.source === "fallback") add(appearance, "fallback", t.fallback, "!");
  return appearance;
}
