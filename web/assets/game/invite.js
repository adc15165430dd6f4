// Bringing other people to a game: the second player, and spectators.

import { h } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { linkField, linkTo } from "../lib/links.js";
import { progress } from "../lib/progress.js";
import { savedGame } from "../lib/storage.js";
import { playerOf, seatOf } from "../lib/view.js";
import { meanwhileButton } from "../people/lobby.js";

/**
 * Until Player 2's seat is taken, offers the creator a link for it, or says that a stranger is awaited.
 * @param {Game} game
 * @returns {Component}
 */
export function invitation({ id }) {
  const { invite, request } = savedGame(id);
  const element = h(
    "section",
    { class: "card invite" },
    invite ? linkField("invite", t.invite.send, linkTo({ game: id, invite })) : progress(t.invite.searching),
    request?.opponent === "anyone" && meanwhileButton(request),
    Boolean(invite) && localHint(),
  );
  return {
    element,
    update(view) {
      const awaited = Boolean(invite) || request?.opponent === "anyone";
      element.hidden = !awaited || !seatOf(view) || !playerOf(view, 2).vacant || view.phase === "finished";
    },
  };
}

/** @param {Game} game */
export function spectatorLink({ id, mode }) {
  // A puzzle has no moves to watch.
  if (mode === "puzzle") return null;
  return h(
    "details",
    { id: "share-game", class: "card" },
    h("summary", {}, t.invite.share),
    linkField("watch", t.invite.watch, linkTo({ game: id })),
    localHint(),
  );
}

function localHint() {
  return ["localhost", "127.0.0.1", "[::1]"].includes(location.hostname) && h("p", { class: "hint" }, t.invite.local);
}
