// Whether the other person is connected, and the claim of a game that they have left.

import { ticking, timeInWords } from "../game/clock.js";
import { button, h, setText } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { announce } from "../lib/notice.js";
import { isBetweenPeople, other, playerName, playerOf, seatOf } from "../lib/view.js";

/** The server sees a connected person every three seconds. The rest allows for a reload. */
const AWAY_MS = 8000;

/**
 * @param {GameContext} context
 * @returns {Component}
 */
export function presence(context) {
  const who = h("bdi");
  const how = h("span");
  const badge = h("p", { id: "presence" }, who, " ", how);
  const claim = button("claim", t.presence.claim, () => context.send((client) => client.claim()), "primary");
  const element = h("div", { class: "presence" }, badge, claim);
  return ticking(element, context.signal, (view, secondsUntil) => {
    const rival = playerOf(view, other(seatOf(view) || 1));
    // An assistant is seen only while its chat is writing, so its absence says nothing.
    element.hidden = !seatOf(view) || !isBetweenPeople(view) || !rival.last_seen || Boolean(rival.assistant);
    // The status bar's layout depends on whether the button itself is hidden.
    claim.hidden ||= element.hidden;
    if (element.hidden) return;
    const name = playerName(view, rival.player);
    const away = Date.parse(view.now ?? "") - Date.parse(rival.last_seen ?? "") > AWAY_MS;
    const untilClaim = away && view.claimable_at ? Math.ceil(secondsUntil(view.claimable_at)) : null;
    const state = away ? t.presence.away : t.presence.connected;
    if (away !== badge.classList.contains("away")) announce(`${name} ${state}`);
    if (untilClaim === 0 && claim.hidden) announce(t.presence.claimable(name));
    claim.hidden = untilClaim !== 0;
    badge.classList.toggle("away", away);
    setText(who, name);
    setText(how, untilClaim ? `${state} · ${t.presence.claimIn(timeInWords(untilClaim))}` : state);
  });
}
