// What a shot sets off as it is shown: a sound, a flash if the player is hit, and a banner if a ship sinks.

import { drawShip } from "../fleet/fleet.js";
import { sinkingInWords } from "../fleet/names.js";
import { fill, h } from "../lib/dom.js";
import { playSound } from "../lib/sound.js";
import { other, seatOf } from "../lib/view.js";

const BANNER_MS = 2600;
/** The closing tune waits for the last ship to go down. */
const TUNE_DELAY_MS = 900;

/**
 * A screen reader gets the same news from the status bar, so this is hidden from it.
 * @returns {Component}
 */
export function shotEffects() {
  const [banner, flash] = [h("div"), h("div")];
  const element = h("div", { class: "effects", "aria-hidden": "true" }, banner, flash);
  /** @type {Game | undefined} */
  let previous;

  /**
   * @param {Game} view
   * @param {Shot[]} shots more than one if a pause was skipped, and then the gravest is shown
   */
  function showShots(view, shots) {
    const hits = shots.filter(({ result }) => result === "hit");
    const sinking = hits.findLast(({ sunk }) => sunk);
    playSound(sinking ? "sunk" : hits.length > 0 ? "hit" : "miss");
    if (hits.some((shot) => isIncoming(view, shot))) fill(flash, h("div", { id: "struck" }));
    if (!sinking?.sunk) return;
    const shown = h(
      "div",
      { id: "banner", class: `${view.game} ${isIncoming(view, sinking) ? "loss" : "prize"}` },
      drawShip({ ...sinking.sunk, o: "H" }),
      h("strong", {}, sinkingInWords(view, sinking)),
    );
    fill(banner, shown);
    setTimeout(() => shown.remove(), BANNER_MS);
  }

  return {
    element,
    update(view) {
      const before = previous ?? view;
      previous = view;
      if (document.hidden) return;
      const shots = view.pieces ? view.shots.slice(before.shots.length) : [];
      if (shots.length > 0) showShots(view, shots);
      if (seatOf(view) && view.winner && !before.winner) {
        const tune = view.winner === seatOf(view) ? "won" : "lost";
        setTimeout(() => playSound(tune), shots.length > 0 ? TUNE_DELAY_MS : 0);
      }
    },
  };
}

/** @type {(view: Game, shot: Shot) => boolean} */
const isIncoming = (view, shot) => other(shot.player) === seatOf(view);
