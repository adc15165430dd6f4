// Who is waiting for a stranger, and what to do while waiting oneself.

import { games } from "../games.js";
import { listWaiting } from "../lib/api.js";
import { button, enable, fill, h } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { report } from "../lib/notice.js";
import { pause } from "../lib/request.js";
import { askingForKey, savedName } from "../start/identity.js";
import { launch } from "../start/launch.js";
import { searchToken } from "./search.js";

const POLL_SECONDS = 3;

/** @typedef {Schemas["Lobby"]["waiting"][number]} Waiter */

/**
 * Lists those who wait, each with a button that joins them. It is hidden while there are none.
 * @param {AbortSignal} signal
 */
export function waitingList(signal) {
  const list = h("ul");
  const element = h("section", { id: "lobby", hidden: true }, h("h2", {}, t.lobby.title), list);
  let shown = "[]";

  async function refresh() {
    const lobby = await listWaiting(searchToken()).catch(() => null);
    const waiting = lobby?.waiting ?? [];
    if (JSON.stringify(waiting) === shown) return;
    shown = JSON.stringify(waiting);
    fill(list, ...waiting.map(item));
    element.hidden = waiting.length === 0;
  }

  (async () => {
    for (; !signal.aborted; await pause(POLL_SECONDS)) if (!document.hidden) await refresh();
  })();
  return element;
}

/**
 * @param {Waiter} waiter
 * @param {number} index
 */
function item({ name, create }, index) {
  const { game = "submarine", move_seconds: clock = 0 } = create;
  const variant = games[game].form?.describe(/** @type {Partial<Preset>} */ (create));
  const words = h(
    "div",
    { id: `waiter-${index}` },
    h("bdi", {}, name || t.lobby.someone),
    h("small", {}, [t[game].title, variant, t.start.perMove(clock)].filter(Boolean).join(" · ")),
  );
  const join = launchButton(`join-${index}`, t.lobby.join, () => ({ ...create, name: savedName() || undefined }));
  join.className = "primary";
  join.setAttribute("aria-describedby", words.id);
  return h("li", {}, words, join);
}

/**
 * Starts the same game against the computer. The search goes on behind it.
 * @param {NewGame} search
 */
export const meanwhileButton = (search) =>
  launchButton("meanwhile", t.lobby.computer, () => ({ ...search, opponent: "hunt", move_seconds: undefined }));

/**
 * @param {string} id
 * @param {string} label
 * @param {() => NewGame} settings
 */
function launchButton(id, label, settings) {
  const element = button(id, label, async () => {
    enable(element, false);
    await askingForKey(async () => (location.hash = await launch(settings()))).catch(report);
    enable(element, true);
  });
  return element;
}
