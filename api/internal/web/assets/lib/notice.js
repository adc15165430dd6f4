// Tells the player what went wrong, and a screen reader what happened.

import { ApiError } from "./request.js";
import { button, byId, fill, h } from "./dom.js";
import { t } from "./language.js";

const ANNOUNCEMENTS_KEPT = 8;

/** @param {string} text */
export function announce(text) {
  const log = byId("announcer");
  log.append(h("p", {}, text));
  if (log.childElementCount > ANNOUNCEMENTS_KEPT) log.firstElementChild?.remove();
}

/** @param {(Node | string)[]} message */
export function notify(...message) {
  fill(byId("notice"), h("div", {}, ...message), button("dismiss", t.dismiss, clearNotice, "quiet"));
}

export function clearNotice() {
  fill(byId("notice"));
}

/** These codes mean one thing to a player. For the rest, the server's detail adds the cause. */
const SELF_EXPLANATORY = [
  "unreachable",
  "not_found",
  "unauthorized",
  "seat_taken",
  "not_your_turn",
  "already_attacked",
];

/**
 * Puts an API error into words. Any other error is a bug, and is thrown on.
 * @param {unknown} error
 */
export function describe(error) {
  if (!(error instanceof ApiError)) throw error;
  const advice = h("p", {}, t.errors[error.code] ?? t.errors.other);
  if (!error.problem || SELF_EXPLANATORY.includes(error.code)) return [advice];
  const causes = error.problem.errors?.length ? error.problem.errors : [error.problem];
  return [advice, ...causes.slice(0, 4).map(({ detail }) => h("p", { class: "cause", lang: "en" }, detail))];
}

/** @type {(error: unknown) => void} */
export const report = (error) => notify(...describe(error));
