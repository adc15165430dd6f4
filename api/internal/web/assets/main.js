// Chooses the screen from the address's fragment, which no server or log sees.

import { showGame } from "./game/screen.js";
import { ApiError, GameClient } from "./lib/api.js";
import { button, byId, fill, h } from "./lib/dom.js";
import { t, useLanguage } from "./lib/language.js";
import { LiveGame } from "./lib/live.js";
import { clearNotice, describe, report } from "./lib/notice.js";
import { progress } from "./lib/progress.js";
import { forgetGame, forgetOldGames, localStore, savedSeat, saveSeat } from "./lib/storage.js";
import { guardTaps } from "./lib/taps.js";
import { showHeader } from "./header.js";
import { showStart } from "./start/screen.js";

const screen = byId("screen");
let navigation = new AbortController();

async function route() {
  navigation.abort();
  navigation = new AbortController();
  const { signal } = navigation;
  const link = new URLSearchParams(location.hash.slice(1));
  const id = link.get("game");

  /** @param {unknown} error */
  const fail = (error) => {
    if (signal.aborted) return;
    navigation.abort();
    if (id && error instanceof ApiError && error.code === "not_found") forgetGame(id);
    const actions = h(
      "div",
      { class: "actions" },
      button("retry", t.tryAgain, route),
      id && h("a", { class: "button primary", href: "#" }, t.newGame),
    );
    fill(
      screen,
      h("section", { id: "failure", class: "card centered" }, h("div", { role: "alert" }, ...describe(error)), actions),
    );
  };

  clearNotice();
  document.title = "Periscope";
  fill(screen, h("div", { class: "centered" }, progress(t.loading)));
  try {
    if (!id) return await showStart(screen, signal);
    const { client, view } = await takeSeat(id, link);
    if (signal.aborted) return;
    if (link.has("invite") || link.has("token"))
      history.replaceState(null, "", `#${new URLSearchParams({ game: id })}`);
    const live = new LiveGame(client, view, signal);
    live.onlost = fail;
    showGame(screen, live, link);
  } catch (error) {
    fail(error);
  }
}

/**
 * Opens a game with the link's invite or token, else the saved seat, else none.
 * @param {string} id
 * @param {URLSearchParams} link
 */
async function takeSeat(id, link) {
  const invite = link.get("invite");
  if (invite) {
    try {
      saveSeat(id, (await new GameClient(id).join(invite)).token);
    } catch (error) {
      if (!(error instanceof ApiError && error.code === "seat_taken")) throw error;
      if (!savedSeat(id)) report(error);
    }
  }
  const token = link.get("token") ?? savedSeat(id);
  const client = new GameClient(id, token);
  const view = await client.view();
  // Saved only after the server has accepted it, so a bad link cannot replace a good token.
  if (token) saveSeat(id, token);
  return { client, view };
}

useLanguage(localStore.get("language") ?? navigator.language);
forgetOldGames();
guardTaps();
showHeader(route);
addEventListener("hashchange", route);
route();
