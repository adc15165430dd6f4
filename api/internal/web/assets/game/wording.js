// Puts the state of a game into words.

import { nameOf } from "../lib/cells.js";
import { t } from "../lib/language.js";
import { isMyTurn, isSolo, mustPlace, other, playerName, playerOf, seatOf, shotsBy } from "../lib/view.js";

/**
 * @param {Game} view
 * @param {Shot} shot
 */
export const shotInWords = (view, shot) => t.shot[shot.result ?? "asked"](playerName(view, shot.player), nameOf(shot));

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
  if (mustPlace(view)) return [words.place, isMyTurn(view) ? words.placeDetail : status.placesFirst(mover)];
  if (view.phase !== "battle")
    return [status.waitingFor(mover), playerOf(view, 2).vacant ? status.vacant : status.placing];
  const detail = lastExchange(view) || (seatOf(view) ? words.opening : "");
  return [isMyTurn(view) ? status.yourTurn : status.turnOf(mover), detail];
}

/** @param {Game} view */
function lastExchange(view) {
  return view.shots
    .slice(isSolo(view) ? -1 : -2)
    .map((shot) => shotInWords(view, shot))
    .join(" ");
}

/** @param {Game} view */
function verdictOf(view) {
  if (view.end_reason === "draw") return t.verdict.draw;
  if (view.end_reason === "too_complex") return t.verdict.notMade;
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
  const reason = t.reasons[view.end_reason](facts);
  // The server's detail would give the same advice again, and only in English.
  if (view.end_reason === "too_complex") return reason;
  return [reason, view.end_detail].filter(Boolean).join(" ");
}
