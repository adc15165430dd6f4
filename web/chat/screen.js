// One game in the chat: the page's own stages, between a status bar and a row of actions.

import { Board } from "../assets/board/board.js";
import { stageLayout } from "../assets/game/stage.js";
import { games } from "../assets/games.js";
import { fill, h, styled } from "../assets/lib/dom.js";
import { t } from "../assets/lib/language.js";
import { clearNotice, notify, remind, report } from "../assets/lib/notice.js";
import { progress } from "../assets/lib/progress.js";
import { hasCode } from "../assets/lib/request.js";
import { onSavedElsewhere } from "../assets/lib/storage.js";
import { ignoreSecondTap } from "../assets/lib/taps.js";
import { isMyTurn, isSolo, mustPlace, seatOf } from "../assets/lib/view.js";
import { follow } from "./follow.js";
import { messageFor, waitsForAssistant } from "./message.js";
import { actionRow, isPinned, latestRemark, statusBar } from "./status.js";
import { words } from "./words.js";

/** @import { ToolClient } from "./client.js" */
/** @import { Host } from "./host.js" */

/** A host may leave the board's message in the input box without saying so. A late answer is the only sign. */
const HINT_DELAY_MS = 4000;
/** The hosts that are known to do that, where the hint shows at once. */
const ONLY_PREFILLS = /Visual Studio Code/;

/**
 * Shows a game until it has a rematch or `signal` is aborted.
 * @param {HTMLElement} screen
 * @param {Host} host
 * @param {ToolClient} client
 * @param {AbortSignal} signal
 * @returns {Promise<string>} the rematch's id; rejects when the game can no longer be followed
 */
export async function showGame(screen, host, client, signal) {
  let view = await client.view();
  let busy = false;
  /** The version on which this board sent a move whose outcome it has yet to see. */
  let movedAt = Infinity;
  /** The version that the assistant was told of and is late to answer. */
  let unansweredAt = -1;
  /** @type {(id: string) => void} */
  let onrematch = () => {};

  /** @type {GameContext} */
  // @ts-expect-error The stages for play use neither a review nor a playback, and only ToolClient's moves.
  const context = {
    get view() {
      return view;
    },
    signal,
    pendingCell: null,
    redraw,
    async play(request, cell) {
      if (busy) return remind(t.stillSending);
      busy = true;
      context.pendingCell = cell ?? null;
      redraw();
      const failure = await context.send(request);
      busy = false;
      context.pendingCell = null;
      redraw();
      return failure;
    },
    async send(request) {
      ignoreSecondTap();
      clearNotice();
      movedAt = view.version;
      try {
        const reply = await request(context.client);
        accept("version" in reply ? reply : reply.game);
        movedAt = Infinity;
      } catch (error) {
        if (!hasCode(error, "unreachable")) movedAt = Infinity;
        report(error);
        return error;
      }
    },
  };
  Object.assign(context, { client });

  const hint = () => (unansweredAt === view.version && waitsForAssistant(view) ? words().pressEnter : "");
  const status = statusBar(context, hint);
  const remark = latestRemark();
  const actions = actionRow(context, host, {
    openPage,
    remind: tell,
    rematch: () => context.send(client.rematch),
  });
  const offline = h("div", { id: "offline", role: "status" });
  const holder = h("div", { class: "stage-holder" });
  const element = h(
    "div",
    { id: "game", class: "game" },
    offline,
    status.element,
    holder,
    remark.element,
    actions.element,
  );
  const bars = [status.element, remark.element, actions.element];
  const fitStage = () => styled(element, { "bars-height": bars.reduce((sum, bar) => sum + bar.offsetHeight, 0) });
  // Deferred, as it resizes the body, which has an observer of its own.
  const observer = new ResizeObserver(() => setTimeout(fitStage));
  for (const bar of bars) observer.observe(bar);
  /** @type {{ create: (context: GameContext) => Stage, stage: Stage } | undefined} */
  let current;

  /**
   * A move's reply may be lost, so the assistant is told by whichever view first shows the move.
   * @param {Game} latest
   */
  function accept(latest) {
    fill(offline);
    if (latest.version < view.version) return;
    view = latest;
    if (view.version > movedAt && (waitsForAssistant(view) || (view.phase === "finished" && !view.rematch))) {
      movedAt = Infinity;
      tell();
    }
    if (view.rematch?.id) onrematch(view.rematch.id);
    else redraw();
  }

  async function tell() {
    ignoreSecondTap();
    const content = [{ type: "text", text: messageFor(view, isPinned(host)) }];
    const { version } = view;
    if (!(await host.ask("ui/message", { role: "user", content }))) return notify(words().notSent);
    const showHint = () => {
      unansweredAt = version;
      redraw();
    };
    setTimeout(showHint, ONLY_PREFILLS.test(host.name) ? 0 : HINT_DELAY_MS);
  }

  async function openPage() {
    // The page accepts the board's token only once it holds the seat.
    const vacant = view.players.some((player) => player.vacant);
    if (vacant && (await context.send(client.join))) return;
    host.ask("ui/open-link", { url: client.link });
  }

  function redraw() {
    if (signal.aborted) return;
    const create = stageFor(view);
    if (current?.create !== create) {
      // A board that appears by itself must not take the focus from the chat's input.
      const focused = Boolean(current) && document.hasFocus();
      current = { create, stage: create(context) };
      fill(holder, current.stage.element);
      if (focused) current.stage.focus?.();
    }
    for (const component of [status, current.stage, remark, actions]) component.update(view);
    element.dataset.phase = view.phase;
    element.dataset.turn = busy ? "sending" : isMyTurn(view) ? "mine" : "theirs";
  }

  if (view.rematch?.id) return view.rematch.id;
  fill(screen, element);
  redraw();
  host.addEventListener("context", redraw, { signal });
  onSavedElsewhere(view.id, redraw, signal);
  return new Promise((resolve, reject) => {
    onrematch = resolve;
    const onoffline = () => fill(offline, progress(t.reconnecting));
    follow(client, signal, { version: () => view.version, onview: accept, onoffline }).catch(reject);
  });
}

/**
 * @param {Game} view
 * @returns {(context: GameContext) => Stage}
 */
function stageFor(view) {
  if (view.phase === "preparing" || view.end_reason === "too_complex") return nothing;
  if (!seatOf(view)) return watching;
  return mustPlace(view) ? games[view.game].placement : games[view.game].battle;
}

const nothing = () => ({ element: h("div"), update() {} });

/**
 * @param {GameContext} context
 * @returns {Stage}
 */
function watching({ view }) {
  const boards = (isSolo(view) ? [2] : [1, 2]).map((owner) => new Board(view, owner));
  const { element } = stageLayout("watching", {
    board: boards[0].element,
    second: boards[1]?.element,
    info: [games[view.game].info?.(view)],
    controls: [],
  });
  return { element, update: (latest) => boards.forEach((board) => board.show(latest)) };
}
