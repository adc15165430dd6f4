import { h, setText } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { announce } from "../lib/notice.js";
import { isMyTurn, playerName } from "../lib/view.js";

const WARNING_SECONDS = 10;
const TICK_MS = 250;

/**
 * A component that is redrawn as time passes. It goes by the view's `now`, since this device's clock may be wrong.
 * @param {HTMLElement} element
 * @param {AbortSignal} signal
 * @param {(view: Game, secondsUntil: (time: string) => number) => void} draw
 * @returns {Component}
 */
export function ticking(element, signal, draw) {
  /** @type {Game | undefined} */
  let shown;
  /** Milliseconds by which the server's clock is ahead of this device's. */
  let skew = 0;
  /** @param {string} time */
  const secondsUntil = (time) => Math.max(0, (Date.parse(time) - Date.now() - skew) / 1000);
  const timer = setInterval(() => shown && draw(shown, secondsUntil), TICK_MS);
  signal.addEventListener("abort", () => clearInterval(timer));
  return {
    element,
    update(view) {
      if (view.now && view.now !== shown?.now) skew = Date.parse(view.now) - Date.now();
      shown = view;
      draw(view, secondsUntil);
    },
  };
}

/** @param {number} seconds a whole number */
export function timeInWords(seconds) {
  const minutes = Math.floor(seconds / 60);
  const hours = Math.floor(minutes / 60);
  if (hours >= 24) return t.duration.days(Math.floor(hours / 24), hours % 24);
  if (hours >= 1) return t.duration.hours(hours, minutes % 60);
  return `${minutes}:${String(seconds % 60).padStart(2, "0")}`;
}

/**
 * Counts down to the view's deadline. The server, not the page, ends the game.
 * @param {AbortSignal} signal
 */
export function countdown(signal) {
  const element = h("span", { id: "countdown", role: "timer" });
  return ticking(element, signal, (view, secondsUntil) => {
    element.hidden = !view.deadline;
    if (!view.deadline) return;
    const left = Math.round(secondsUntil(view.deadline));
    const urgent = isMyTurn(view) && left <= WARNING_SECONDS;
    if (urgent && !element.classList.contains("urgent")) announce(t.clock.left(left));
    element.classList.toggle("urgent", urgent);
    element.ariaLabel = t.clock.of(playerName(view, view.current_player ?? 1));
    setText(element, timeInWords(left));
  });
}
