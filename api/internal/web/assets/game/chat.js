// The chat, which the page calls the radio. Messages are untrusted, so they are only ever set as text.

import { nameOf } from "../lib/cells.js";
import { button, enable, fill, h } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { announce, report } from "../lib/notice.js";
import { progress } from "../lib/progress.js";
import { isSolo, other, playerName, playerOf, seatOf, shotsBy } from "../lib/view.js";

const TOAST_MS = 5000;

/**
 * @param {GameContext} context
 * @returns {Component}
 */
export function chat(context) {
  const me = seatOf(context.view);
  const rival = playerOf(context.view, me ? other(me) : 2);
  const thread = h("ol", { id: "thread", tabindex: 0, "aria-label": t.radio.title, "data-empty": t.radio.silent });
  const [thinking, working] = [h("div", { id: "thinking" }), h("div")];
  // On a narrow screen the thread is out of sight, so new talk also shows at the top.
  const toast = h("div", { class: "toast", "aria-hidden": "true" });
  const explain = button("explain", t.radio.explain, requestExplanation);
  const element = h(
    "section",
    { class: "card chat" },
    h("h2", {}, t.radio.title),
    thread,
    toast,
    thinking,
    working,
    rival.kind === "human" ? me > 0 && messageForm(context) : context.client.hasToken && explain,
  );
  let shown = 0;
  let loaded = false;
  let thinkingName = "";
  let explaining = false;

  /**
   * @param {"own" | "rival" | "explanation"} kind
   * @param {string} speaker
   * @param {string} text
   */
  function append(kind, speaker, text) {
    const item = h("li", { class: kind }, h("small", {}, speaker), h("p", { dir: "auto" }, text));
    thread.append(item);
    thread.scrollTop = item.offsetTop;
    if (!loaded) return;
    announce(`${speaker}: ${text}`);
    if (kind !== "rival") return;
    const line = h("p", {}, h("strong", {}, speaker), " ", text);
    fill(toast, line);
    setTimeout(() => line.remove(), TOAST_MS);
  }

  async function requestExplanation() {
    const shot = shotsBy(context.view, 2).at(-1);
    if (!shot) return;
    explaining = true;
    fill(working, progress(t.radio.asking));
    context.redraw();
    try {
      const { text, source } = await context.client.explain();
      const heading = t.radio.why(playerName(context.view, 2), nameOf(shot));
      append("explanation", source === "fallback" ? `${heading} · ${t.fallback}` : heading, text);
    } catch (error) {
      report(error);
    }
    explaining = false;
    fill(working);
    context.redraw();
  }

  return {
    element,
    update(view) {
      for (const { player, text } of view.messages.slice(shown))
        append(player === me ? "own" : "rival", playerName(view, player), text);
      shown = Math.max(shown, view.messages.length);
      loaded = true;
      // A computer has nothing to say before the battle.
      element.hidden = isSolo(view) || (rival.kind !== "human" && view.phase === "placementP1");

      // A paced spectator may be behind, and the server explains only its latest move.
      const caughtUp = view.shots.length === context.view.shots.length;
      enable(explain, !explaining && caughtUp && shotsBy(view, 2).length > 0);
      const mover = caughtUp && view.current_player;
      const model = mover && playerOf(view, mover).kind === "llm" ? playerName(view, mover) : "";
      if (model !== thinkingName) fill(thinking, model && progress(t.radio.thinking(model)));
      thinkingName = model;
    },
  };
}

/** @param {GameContext} context */
function messageForm(context) {
  const input = h("input", {
    id: "remark",
    maxlength: 280,
    autocomplete: "off",
    placeholder: t.radio.say,
    "aria-label": t.radio.say,
  });
  const form = h("form", { class: "remark" }, input, h("button", {}, t.radio.send));
  form.onsubmit = async (event) => {
    event.preventDefault();
    const text = input.value.trim();
    if (!text) return;
    await context.send(async (client) => {
      const view = await client.say({ text });
      input.value = "";
      return view;
    });
  };
  return form;
}
