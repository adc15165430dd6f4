// The built-in players as a ladder: which one to try next.

import { button } from "../lib/dom.js";
import { recordAgainst } from "../lib/history.js";
import { t } from "../lib/language.js";
import { report } from "../lib/notice.js";
import { localStore, savedGame } from "../lib/storage.js";
import { other, playerOf, seatOf, titleOf } from "../lib/view.js";
import { launch } from "./launch.js";

/** Easiest first. */
export const LEVELS = ["random", "hunt", "density", "solver", "master"];

/** @type {(name: string) => string | undefined} */
const levelAbove = (name) => (LEVELS.includes(name) ? LEVELS[LEVELS.indexOf(name) + 1] : undefined);

/** @type {(game: Game["game"]) => string | undefined} the level above the highest that the player has beaten */
export const suggestedLevel = (game) => levelAbove(LEVELS.findLast((name) => recordAgainst(game, name).won > 0) ?? "");

/**
 * After a win, offers the same game against the next level.
 * @param {GameContext} context
 * @returns {Component}
 */
export function nextLevelButton({ view }) {
  const { request } = savedGame(view.id);
  const opponent = levelAbove(playerOf(view, other(seatOf(view))).kind);
  let starting = false;

  async function start() {
    if (starting) return;
    starting = true;
    try {
      location.hash = await launch({ ...request, opponent, seed: undefined });
      localStore.set("choices", { ...localStore.get("choices"), opponent });
    } catch (error) {
      starting = false;
      report(error);
    }
  }

  const element = button("next-level", t.nextLevel(titleOf(opponent ?? "")), start, "primary");
  return {
    element,
    update(view) {
      element.hidden = !request || !opponent || view.winner !== seatOf(view);
    },
  };
}
