import { h, setText } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { announce } from "../lib/notice.js";
import { serverTime } from "../lib/request.js";
import { isMyTurn, playerName } from "../lib/view.js";

const WARNING_SECONDS = 10;

/**
 * Counts down to the view's deadline. The server, not the page, ends the game.
 * @param {AbortSignal} signal
 * @returns {Component}
 */
export function countdown(signal) {
  const element = h("span", { id: "countdown", role: "timer" });
  /** @type {Game | undefined} */
  let shown;

  function tick() {
    element.hidden = !shown?.deadline;
    if (!shown?.deadline) return;
    const left = Math.max(0, Math.round((Date.parse(shown.deadline) - serverTime()) / 1000));
    const urgent = isMyTurn(shown) && left <= WARNING_SECONDS;
    if (urgent && !element.classList.contains("urgent")) announce(t.clock.left(left));
    element.classList.toggle("urgent", urgent);
    element.ariaLabel = t.clock.of(playerName(shown, shown.current_player ?? 1));
    setText(element, `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`);
  }

  const timer = setInterval(tick, 250);
  signal.addEventListener("abort", () => clearInterval(timer));
  return {
    element,
    update(view) {
      shown = view;
      tick();
    },
  };
}
