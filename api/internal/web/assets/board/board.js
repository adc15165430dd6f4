// One player's board in any game: its shots, its ships where they may be
// seen, and a heat map.

import { includes, same, shipCells } from "../lib/cells.js";
import { fill, h, setText, styled } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { percent } from "../lib/numbers.js";
import { isSolo, other, playerName, playerOf, seatOf, shotsBy } from "../lib/view.js";
import { cellCount, drawShip } from "../submarine/fleet.js";
import { Grid } from "./grid.js";
import { knownOf } from "./known.js";

/** @import { Controls, Appearance } from "./grid.js" */

/** @typedef {Pick<Analysis, "probabilities" | "best">} Heat */

export class Board {
  #count = h("span", { class: "count" });
  #gauge = h("div", { class: "gauge", "aria-hidden": "true" });
  #drawnFleet = "";

  /**
   * @param {Game} view
   * @param {number} owner the player whose ships lie here
   * @param {Controls} [controls]
   */
  constructor(view, owner, controls = {}) {
    const mine = owner === seatOf(view);
    const title = mine ? t[view.game].ownBoard : t[view.game].otherBoard(playerName(view, owner));
    const shown = isSolo(view) ? t.hiddenBoard : title;
    this.owner = owner;
    this.grid = new Grid(view, shown, controls);
    this.element = h(
      "section",
      { id: `board${owner}`, class: `board ${view.game} ${mine ? "mine" : "theirs"}` },
      h("header", {}, h("h2", {}, shown), this.#count),
      this.grid.element,
      this.#gauge,
    );
  }

  /**
   * @param {Game} view
   * @param {object} [extras]
   * @param {Heat | null} [extras.heat]
   * @param {(cell: Cell, appearance: Appearance) => void} [extras.decorate]
   */
  show(view, { heat, decorate } = {}) {
    const shots = shotsBy(view, other(this.owner));
    const known = knownOf(view, this.owner);
    const ships = shipCells(visibleShips(view, this.owner));
    const wrong = view.guesses?.find(({ player }) => player !== this.owner)?.differences ?? [];
    const paintHeat = heat && heatPainter(heat, known);

    this.grid.paint((cell) => {
      const shot = shots.find((candidate) => same(candidate, cell));
      const appearance = appearanceOf(known[cell.y][cell.x], shot, shot === shots.at(-1));
      if (includes(ships, cell)) add(appearance, "ship-cell", t.cell.ship);
      decorate?.(cell, appearance);
      paintHeat?.(cell, appearance);
      if (includes(wrong, cell)) add(appearance, "wrong", t.cell.wrong, "✕");
      return appearance;
    });
    this.#drawFleet(visibleFleet(view, this.owner));

    const hits = shots.filter(({ result }) => result === "hit").length;
    const total = cellCount(view.pieces ?? []);
    const counted = view.mode !== "puzzle" && !view.phase.startsWith("placement");
    setText(
      this.#count,
      counted ? t[view.game].count(shots.length, hits, playerName(view, other(this.owner)), total) : "",
    );
    styled(this.#gauge, { hits, total }).hidden = !counted || total === 0;
    this.element.classList.toggle("odd-hits", hits % 2 === 1);
    const waitsFor = view.pending_query ? this.owner : other(this.owner);
    this.element.classList.toggle("targeted", view.phase === "battle" && view.current_player === waitsFor);
  }

  /** @param {Ship[]} ships */
  #drawFleet(ships) {
    // Drawing the same ships again would restart their animation.
    const key = ships.map(({ piece, x, y, o }) => [piece, x, y, o]).join();
    if (key !== this.#drawnFleet) fill(this.grid.underlay, ...ships.map((ship) => drawShip(ship)));
    this.#drawnFleet = key;
  }
}

/**
 * Gives a cell one more class, with its words and perhaps a badge, so that
 * nothing is announced by colour alone.
 * @param {Appearance} appearance
 * @param {string} className
 * @param {string} words
 * @param {string} [badge]
 */
export function add(appearance, className, words, badge = appearance.badge) {
  appearance.classes.push(className);
  appearance.words.push(words);
  appearance.badge = badge;
}

/**
 * A player's whole board, if this viewer may see it.
 * @param {Game} view
 * @param {number} owner
 */
export function visibleShips(view, owner) {
  if (owner === view.you && view.own_board && !playerOf(view, owner).secret) return view.own_board;
  const revealed = view.revealed?.boards.find(({ player }) => player === owner)?.board;
  return revealed ?? view.guesses?.find(({ player }) => player !== owner)?.solution;
}

/**
 * A player's ships as they were placed, if the game has pieces and this viewer may see them.
 * @param {Game} view
 * @param {number} owner
 */
function visibleFleet(view, owner) {
  const revealed = view.revealed?.boards.find(({ player }) => player === owner)?.ships;
  return (owner === view.you ? view.own_ships : null) ?? revealed ?? [];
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
  if (known === "X") add(appearance, "hit", t.cell.hit);
  else if (known === "o") add(appearance, "miss", shot ? t.cell.miss : t.cell.clue);
  else if (shot) add(appearance, "asked", t.cell.asked, "?");
  else add(appearance, "open", t.cell.open);
  if (shot && latest) add(appearance, "latest", t.cell.latest);
  if (shot?.source === "fallback") add(appearance, "fallback", t.fallback, "!");
  return appearance;
}

/**
 * @param {Heat} heat
 * @param {string[]} known
 * @returns {(cell: Cell, appearance: Appearance) => void}
 */
function heatPainter({ probabilities, best }, known) {
  const open = probabilities.flatMap((row, y) => row.filter((_, x) => known[y][x] === "."));
  // Chances lie close together, so the shades span only those on the board.
  const [low, high] = [Math.min(...open), Math.max(...open)];
  return (cell, appearance) => {
    if (known[cell.y][cell.x] === ".") {
      const chance = probabilities[cell.y][cell.x];
      appearance.heat = high > low ? (chance - low) / (high - low) : chance;
      appearance.figure = percent(chance);
      add(appearance, appearance.heat > 0.5 ? "hot" : "cool", t.cell.chance(appearance.figure));
    }
    if (includes(best, cell)) add(appearance, "best", t.cell.best, "★");
  };
}
