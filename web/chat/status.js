// The bar above the boards, and the remark and the row of actions below them.

import { games } from "../assets/games.js";
import { countdown } from "../assets/game/clock.js";
import { rematchInWords, seriesInWords, statusOf } from "../assets/game/wording.js";
import { renameCells } from "../assets/lib/cells.js";
import { confirmed } from "../assets/lib/confirm.js";
import { button, enable, fill, h, setText } from "../assets/lib/dom.js";
import { t } from "../assets/lib/language.js";
import { announce } from "../assets/lib/notice.js";
import { isMyTurn, playerName, playerOf, seatOf } from "../assets/lib/view.js";
import { waitsForAssistant } from "./message.js";
import { words } from "./words.js";

/** @import { Host } from "./host.js" */

/**
 * @param {GameContext} context
 * @param {() => string} hint replaces the bar's second line, unless it is empty
 * @returns {Component}
 */
export function statusBar(context, hint) {
  const headline = h("h1", { id: "headline" });
  const detail = h("p", { id: "detail" });
  const sending = h("div", { id: "sending" }, h("span", { class: "spinner" }), t.status.sending);
  const clock = countdown(context.signal);
  const series = h("p", { id: "series" });
  const bar = h(
    "header",
    { class: "status" },
    h("span", { class: "status-icon" }),
    h("div", { class: "words" }, headline, sending, detail, series),
    clock.element,
  );

  return {
    element: h("div", { class: "top" }, bar),
    update(view) {
      const me = seatOf(view);
      const [title, usualText] = games[view.game].status?.(view, statusOf(view)) ?? statusOf(view);
      const text = hint() || usualText;
      if (title !== headline.textContent || text !== detail.textContent) announce(`${title} ${text}`);
      setText(headline, title);
      setText(detail, text);
      const ending = view.winner && view.winner === me ? "won" : "over";
      bar.dataset.tone = view.phase === "finished" ? ending : isMyTurn(view) ? "act" : "wait";
      setText(series, [seriesInWords(view), rematchInWords(view)].filter(Boolean).join(" · "));
      clock.update(view);
      // A bar that shrank in battle would move the board under the finger.
      bar.style.minHeight = view.phase === "battle" && view.shots.length > 0 ? `${bar.offsetHeight}px` : "";
    },
  };
}

/**
 * The other player's latest words. The person answers in the chat itself.
 * @returns {Component}
 */
export function latestRemark() {
  const element = h("p", { id: "latest-remark" });
  return {
    element,
    update(view) {
      const said = view.messages.findLast(({ player }) => player !== seatOf(view));
      element.hidden = !said;
      if (!said) return;
      const speaker = h("strong", {}, h("bdi", {}, playerName(view, said.player)));
      fill(element, speaker, " ", h("bdi", {}, renameCells(said.text, view)));
    },
  };
}

/**
 * @param {GameContext} context
 * @param {Host} host
 * @param {{ openPage(): void, remind(): void, rematch(): void }} actions
 * @returns {Component}
 */
export function actionRow(context, host, { openPage, remind, rematch }) {
  const reminder = button("remind", words().remind, remind);
  const again = button("rematch", "", rematch, "primary");
  const resign = button("resign", "", giveUp, "quiet");
  const pin = button("pin", "", togglePin, "quiet");
  const onPage = button("on-page", words().onPage, openPage, "quiet");
  onPage.hidden = !host.capabilities.openLinks;

  async function giveUp() {
    const question = { question: t.resignQuestion, action: t.resign, cancel: t.keepPlaying };
    if (context.view.end_reason || (await confirmed(question))) context.send((client) => client.resign());
  }

  /** The other display mode, if the host has one. */
  function otherMode() {
    const modes = isPinned(host) ? ["inline"] : ["pip", "fullscreen"];
    return modes.find((mode) => host.context.availableDisplayModes?.includes(mode));
  }

  async function togglePin() {
    const granted = await host.request("ui/request-display-mode", { mode: otherMode() }).catch(() => null);
    if (granted) host.updateContext({ displayMode: granted.mode });
  }

  return {
    element: h("div", { class: "actions", id: "chat-actions" }, again, reminder, pin, onPage, resign),
    update(view) {
      const me = seatOf(view);
      const over = view.phase === "finished";
      // The owner of a secret board still answers after guessing.
      const stopped = me > 0 && playerOf(view, me).stopped && !playerOf(view, me).secret;
      reminder.hidden = !waitsForAssistant(view);
      setText(resign, view.end_reason ? t.stopPlaying : t.resign);
      resign.hidden = !me || stopped || over || view.phase === "preparing";
      setText(again, t.rematch[!view.rematch ? "offer" : waitsForAssistant(view) ? "asked" : "accept"]);
      enable(again, !waitsForAssistant(view));
      again.hidden = !me || !over || view.end_reason === "too_complex";
      setText(pin, isPinned(host) ? words().unpin : words().pin);
      pin.hidden = !otherMode();
    },
  };
}

/** @type {(host: Host) => boolean} */
export const isPinned = (host) => (host.context.displayMode ?? "inline") !== "inline";
