// The page's entry point. It chooses the screen from the URL's fragment, which is never sent to a server.

import { openFile, openKept } from "./game/record.js";
import { showGame } from "./game/screen.js";
import { takeSeat } from "./game/seat.js";
import { applySettings, showHeader } from "./header.js";
import { byId, fill, h } from "./lib/dom.js";
import { isSearch } from "./lib/history.js";
import { t } from "./lib/language.js";
import { isEmbedded } from "./lib/links.js";
import { LiveGame } from "./lib/live.js";
import { clearNotice, describe } from "./lib/notice.js";
import { progress } from "./lib/progress.js";
import { hasCode, keepTrying } from "./lib/request.js";
import { enableSound } from "./lib/sound.js";
import { forgetGame, forgetOldGames, keptRecord } from "./lib/storage.js";
import { guardTaps } from "./lib/taps.js";
import { playerOf } from "./lib/view.js";
import { setTitle } from "./people/attention.js";
import { tellOfJoining } from "./people/news.js";
import { continueSearch } from "./people/search.js";
import { apiKeyFields } from "./start/identity.js";
import { launchOnce } from "./start/launch.js";
import { asksForNewGame, canRemake, launchLinked, remake } from "./start/puzzles.js";
import { showStart } from "./start/screen.js";

/** @import { GameClient } from "./lib/api.js" */

const screen = byId("screen");
let navigation = new AbortController();

async function route() {
  navigation.abort();
  navigation = new AbortController();
  const { signal } = navigation;
  const link = new URLSearchParams(location.hash.slice(1));

  clearNotice();
  setTitle("");
  if (isEmbedded() !== document.documentElement.classList.contains("embed")) {
    document.documentElement.classList.toggle("embed");
    showHeader(route);
  }
  fill(screen, h("div", { class: "centered" }, progress(t.loading)));
  try {
    // Never retried automatically, since a retry could create a second game.
    if (asksForNewGame(link)) return location.replace(await (isEmbedded() ? launchOnce : launchLinked)(link));
    await keepTrying(
      () => show(link, signal),
      signal,
      (error) => showFailure(link, error),
    );
  } catch (error) {
    if (signal.aborted) return;
    if (hasCode(error, "not_found") && canRemake(link.get("game") ?? "")) remakePuzzle(link, signal);
    else showFailure(link, error);
  }
}

/**
 * @param {URLSearchParams} link to a puzzle that the server has forgotten
 * @param {AbortSignal} signal
 */
async function remakePuzzle(link, signal) {
  try {
    const address = await remake(link.get("game") ?? "");
    if (!signal.aborted) location.replace(address);
  } catch (error) {
    if (!signal.aborted) showFailure(link, error);
  }
}

/**
 * @param {URLSearchParams} link
 * @param {AbortSignal} signal
 */
async function show(link, signal) {
  const id = link.get("game");
  const opened = id ? await openGame(id, link) : link.has("file") && (await withView(openFile()));
  if (signal.aborted) return;
  if (!opened) return showStart(screen, signal);
  const live = new LiveGame(opened.client, opened.view, signal);
  const wasSearch = isSearch(live.view);
  live.onmerged = (view) => {
    tellOfJoining(view);
    route();
  };
  live.onlost = (error) => {
    navigation.abort();
    const gone = hasCode(error, "not_found");
    if (gone && (keptRecord(live.view.id) || canRemake(live.view.id))) route();
    else showFailure(link, error, gone && wasSearch && playerOf(live.view, 2).vacant ? t.lobby.ended : undefined);
  };
  showGame(screen, live, link);
  if (opened.onServer) live.start();
  continueSearch(screen, live.view, signal);
}

/**
 * @param {string} id
 * @param {URLSearchParams} link
 */
async function openGame(id, link) {
  try {
    return { ...(await takeSeat(screen, id, link)), onServer: true };
  } catch (error) {
    const kept = hasCode(error, "not_found") && (await withView(await openKept(id)));
    if (!kept) throw error;
    return kept;
  }
}

/** @param {GameClient | null} client */
const withView = async (client) => client && { client, view: await client.view(), onServer: false };

/**
 * @param {URLSearchParams} link
 * @param {unknown} error
 * @param {string} [reason] in place of the error's own words
 */
function showFailure(link, error, reason) {
  const id = link.get("game");
  if (id && hasCode(error, "not_found")) forgetGame(id);
  const needsKey = (link.has("new") || canRemake(id ?? "")) && hasCode(error, "unauthorized");
  /** @param {SubmitEvent} event */
  const onsubmit = (event) => {
    event.preventDefault();
    route();
  };
  const form = h(
    "form",
    { id: "failure", class: "card centered", onsubmit },
    h("h1", { class: "visually-hidden" }, "Periscope"),
    h("div", { role: "alert" }, ...(needsKey ? apiKeyFields() : reason ? [reason] : describe(error))),
    h(
      "div",
      { class: "actions" },
      h("button", { id: "retry" }, t.tryAgain),
      link.size > 0 && h("a", { id: "new-game", class: "button primary", href: "#" }, t.newGame),
    ),
  );
  // Redrawing the same error would take the focus away from its buttons.
  if (screen.textContent !== form.textContent) fill(screen, form);
}

applySettings();
forgetOldGames();
guardTaps();
enableSound();
showHeader(route);
addEventListener("hashchange", route);
route();
