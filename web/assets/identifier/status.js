// The status bar's words for puzzles, goals, secret boards, playing on, and endings.

import { visibleShips } from "../board/board.js";
import { statusOf } from "../game/wording.js";
import { nameOf } from "../lib/cells.js";
import { t } from "../lib/language.js";
import { savedGame } from "../lib/storage.js";
import { isMyTurn, isSolo, other, playerName, playerOf, seatOf, shotsBy } from "../lib/view.js";
import { faultInWords } from "./advice.js";
import { faultsOf } from "./faults.js";
import { levelOf } from "./levels.js";
import { isDeduced, keptSecret, savedMarks } from "./saved.js";
import { slipsInWords } from "./secret.js";
import { drawingOf, settled, slipsAgainst } from "./slips.js";

/** @type {(...sentences: (string | false | null | undefined)[]) => string} */
const join = (...sentences) => sentences.filter(Boolean).join(" ");

/**
 * @param {Game} view
 * @param {Status} usual
 * @returns {Status}
 */
export function identifierStatus(view, usual) {
  if (view.phase === "preparing" || view.end_reason === "too_complex") return usual;
  return isSolo(view) ? soloStatus(view, usual) : duelStatus(view, usual);
}

/**
 * @param {Game} view
 * @param {Status} usual
 * @returns {Status}
 */
function soloStatus(view, [headline, detail]) {
  const words = t.identifier;
  const goal = view.goal && words.goal(view.goal);
  if (view.phase !== "finished") {
    return seatOf(view) && view.mode === "puzzle"
      ? [t.puzzle.headline(t.puzzle.levels[levelOf(view)].title), t.puzzle.detail]
      : [headline, join(goal || "", detail)];
  }
  if (!view.winner) return [headline, seatOf(view) && view.end_reason === "resignation" ? words.gaveUp : detail];
  const result = view.goal ? join(detail, words.againstGoal(view.goal, shotsBy(view, 1).length)) : t.puzzle.solved;
  return [headline, join(result, hintsTaken(view))];
}

/** @param {Game} view */
function hintsTaken(view) {
  const { hints = 0 } = savedGame(view.id);
  return seatOf(view) > 0 && hints > 0 && t.identifier.hintsTaken(hints);
}

/**
 * @param {Game} view
 * @param {Status} usual
 * @returns {Status}
 */
function duelStatus(view, [headline, detail]) {
  const words = t.identifier;
  const me = seatOf(view);
  if (view.phase === "finished") return [headline, join(ending(view, detail), hintsTaken(view))];
  const stopped = view.players.filter((player) => player.stopped).map(({ player }) => player);
  const news = join(...stopped.map((player) => outcomeOf(view, player)));
  if (view.phase === "disclosure") {
    return isMyTurn(view)
      ? [words.disclose, join(news, words.discloseDetail)]
      : [headline, join(news, words.disclosing)];
  }
  if (view.phase !== "battle") return [headline, detail];

  const asked = isMyTurn(view) && view.pending_query;
  const turn = asked ? words.answer(nameOf(asked)) : headline;
  if (stopped.length === 0) return [turn, asked ? join(lastAnswer(view), words.answerDetail) : detail];
  const [verdict] = view.end_reason ? statusOf({ ...view, phase: "finished" }) : [];
  const seeker = other(stopped[0]);
  const title = verdict && (seeker === me || asked) ? `${verdict} · ${turn}` : (verdict ?? turn);
  if (seeker !== me) return [title, join(news, hintsTaken(view), words.playsOn(playerName(view, seeker)))];
  return [title, join(lastAnswer(view), news, slipNote(view), whatIsLeft(view))];
}

/**
 * What a player can still achieve after the other has stopped.
 * @param {Game} view
 */
function whatIsLeft(view) {
  const words = t.identifier;
  if (view.end_reason) return words.playOnForMargin;
  const level = shotsBy(view, 1).length === shotsBy(view, 2).length;
  return level && view.guesses?.some(({ correct }) => correct) ? words.guessToDraw : words.playOnToDraw;
}

/**
 * The answer to this player's last query. The status would otherwise show only the opponent's query.
 * @param {Game} view
 */
function lastAnswer(view) {
  const shot = shotsBy(view, seatOf(view)).at(-1);
  return shot?.result && t.shot[shot.result](t.you, nameOf(shot));
}

/**
 * @param {Game} view
 * @param {string} reason the usual words
 */
function ending(view, reason) {
  const words = t.identifier;
  if (view.end_reason === "inconsistent") return inconsistency(view);
  if (!view.winner || !view.guesses?.length) return join(reason, slipNote(view));
  if (["resignation", "timeout", "abandoned"].includes(view.end_reason ?? "")) {
    return join(reason, ...view.guesses.map(({ player }) => outcomeOf(view, player)), slipNote(view));
  }
  const players = [view.winner, other(view.winner)];
  const [fewer, more] = players.map((player) => shotsBy(view, player).length);
  const [won, lost] = players.map((player) => playerOf(view, player).stopped && outcomeOf(view, player));
  const bothRight = view.guesses.filter(({ correct }) => correct).length === 2;
  return join(won, slipNote(view), lost, bothRight && words.margin(more - fewer));
}

/**
 * Says how a player's part in the game ended.
 * @param {Game} view
 * @param {number} player
 */
function outcomeOf(view, player) {
  const guess = view.guesses?.find((made) => made.player === player);
  const [name, count] = [playerName(view, player), shotsBy(view, player).length];
  const { outcomes } = t.identifier;
  // A spectator sees no guess until the end. Resigning after the result is decided ends play, but changes no result.
  const resigned = seatOf(view) > 0 && !view.end_reason;
  if (!guess) return resigned ? outcomes.resigned(name) : outcomes.stopped(name, count);
  if (guess.correct === null) return outcomes.unjudged(name, count);
  return guess.correct ? outcomes.right(name, count) : outcomes.wrong(name, count);
}

/**
 * Says why a secret board lost: which answers were wrong, or which rule it broke.
 * @param {Game} view
 */
function inconsistency(view) {
  const name = playerName(view, 1);
  const shown = visibleShips(view, 1);
  if (!shown) return join(t.secret.noBoardFits(name), markedOtherwise(view));
  const slips = slipsAgainst(view, 1, settled(view, shown));
  if (slips.length > 0) return join(t.secret.belied(name), slipsInWords(slips));
  const [fault] = faultsOf(view, settled(view, shown));
  return join(t.secret.illegal(name), fault && faultInWords(fault));
}

/**
 * Says where the board shown as the player's came from, since after a slip it is not theirs.
 * @param {Game} view
 */
const slipNote = (view) => isDeduced(view) && join(t.secret.onlyBoard, markedOtherwise(view));

/** @param {Game} view */
function markedOtherwise(view) {
  const slips = keptSecret(view) ? slipsAgainst(view, 1, drawingOf(view, savedMarks(view, 1))) : [];
  return slips.length > 0 && join(t.secret.differing, slipsInWords(slips));
}
