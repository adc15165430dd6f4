// The status bar's words for sinkings, and for the rules that vary from game to game.

import { t } from "../lib/language.js";
import { isMyTurn, mustPlace, seatOf } from "../lib/view.js";
import { sinkingInWords } from "./names.js";

/**
 * @param {Game} view
 * @param {Status} usual
 * @returns {Status}
 */
export function fleetStatus(view, [headline, detail]) {
  const words = t.fleetRules;
  if (mustPlace(view)) return [headline, `${detail} ${view.touching === false ? words.apart : words.touching}`];
  if (view.phase !== "battle") return [headline, detail];
  const opening = view.shoot_again && view.shots.length === 0 && words.shootAgain;
  const again = view.shoot_again && isMyTurn(view) && view.shots.at(-1)?.player === seatOf(view);
  const sinkings = recentShots(view).map((shot) => sinkingInWords(view, shot));
  return [again ? words.again : headline, [detail, opening, ...sinkings].filter(Boolean).join(" ")];
}

/**
 * The shots to report: a player's last one, and all the opponent's since. A spectator sees shots one at a time.
 * @param {Game} view
 */
function recentShots(view) {
  if (!seatOf(view)) return view.shots.slice(-1);
  const own = view.shots.findLastIndex(({ player }) => player === seatOf(view));
  return view.shots.slice(Math.max(0, own));
}
