// What the board tells the assistant. The model reads it, so it is made only from shots and the turn, never from ships.

import { nameOf } from "../assets/lib/cells.js";
import { other, playerOf, seatOf } from "../assets/lib/view.js";
import { words } from "./words.js";

/** @type {(view: Game) => boolean} */
export const waitsForAssistant = (view) => {
  const me = seatOf(view);
  if (!me || view.phase !== "finished") return me > 0 && view.current_player === other(me);
  return Boolean(view.rematch && !view.rematch.id && view.rematch.asked_by.includes(me));
};

/**
 * @param {Game} view a game that waits for the assistant, or has ended
 * @param {boolean} pinned whether the board stays in view as the chat goes on
 */
export function messageFor(view, pinned) {
  const { say } = words();
  const me = seatOf(view);
  if (view.rematch) return say.rematch;
  const turn = view.shots.slice(view.shots.findLastIndex(({ player }) => player !== me) + 1);
  const shots = turn.map((shot) => {
    const result = shot.sunk ? say.sunk(shot.sunk.piece) : shot.result === "hit" ? say.hit : say.miss;
    return say.shot(`${nameOf(shot)} (x=${shot.x}, y=${shot.y})`, result);
  });
  const over = view.phase === "finished";
  return [
    view.phase === "placementP2" && say.placed,
    ...shots,
    !over && playerOf(view, me).stopped && say.stopped,
    over ? say.over : say.yourTurn,
    !over && pinned && say.pinned,
  ]
    .filter(Boolean)
    .join(" ");
}
