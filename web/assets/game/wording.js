// Puts the state of a game into words.

import { shipName } from "../fleet/names.js";
import { nameOf } from "../lib/cells.js";
import { t } from "../lib/language.js";
import {
  isMyTurn,
  isOfferedRematch,
  isSolo,
  mustPlace,
  other,
  playerName,
  playerOf,
  seatOf,
  shotsBy,
} from "../lib/view.js";

/** @type {(view: Game, shot: Shot) => string} a move that the solver made in a model's place is not the model's */
export const shooterName = (view, shot) => (shot.source === "fallback" ? t.standIn : playerName(view, shot.player));

/**
 * @param {Game} view
 * @param {Shot} shot
 */
export function shotInWords(view, shot) {
  const [name, cell] = [shooterName(view, shot), nameOf(shot)];
  if (shot.sunk) return t.sinking.at(name, shipName(view, shot.sunk.piece), cell, other(shot.player) === seatOf(view));
  return t.shot[shot.result ?? "asked"](name, cell);
}

/**
 * The usual status, which a game's definition may reword.
 * @param {Game} view
 * @returns {Status}
 */
export function statusOf(view) {
  const { status } = t;
  const words = t[view.game];
  const mover = playerName(view, view.current_player ?? 1);
  if (view.phase === "preparing") return [status.preparing, status.preparingDetail];
  if (view.phase === "finished") return [verdictOf(view), reasonOf(view)];
  if (mustPlace(view)) return [words.place, isMyTurn(view) ? words.placeDetail : status.placesFirst];
  if (playerOf(view, 2).vacant) return [status.waitingForOpponent, status.vacant];
  if (view.phase === "placementP1" && seatOf(view)) return [status.ready, status.startsAfter(mover)];
  if (view.phase !== "battle") return [status.waitingFor(mover), status.placing];
  const detail = lastExchange(view);
  if (isMyTurn(view)) return [status.yourTurn, detail || words.opening];
  return [
    playerOf(view, view.current_player ?? 1).kind === "llm" ? status.thinking(mover) : status.turnOf(mover),
    detail,
  ];
}

/**
 * Each player's last shot, even if the opponent has taken several since.
 * @param {Game} view
 */
function lastExchange(view) {
  const latest = [1, 2].map((player) => shotsBy(view, player).at(-1));
  return view.shots.flatMap((shot) => (latest.includes(shot) ? shotInWords(view, shot) : [])).join(" ");
}

/** @param {Game} view */
export function seriesInWords(view) {
  if (!view.series) return "";
  const { game, wins } = view.series;
  const seats = seatOf(view) === 2 ? [2, 1] : [1, 2];
  return t.rematch.score(
    game,
    seats.map((seat) => ({ name: playerName(view, seat), wins: wins[seat - 1] })),
  );
}

/** @param {Game} view */
export function rematchInWords(view) {
  if (isOfferedRematch(view)) return t.rematch.offered;
  return !view.rematch?.id && view.rematch?.asked_by.includes(seatOf(view)) ? t.offer.standing : "";
}

/** @param {Game} view */
function verdictOf(view) {
  if (view.end_reason === "draw") return t.verdict.draw;
  if (view.end_reason === "too_complex") return t.verdict.notMade;
  if (view.end_reason === "aborted") return t.verdict.aborted;
  if (!view.winner) return t.verdict.over;
  if (!seatOf(view)) return t.verdict.wins(playerName(view, view.winner));
  if (isSolo(view)) return t.verdict.solved;
  return view.winner === seatOf(view) ? t.verdict.victory : t.verdict.defeat;
}

/** @param {Game} view */
export function reasonOf(view) {
  if (!view.end_reason) return "";
  // A lone player who fails leaves no winner.
  const winner = view.winner ?? 2;
  const facts = {
    winner: playerName(view, winner),
    loser: playerName(view, other(winner)),
    shots: shotsBy(view, winner).length,
  };
  const stoodIn = shotsBy(view, winner).filter(({ source }) => source === "fallback").length;
  return [t.reasons[view.end_reason](facts), stoodIn > 0 && t.stoodIn(stoodIn)].filter(Boolean).join(" ");
}
