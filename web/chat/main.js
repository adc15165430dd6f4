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

/** The screen height that the page's styles assume, unless the host sets a lower or a fixed one. */
const INLINE_HEIGHT = 680;

const host = new Host();
const screen = byId("screen");
let showing = new AbortController();

function followHost() {
  const { theme = "", containerDimensions: size, safeAreaInsets = {} } = host.context;
  const root = document.documentElement;
  root.dataset.theme = theme;
  const limit = size?.height ?? size?.maxHeight;
  root.style.setProperty("--height-limit", limit ? `${limit}px` : "none");
  styled(root, { "screen-height": size?.height ?? Math.min(INLINE_HEIGHT, limit || Infinity) });
  for (const [side, inset] of Object.entries(safeAreaInsets)) styled(root, { [`inset-${side}`]: inset });
}

/** @param {ToolResult} result */
async function open(result) {
  if (result.isError) return showRefusal(result);
  const seat = result._meta?.["periscope/seat"] ?? (await askForSeat(result));
  if (!seat) return showMessage(h("p", {}, words().useLink));
  // The first token to act takes the seat, and a later board may be given another or none. So all use the saved one.
  const saved = savedSeat(seat.game_id) ?? (seat.previous_id && savedSeat(seat.previous_id));
  play({ ...seat, player_token: saved || seat.player_token });
}

/**
 * Some hosts drop or replace _meta in the result that they pass on, but keep it in the app's own calls.
 * @param {ToolResult} result
 */
async function askForSeat(result) {
  const { game_id, seat_token } = result.structuredContent ?? {};
  const shown = await host.callTool("show-board", { game_id, seat_token }).catch(() => null);
  return shown?._meta?.["periscope/seat"];
}

/** @param {ToolResult} result */
function showRefusal(result) {
  // The first line is "code: reason". The rest is advice for the model.
  const [firstLine] = (result.content?.[0]?.text ?? "").split("\n");
  const reason = firstLine.replace(/^[a-z_]+: /, "");
  showMessage(h("p", {}, words().refused), h("p", { class: "cause" }, reason));
}

/** @param {Seat} seat */
async function play(seat) {
  showing.abort();
  showing = new AbortController();
  if (seat.player_token) saveSeat(seat.game_id, seat.player_token);
  try {
    const rematchId = await showGame(screen, host, new ToolClient(host, seat), showing.signal);
    play({ ...seat, game_id: rematchId });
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
