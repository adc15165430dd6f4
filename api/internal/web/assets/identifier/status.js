// The status bar's words for puzzles, goals, secret boards and playing on.

import { reasonOf } from "../game/wording.js";
import { nameOf } from "../lib/cells.js";
import { t } from "../lib/language.js";
import { isMyTurn, isSolo, other, playerName, seatOf, shotsBy } from "../lib/view.js";

/**
 * @param {Game} view
 * @param {Status} usual
 * @returns {Status}
 */
export function identifierStatus(view, [headline, detail]) {
  const words = t.identifier;
  const goal = view.goal ? words.goal(view.goal) : "";
  if (view.phase === "finished") {
    return [headline, view.mode === "puzzle" && view.winner ? words.puzzleSolved : `${detail} ${goal}`.trim()];
  }
  if (view.phase === "disclosure") {
    return isMyTurn(view) ? [words.disclose, words.discloseDetail] : [headline, words.disclosing];
  }
  if (view.phase !== "battle") return [headline, detail];
  if (seatOf(view) && view.mode === "puzzle") return [words.puzzle, words.puzzleDetail];
  if (view.pending_query && isMyTurn(view)) return [words.answer(nameOf(view.pending_query)), words.answerDetail];
  return [headline, `${goal} ${playingOn(view) || detail}`.trim()];
}

/**
 * In a duel, says who has stopped and what is left to play for.
 * @param {Game} view
 */
function playingOn(view) {
  const words = t.identifier;
  const stopped = view.players.find((player) => player.stopped)?.player;
  if (!stopped || isSolo(view)) return "";
  const news = view.end_reason
    ? reasonOf(view)
    : words.guessed(playerName(view, stopped), shotsBy(view, stopped).length);
  if (seatOf(view) !== other(stopped)) return `${news} ${words.playsOn(playerName(view, other(stopped)))}`;
  return `${news} ${view.end_reason ? words.playOnForMargin : words.playOnToDraw}`;
}
