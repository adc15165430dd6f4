import { hasCode } from "../assets/lib/request.js";

/** @import { ToolClient } from "./client.js" */

const RETRY_MS = 3000;
/** A board stops polling after this long with no input and no move, so that an abandoned game can expire. */
const IDLE_MS = 10 * 60_000;

/**
 * Keeps a view current by long polling. A conversation may hold many boards, so only one that is in sight asks.
 * @param {ToolClient} client
 * @param {AbortSignal} signal
 * @param {object} game
 * @param {() => number} game.version
 * @param {(view: Game) => void} game.onview
 * @param {() => void} game.onoffline
 * @returns {Promise<void>} rejects when the game can no longer be followed
 */
export async function follow(client, signal, { version, onview, onoffline }) {
  let inSight = true;
  let activeAt = Date.now();
  let failed = false;
  let resume = () => {};
  const wake = () => {
    activeAt = Date.now();
    resume();
  };
  const observer = new IntersectionObserver((entries) => {
    inSight = entries[entries.length - 1].isIntersecting;
    wake();
  });
  observer.observe(document.body);
  signal.addEventListener("abort", () => observer.disconnect());
  for (const type of ["visibilitychange", "pointermove", "pointerdown", "keydown"]) {
    document.addEventListener(type, wake, { signal, capture: true });
  }

  while (!signal.aborted) {
    if (!inSight || document.hidden || Date.now() - activeAt > IDLE_MS) {
      await new Promise((resolve) => (resume = () => resolve(null)));
      continue;
    }
    const asked = Date.now();
    const after = version();
    try {
      // After a failure, ask without waiting: the limit on open streams may have caused it.
      const view = await client.view(failed ? undefined : after);
      failed = false;
      if (signal.aborted) return;
      onview(view);
      if (view.version > after) {
        activeAt = Date.now();
        continue;
      }
    } catch (error) {
      if (signal.aborted) return;
      if (hasCode(error, "not_found") || hasCode(error, "unauthorized")) throw error;
      failed = true;
      if (hasCode(error, "unreachable") || hasCode(error, "store_unavailable")) onoffline();
    }
    await new Promise((resolve) => setTimeout(resolve, asked + RETRY_MS - Date.now()));
  }
}
