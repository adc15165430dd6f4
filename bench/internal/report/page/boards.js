import { colourOf, games, players, positions, summary, terms } from "./data.js";
import { byId, element, setAttributes, styled } from "./dom.js";

/** @import { Game } from "./data.js" */

/** A heat map's byte is a percentage, with this added on a best cell. */
const bestMark = 128;

export function showHabits() {
  const seen = players.filter((player) => player.games > 0);
  /** @param {"openings" | "ships"} map */
  const peak = (map) => Math.max(0.01, ...seen.flatMap((player) => player.charts[map].flat()));
  const [openings, ships] = [peak("openings"), peak("ships")];
  byId("maps").append(...seen.map((player) => styled(element("article",
    element("h3", player.name),
    shareMap("div.grid", `First ten ${terms.shots}`, player.charts.openings, openings),
    shareMap("div.grid.ships", "Own ships", player.charts.ships, ships),
  ), colourOf(player))));
  byId("maps-note").textContent = "A stronger colour means a larger share of games, on one scale for all players: "
    + `up to ${percent(openings)} for ${terms.shots} and ${percent(ships)} for ships. Fallback fleets are left out.`;
}

/**
 * @param {number} share
 * @returns {string}
 */
export function percent(share) {
  return `${Math.round(100 * share)}%`;
}

/**
 * @param {string} kind
 * @param {string} caption
 * @param {number[][]} shares
 * @param {number} peak
 * @returns {HTMLElement}
 */
function shareMap(kind, caption, shares, peak) {
  const cells = shares.flatMap((row, y) => row.map((share, x) => {
    const cell = styled(element("span.cell"), { heat: percent(share / peak) });
    return setAttributes(cell, { title: `(${x},${y}): ${percent(share)} of games` });
  }));
  const grid = styled(element(kind, ...cells), { columns: shares[0]?.length ?? 1 });
  setAttributes(grid, { role: "img", "aria-label": `Heat map: ${caption}` });
  return element("figure", element("figcaption", caption), grid);
}

/**
 * @param {string[]} rows
 * @param {(x: number, y: number, ship: boolean) => HTMLElement} cellAt Called in reading order.
 * @returns {HTMLElement}
 */
function labelledGrid(rows, cellAt) {
  const columns = rows[0]?.length ?? 0;
  return styled(element("div.grid.labelled",
    element("small"),
    ...Array.from({ length: columns }, (_, x) => element("small", String(x))),
    ...rows.flatMap((row, y) =>
      [element("small", String(y)), ...[...row].map((mark, x) => cellAt(x, y, mark !== "."))]),
  ), { columns });
}

/**
 * @param {Game} game
 * @returns {HTMLElement} The player's own fleet.
 */
export function fleetBoard(game) {
  return labelledGrid(game.placement.board, (_x, _y, ship) => element(ship ? "span.cell.fleet" : "span.cell"));
}

/**
 * @param {Game} game
 * @param {number} played How many moves came before.
 * @param {boolean} reveal Whether to mark the hidden ships.
 * @returns {HTMLElement} The board as the player saw it, with the posterior and the next move.
 */
export function gameBoard(game, played, reveal) {
  const before = game.moves.slice(0, played);
  const marks = new Map(before.map((move) => [`${move.x},${move.y}`, move.hit ? "X" : "o"]));
  for (const cell of before.flatMap((move) => move.sunk ?? [])) marks.set(String(cell), "#");
  const seen = game.board.map((row, y) => [...row].map((_, x) => marks.get(`${x},${y}`) ?? ".").join(""));
  const next = game.moves[played];
  return heatBoard({
    seen, board: game.board, heat: (next ?? game.guess)?.heat ?? "", reveal, markBest: Boolean(next),
    chosen: next ? [[next.x, next.y]] : [], guess: next ? undefined : game.guess?.board,
  });
}

/** @type {Record<string, string>} */
const cellKinds = { X: "span.cell.hit", o: "span.cell.miss", "#": "span.cell.hit.sunk", S: "span.cell.fleet" };

/**
 * @param {string[]} rows
 * @returns {HTMLElement} A player's own board, as it was shown.
 */
export function ownBoard(rows) {
  return labelledGrid(rows, (x, y) => element(cellKinds[rows[y]?.[x] ?? ""] ?? "span.cell"));
}

/**
 * @param {{seen: string[], board: string[], heat: string, reveal: boolean, markBest: boolean,
 *   chosen: number[][], guess: string[] | undefined}} picture
 * @returns {HTMLElement} What was seen, each open cell's chance, and the player's answer.
 */
export function heatBoard({ seen, board, heat, reveal, markBest, chosen, guess }) {
  const bytes = [...atob(heat)].map((byte) => byte.charCodeAt(0));
  const peak = Math.max(1, ...bytes.map((byte) => byte % bestMark));
  return labelledGrid(board, (x, y, ship) => {
    const known = cellKinds[seen[y]?.[x] ?? ""];
    const cell = known ? element(known) : openCell(bytes.shift() ?? 0, peak, markBest);
    const guessed = guess?.[y]?.[x];
    cell.classList.toggle("chosen", chosen.some(([column, row]) => column === x && row === y));
    cell.classList.toggle("ship", !known && (guessed ? guessed !== "." : reveal && ship));
    cell.classList.toggle("wrong", guessed !== undefined && (guessed !== ".") !== ship);
    return cell;
  });
}

/** @returns {HTMLElement} What the marks on a heatBoard mean. */
export function boardKey() {
  const sinks = positions.some(({ seen }) => seen.join("").includes("#"))
    || games.some(({ moves }) => moves.some((move) => move.sunk));
  const showsShips = games.length > 0 || positions.some(({ kind }) => kind === "declare");
  const marks = [
    ...(summary.task === "chances" ? ["asked"] : ["chosen", "best"]),
    "hit", ...(sinks ? ["sunk"] : []), "miss", ...(showsShips ? ["ship"] : []),
  ];
  // Over a whole game that is won by sinking, the likeliest cell need not be the best.
  const likeliest = games.some(({ guess }) => !guess);
  return element("p.key",
    ...marks.map((mark) => element("span",
      element(mark === "sunk" ? "b.swatch.hit.sunk" : `b.swatch.${mark}`),
      mark === "best" && likeliest ? "likeliest" : mark)),
    element("span", "Numbers are each cell's chance in percent."));
}

/**
 * @param {number} byte
 * @param {number} peak The highest percentage on the board.
 * @param {boolean} markBest
 * @returns {HTMLElement}
 */
function openCell(byte, peak, markBest) {
  const chance = byte % bestMark;
  const kind = markBest && byte >= bestMark ? "span.cell.best" : "span.cell";
  // Squaring spreads out the early chances, which lie close together.
  return styled(element(kind, String(chance)), { heat: percent((chance / peak) ** 2) });
}
