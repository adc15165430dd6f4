// The game screen: a status bar and side panels around the stage, which holds the boards for the current phase.

import { games } from "../games.js";
import { fill, h, styled } from "../lib/dom.js";
import { noteGame } from "../lib/history.js";
import { t } from "../lib/language.js";
import { addressOf, mayTakeFocus } from "../lib/links.js";
import { clearNotice, remind, report } from "../lib/notice.js";
import { progress } from "../lib/progress.js";
import { onSavedElsewhere, savedGame } from "../lib/storage.js";
import { ignoreSecondTap } from "../lib/taps.js";
import { isComputer, isMyTurn, isSolo, mustPlace, seatOf } from "../lib/view.js";
import { peoplePanel } from "../people/panel.js";
import { reviewing } from "../review/review.js";
import { chat } from "./chat.js";
import { commitments } from "./commitment.js";
import { shotEffects } from "./effects.js";
import { invitation, spectatorLink } from "./invite.js";
import { shotLog } from "./log.js";
import { Pace } from "./pace.js";
import { keepGame, RecordClient } from "./record.js";
import { statusBar } from "./status.js";
import { Playback, watching } from "./watch.js";

/** @import { LiveGame } from "../lib/live.js" */

/**
 * @param {HTMLElement} screen
 * @param {LiveGame} live
 * @param {URLSearchParams} link the address's fragment
 */
export function showGame(screen, live, link) {
  /** @type {GameContext} */
  const context = {
    get view() {
      return live.view;
    },
    client: live.client,
    playback: new Playback(live.view, redraw),
    signal: live.signal,
    pendingCell: null,
    reviewing: link.has("review") && live.view.phase === "finished" && live.view.shots.length > 0,
    toggleReview() {
      location.hash = `${link.has("file") ? "file" : addressOf(live.view.id)}${context.reviewing ? "" : "&review"}`;
    },
    redraw,
    async play(send, cell) {
      if (live.busy) return remind(t.stillSending);
      ignoreSecondTap();
      context.pendingCell = cell ?? null;
      return attempt(() => live.move((client) => send(client).finally(() => (context.pendingCell = null))));
    },
    send(send) {
      ignoreSecondTap();
      return attempt(() => live.send(send));
    },
  };

  const [status, invite, ...panels] = [
    statusBar(context),
    invitation(live.view),
    peoplePanel(context),
    chat(context),
    shotLog(),
    commitments(),
  ];
  const effects = shotEffects();
  const pace = new Pace(live.view, redraw);
  const offline = h("div", { id: "offline", role: "status" });
  const top = h("div", { class: "top" }, status.element, invite.element);
  const holder = h("div", { class: "stage-holder" });
  const help = h("details", { class: "card help" });
  const share = !(live.client instanceof RecordClient) && spectatorLink(live.view);
  const side = h("aside", {}, ...panels.map((panel) => panel.element), help, share);
  const element = h("div", { id: "game", class: "game" }, offline, top, holder, effects.element, side);
  // These run after a cell's own listener, so a tap that skips the pause does not also fire.
  element.addEventListener("click", () => pace.skip());
  element.addEventListener("keydown", ({ key }) => ["Enter", " ", "Escape"].includes(key) && pace.skip());
  // On a phone the stage takes the height that the status leaves.
  new ResizeObserver(() => styled(element, { "top-height": top.offsetHeight })).observe(top);
  /** @type {{ create: (context: GameContext) => Stage, stage: Stage } | undefined} */
  let current;
  let notedVersion = -1;

  function redraw() {
    if (live.signal.aborted) return;
    const view = seatOf(live.view) || context.reviewing ? pace.frame(live.view) : context.playback.frame(live.view);
    const create = stageFor(view, context.reviewing);
    const entering = current?.create !== create;
    if (!current || entering) {
      current = { create, stage: create(context) };
      fill(holder, current.stage.element);
      fill(help, ...helpFor(view, current.stage));
      help.open = mustPlace(view) || isSolo(view);
      side.hidden = create === emptyStage;
    }
    for (const component of [status, invite, current.stage, effects, ...panels]) component.update(view);
    if (entering) {
      scrollTo(0, 0);
      if (view.phase !== "finished" && mayTakeFocus()) current.stage.focus?.();
    }
    if (live.connected === offline.hasChildNodes()) fill(offline, !live.connected && progress(t.reconnecting));
    if (notedVersion !== view.version) remember(context);
    notedVersion = view.version;
    // The status bar may grow from turn to turn, but never shrinks, so that the board does not jump under a finger.
    top.style.minHeight = element.dataset.phase === "battle" && view.phase === "battle" ? `${top.offsetHeight}px` : "";
    element.dataset.phase = view.phase;
    element.dataset.turn = live.busy ? "sending" : isMyTurn(view) ? "mine" : "theirs";
  }

  fill(screen, element);
  live.onchange = redraw;
  live.onreconnect = clearNotice;
  onSavedElsewhere(live.view.id, redraw, live.signal);
  redraw();
  speakPageLanguage(context);
}

/**
 * Sends something that the player asked for. A failure is shown, and returned.
 * @param {() => Promise<void>} send
 */
async function attempt(send) {
  clearNotice();
  try {
    await send();
  } catch (error) {
    report(error);
    return error;
  }
}

/**
 * @param {Game} view
 * @param {boolean} inReview
 * @returns {(context: GameContext) => Stage}
 */
function stageFor(view, inReview) {
  if (view.phase === "preparing") return preparing;
  if (view.end_reason === "too_complex") return emptyStage;
  if (inReview) return reviewing;
  if (!seatOf(view)) return watching;
  return mustPlace(view) ? games[view.game].placement : games[view.game].battle;
}

const preparing = () => ({
  element: h("div", { class: "centered" }, h("div", { class: "sonar" }), progress(t.status.preparing)),
  update() {},
});

const emptyStage = () => ({ element: h("div"), update() {} });

/**
 * @param {Game} view
 * @param {Stage} stage
 */
function helpFor(view, { help = [] }) {
  const keys = help.flatMap(([key, effect]) => [h("dt", {}, h("kbd", {}, key)), h("dd", {}, effect)]);
  const usual = [...(view.mode ? [t.modes[view.mode].blurb] : []), ...t[view.game].rules];
  const rules = games[view.game].rules?.(view) ?? usual;
  return [h("summary", {}, t.help), ...rules.map((rule) => h("p", {}, rule)), h("dl", {}, ...keys)];
}

/**
 * Saves the game for the start screen's lists.
 * @param {GameContext} context
 */
function remember(context) {
  const { view, client } = context;
  noteGame(view, client.token);
  if (client.hasToken && savedGame(view.id).listing?.finished) keepGame(context);
}

/**
 * Asks computer players to talk in the page's language. If that fails, they just keep their current one.
 * @param {GameContext} context
 */
function speakPageLanguage({ view, client }) {
  if (client.hasToken && view.locale !== t.locale && view.players.some(isComputer)) {
    client.setLocale(t.locale).catch(() => {});
  }
}
