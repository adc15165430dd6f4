// Tells the player what went wrong, and a screen reader what happened.

import { ApiError } from "./request.js";
import { nameOf } from "./cells.js";
import { button, byId, fill, h } from "./dom.js";
import { t } from "./language.js";

const ANNOUNCEMENTS_KEPT = 8;
const REMINDER_MS = 3000;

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

/** @param {string} text a short-lived notice, which disappears by itself */
export function remind(text) {
  const words = h("span", {}, text);
  notify(words);
  setTimeout(() => words.isConnected && clearNotice(), REMINDER_MS);
}

export function clearNotice() {
  fill(byId("notice"));
}

const CAUSES_SHOWN = 4;
const CELLS_NAMED = 6;

/**
 * Translates an API error into the page's language. Any other error is a bug, and is rethrown.
 * @param {unknown} error
 * @param {Partial<Record<ApiError["code"], ApiError["code"]>>} [meanings] codes to describe as other codes
 */
export function describe(error, meanings = {}) {
  if (!(error instanceof ApiError)) throw error;
  const advice = t.errors[meanings[error.code] ?? error.code] ?? t.errors.other;
  const causes = [...new Set(error.problem?.errors?.flatMap(causeOf))].slice(0, CAUSES_SHOWN);
  return [h("p", {}, advice), ...causes.map((cause) => h("p", { class: "cause" }, cause))];
}

/** @param {Schemas["Fault"]} fault */
function causeOf({ code = "", cells = [] }) {
  const words = t.faults[code];
  const names = [...cells.slice(0, CELLS_NAMED).map(nameOf), ...(cells.length > CELLS_NAMED ? ["…"] : [])];
  return words ? t.faultAt(words, names) : [];
}

/** @type {(error: unknown) => void} */
export const report = (error) => notify(...describe(error));
