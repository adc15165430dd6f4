import { cellsWith, drawRows, includes, same } from "../lib/cells.js";
import { other, shotsBy } from "../lib/view.js";
import { cellsOf, clash } from "../fleet/fleet.js";

/** @type {(view: Game) => boolean} whether players are told when a ship sinks */
export const announcesSinkings = (view) => view.ships !== undefined;

/** @type {(view: Game, owner: number) => Ship[]} */
export const sunkShips = (view, owner) => shotsBy(view, other(owner)).flatMap(({ sunk }) => sunk ?? []);

/** @type {(view: Game, sunk: Ship[], cell: Cell) => boolean} whether a wreck leaves no room for a ship on a cell */
export const isRuledOut = (view, sunk, cell) => sunk.some((wreck) => clash(wreck, { piece: "1x1", ...cell }, view));

/**
 * What is known of a player's board, as rows of ".", "X", "o" and, for a sunk ship, "#".
 * @param {Game} view
 * @param {number} owner
 */
export function knownOf(view, owner) {
  const shots = shotsBy(view, other(owner));
  const clues = view.mode === "puzzle" ? cellsWith(view.opponent_board, "o") : [];
  const sunk = sunkShips(view, owner).flatMap(cellsOf);
  return drawRows(view, (cell) => {
    const result = shots.find((shot) => same(shot, cell))?.result;
    if (result === "hit") return includes(sunk, cell) ? "#" : "X";
    return result === "miss" || includes(clues, cell) ? "o" : ".";
  });
}

/**
 * What is known of a player's board, as the analysis route takes it.
 * @param {Game} view
 * @param {number} owner
 * @returns {Schemas["Position"] & { board: string[] }}
 */
export function positionOf(view, owner) {
  const { game, mode, fleet, symmetry, config, ships, touching } = view;
  const afloat = ships && [...ships];
  for (const ship of sunkShips(view, owner)) afloat?.splice(afloat.indexOf(cellsOf(ship).length), 1);
  const shapes = (fleet === "random" && view.shapes) || undefined;
  return { game, board: knownOf(view, owner), mode, fleet, symmetry, config, shapes, ships, touching, afloat };
}
