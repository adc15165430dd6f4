import { dailyRequest, earlierAttempt, today } from "../fleet/daily.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { linkFor } from "./launch.js";

/**
 * Opens today's board, or this browser's game of it.
 * @param {Game["game"]} game
 */
export function dailyLink(game) {
  const day = today();
  const request = dailyRequest(game, day);
  const { finished, outcome, shots = 0 } = earlierAttempt(request)?.listing ?? {};
  const date = new Date(day);
  /** @param {Intl.DateTimeFormatOptions} part */
  const dateAs = (part) => date.toLocaleDateString(t.locale, { ...part, timeZone: "UTC" });
  const ended = outcome === "won" ? t.daily.done(shots) : t.daily.gaveUp;
  const unfinished = shots > 0 ? t.daily.begun(shots) : t.daily.blurb;
  return h(
    "a",
    { id: "daily", href: linkFor(request) },
    h("time", { datetime: day }, h("small", {}, dateAs({ month: "short" })), String(date.getUTCDate())),
    h("strong", {}, t.daily.title),
    h("small", {}, finished ? ended : unfinished),
  );
}
