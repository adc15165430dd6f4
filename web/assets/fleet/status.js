// The status bar's words for runs of shots and for solo games, and the rules that vary from game to game.

import { shooterName } from "../game/wording.js";
import { nameOf } from "../lib/cells.js";
import { t } from "../lib/language.js";
import { isMyTurn, isSolo, mustPlace, other, playerOf, seatOf } from "../lib/view.js";
import { dayOf } from "./daily.js";
import { cellCount } from "./fleet.js";
import { shipName } from "./names.js";

/**
 * @param {Game} view
 * @param {Status} usual
 * @returns {Status}
 */
export function fleetStatus(view, [headline, detail]) {
  const words = t.fleetRules;
  if (mustPlace(view)) return [headline, `${detail} ${placingNote(view)}`];
  if (isSolo(view) && seatOf(view)) return soloStatus(view, [headline, detail]);
  if (view.phase !== "battle" || !view.shoot_again) return [headline, detail];
  if (view.shots.length === 0) return [headline, `${detail} ${words.shootAgain}`];
  const run = latestRun(view);
  const again = isMyTurn(view) && run[0].player === seatOf(view);
  return [again ? words.again : headline, run.length > 1 ? runInWords(view, run) : detail];
}

/**
 * The rules of this very game, for "Rules and keys".
 * @param {Game} view
 */
export function fleetRules(view) {
  const { width, height, ships, touching = true, shoot_again = false } = view;
  const solo = isSolo(view);
  const variant = ships && t.fleetRules.variant({ width, height, ships, touching, again: shoot_again && !solo });
  const words = t[/** @type {"submarine" | "battleship"} */ (view.game)];
  return [...(solo ? words.soloRules : words.rules), ...(variant ? [variant] : [])];
}

/** @param {Game} view */
function placingNote(view) {
  if (view.touching === false) return t.fleetRules.apart;
  const remembers = view.series && playerOf(view, other(seatOf(view))).kind === "master";
  return remembers ? t.fleetRules.remembers : t.fleetRules.touching;
}

/**
 * @param {Game} view
 * @param {Status} usual
 * @returns {Status}
 */
function soloStatus(view, [headline, detail]) {
  const title = dayOf(view) ? t.daily.title : t.opponents.solo?.title;
  if (view.phase === "battle") {
    return [title ?? headline, view.shots.length > 0 ? detail : t.solo.opening(cellCount(view.pieces ?? []))];
  }
  if (view.phase !== "finished") return [headline, detail];
  return view.winner ? [t.solo.done, detail] : [headline, t.solo.gaveUp];
}

/**
 * The last shots that one player took in a row.
 * @param {Game} view
 */
function latestRun({ shots }) {
  const shooter = shots.at(-1)?.player;
  return shots.slice(shots.findLastIndex(({ player }) => player !== shooter) + 1);
}

/**
 * Sums up a run in one sentence, which is short however long the run. Only its last shot can be a miss.
 * @param {Game} view
 * @param {Shot[]} run
 */
function runInWords(view, run) {
  const last = run[run.length - 1];
  return t.run({
    shooter: shooterName(view, last),
    hits: run.filter(({ result }) => result === "hit").map(nameOf),
    sunk: run.flatMap(({ sunk }) => (sunk ? shipName(view, sunk.piece) : [])),
    yours: other(last.player) === seatOf(view),
    miss: last.result === "miss" ? nameOf(last) : "",
  });
}
