// Takes a seat in a game, from a link or from what the browser has saved.

import { GameClient } from "../lib/api.js";
import { confirmed } from "../lib/confirm.js";
import { fill, h } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { addressOf, mayTakeFocus } from "../lib/links.js";
import { report } from "../lib/notice.js";
import { hasCode, randomKey } from "../lib/request.js";
import { forgetGame, savedGame, savedSeat, saveGame, saveSeat } from "../lib/storage.js";
import { ignoreSecondTap } from "../lib/taps.js";
import { playerName, playerOf } from "../lib/view.js";
import { nameField, savedName } from "../start/identity.js";

/**
 * Opens a game with the link's invite or token, else the saved seat, else none.
 * @param {HTMLElement} screen
 * @param {string} id
 * @param {URLSearchParams} link
 */
export async function takeSeat(screen, id, link) {
  const invite = link.get("invite");
  if (invite) await acceptInvite(screen, id, invite);
  const token = link.get("token") ?? savedSeat(id);
  const client = new GameClient(id, token);
  const view = await client.view();
  // Saved only after the server has accepted it, so a bad link cannot replace a good token.
  if (token) saveSeat(id, token);
  if (invite || link.has("token")) history.replaceState(null, "", addressOf(id));
  if (token && view.id !== id) return { client: new GameClient(followMerge(id, view, token), token), view };
  return { client, view };
}

/**
 * Moves what is saved of a waiting game to the game that the server has merged it into, and returns that game's id.
 * @param {string} id
 * @param {Game} view in which this player has seat 2
 * @param {string} token
 */
export function followMerge(id, view, token) {
  const { request, fleets, sheets } = savedGame(id);
  // Another tab may have moved it already.
  if (request) {
    saveGame(view.id, { request, fleets: fleets && { 2: fleets[1] }, sheets: sheets && { "2:2": sheets["1:1"] } });
  }
  saveSeat(view.id, token);
  forgetGame(id);
  history.replaceState(null, "", location.hash.replace(id, view.id));
  return view.id;
}

/**
 * @param {HTMLElement} screen
 * @param {string} id
 * @param {string} invite
 */
async function acceptInvite(screen, id, invite) {
  const client = new GameClient(id);
  const view = await client.view();
  const vacant = view.players.some((player) => player.vacant);
  const isHost = savedGame(id).invite === invite;
  if (isHost && !(vacant && (await confirmed(t.invite.own)))) return;
  if (!isHost && vacant) await askName(screen, view);
  // The key is saved first, so that a reload can repeat a join whose reply was lost.
  const { joinKey = randomKey() } = savedGame(id);
  saveGame(id, { joinKey });
  try {
    const name = (!isHost && savedName()) || undefined;
    saveSeat(id, (await client.join({ invite, name }, joinKey)).token);
  } catch (error) {
    if (!hasCode(error, "seat_taken")) throw error;
    if (!savedSeat(id)) report(error);
  }
}

/**
 * Asks even someone whose name is saved, because opening a link must not take the seat and start the clock.
 * @param {HTMLElement} screen
 * @param {Game} view
 * @returns {Promise<void>}
 */
function askName(screen, view) {
  return new Promise((resolve) => {
    /** @param {SubmitEvent} event */
    const onsubmit = (event) => {
      event.preventDefault();
      ignoreSecondTap();
      resolve();
    };
    // An assistant invites as Player 2.
    const host = playerName(view, playerOf(view, 1).vacant ? 2 : 1);
    const form = h(
      "form",
      { class: "card centered", onsubmit },
      h("h1", {}, t.invite.heading(host, t[view.game].title)),
      view.move_seconds !== undefined && h("p", {}, t.start.perMove(view.move_seconds), h("br"), t.invite.clockStarts),
      nameField(),
      h("button", { id: "join", class: "primary" }, t.invite.join),
    );
    fill(screen, form);
    if (mayTakeFocus()) form.querySelector("input")?.focus();
  });
}
