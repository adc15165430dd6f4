import { t } from "../lib/language.js";
import { isMyTurn, mustPlace, seatOf } from "../lib/view.js";
import { fleetBattle } from "./battle.js";
import { fleetPlacement } from "./placement.js";

/** @type {GameDefinition} the screens of Submarine and of Battleship */
export const fleetGame = { placement: fleetPlacement, battle: fleetBattle, status: fleetStatus };

/**
 * Adds the rules that vary from game to game, where they matter.
 * @param {Game} view
 * @param {Status} usual
 * @returns {Status}
 */
function fleetStatus(view, [headline, detail]) {
  const words = t.fleetRules;
  if (mustPlace(view)) return [headline, `${detail} ${view.touching === false ? words.apart : words.touching}`];
  if (view.phase !== "battle" || !view.shoot_again) return [headline, detail];
  if (view.shots.length === 0) return [headline, `${detail} ${words.shootAgain}`.trim()];
  return [isMyTurn(view) && view.shots.at(-1)?.player === seatOf(view) ? words.again : headline, detail];
}
