// Connects to the host, finds the person's seat in the result that opened the board, and shows its game.

import { button, byId, fill, h, styled } from "../assets/lib/dom.js";
import { t, useLanguage } from "../assets/lib/language.js";
import { describe } from "../assets/lib/notice.js";
import { progress } from "../assets/lib/progress.js";
import { hasCode } from "../assets/lib/request.js";
import { forgetOldGames, savedSeat, saveSeat } from "../assets/lib/storage.js";
import { guardTaps } from "../assets/lib/taps.js";
import { ToolClient } from "./client.js";
import { Host } from "./host.js";
import { showGame } from "./screen.js";
import { words } from "./words.js";

/** @import { Seat, ToolResult } from "./host.js" */

/** The height that the page's styles take for the screen's, unless the host fixes one. */
const INLINE_HEIGHT = 640;

const host = new Host();
const screen = byId("screen");
let showing = new AbortController();

function followHost() {
  const { theme = "", containerDimensions: size, safeAreaInsets = {} } = host.context;
  const root = document.documentElement;
  root.dataset.theme = theme;
  styled(root, { "screen-height": size?.height ?? Math.min(INLINE_HEIGHT, size?.maxHeight || Infinity) });
  for (const [side, inset] of Object.entries(safeAreaInsets)) styled(root, { [`inset-${side}`]: inset });
}

/** @param {ToolResult} result */
async function open(result) {
  // Some hosts drop _meta from the result that they pass on, but not from the app's own calls.
  const again = () => host.callTool("show-board", { game_id: result.structuredContent?.game_id }).catch(() => null);
  const seat = result.isError ? null : (result._meta?.["periscope/seat"] ?? (await again())?._meta?.["periscope/seat"]);
  if (!seat) return showMessage(h("p", {}, words().noGame));
  // Only the connection that made a game is given its token, so the boards of a conversation share it.
  play({ ...seat, player_token: seat.player_token ?? savedSeat(seat.game_id) });
}

/** @param {Seat} seat */
async function play(seat) {
  showing.abort();
  showing = new AbortController();
  if (seat.player_token) saveSeat(seat.game_id, seat.player_token);
  try {
    play({ ...seat, game_id: await showGame(screen, host, new ToolClient(host, seat), showing.signal) });
  } catch (error) {
    showing.abort();
    if (hasCode(error, "unauthorized")) return showMessage(h("p", {}, words().noSeat));
    const retry = button("retry", t.tryAgain, () => play(seat));
    showMessage(...describe(error), !hasCode(error, "not_found") && retry);
  }
}

/** @param {import("../assets/lib/dom.js").Child[]} children */
function showMessage(...children) {
  fill(screen, h("section", { id: "failure", class: "centered", role: "status" }, ...children));
}

host.addEventListener("context", followHost);
host.addEventListener("ui/resource-teardown", () => showing.abort());
host.addEventListener("ui/notifications/tool-cancelled", () => showMessage(h("p", {}, words().noGame)));
// A host may also pass on the results of the app's own calls.
host.addEventListener("ui/notifications/tool-result", (event) => open(/** @type {CustomEvent} */ (event).detail), {
  once: true,
});
guardTaps();
forgetOldGames();
await host.connect();
useLanguage(host.context.locale ?? navigator.language);
fill(screen, h("div", { class: "centered" }, progress(t.loading)));
new ResizeObserver(() => {
  host.notify("ui/notifications/size-changed", { height: Math.ceil(document.body.getBoundingClientRect().height) });
}).observe(document.body);
