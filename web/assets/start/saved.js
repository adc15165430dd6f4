// The start screen's lists of this browser's games.

import { games } from "../games.js";
import { GameClient } from "../lib/api.js";
import { confirmed } from "../lib/confirm.js";
import { button, fill, h } from "../lib/dom.js";
import { noteGame } from "../lib/history.js";
import { t } from "../lib/language.js";
import { report } from "../lib/notice.js";
import { hasCode } from "../lib/request.js";
import { forgetGame, keptRecord, savedGames, savedSeat, tabStore } from "../lib/storage.js";
import { isComputer, isSolo, other, playerOf, seatOf, titleOf } from "../lib/view.js";

/** @import { Listing } from "../lib/history.js" */

/** @typedef {{ id: string, token?: string, time?: number, listing: Listing }} Entry */

/** How many of each list show before "more". */
const SHOWN = 4;

/** On a phone, more unfinished games would push the choice of game off the screen. */
const SHOWN_ON_PHONE = 1;

/** @type {() => Entry[]} */
const entries = () =>
  savedGames().flatMap(({ id, token, time, unfinished, listing = unfinished }) =>
    listing && listing.game in games ? { id, token, time, listing } : [],
  );

/**
 * Draws the lists at once from what was saved, and again when the server has said how each game stands.
 * @param {AbortSignal} signal
 * @param {() => void} onresults called when the player's record may have changed
 */
export function savedGameLists(signal, onresults) {
  const unfinished = h("section", { class: "unfinished" });
  const finished = h("section", { class: "finished" });
  /** @type {Set<string>} */
  const myTurn = new Set();

  function redraw() {
    const focused = document.activeElement?.id;
    const all = entries();
    const [open, over] = [false, true].map((done) => all.filter(({ listing }) => Boolean(listing.finished) === done));
    const isPhone = matchMedia("(width < 680px)").matches;
    fillList(unfinished, t.start.unfinished, open.map(item), isPhone ? SHOWN_ON_PHONE : SHOWN);
    fillList(finished, t.start.finished, over.map(item), SHOWN);
    if (focused) document.getElementById(focused)?.focus();
  }

  /** @param {Entry} entry */
  function item(entry) {
    const { id, listing, time } = entry;
    const state = listing.outcome ? t.start.outcomes[listing.outcome] : myTurn.has(id) && t.status.yourTurn;
    const when = new Date(time ?? 0).toLocaleString(t.locale, { dateStyle: "medium", timeStyle: "short" });
    const facts = [listing.shots && t.start.moves(listing.shots), when].filter(Boolean).join(" · ");
    const variant = listing.parameters && games[listing.game].form?.describe(listing.parameters);
    const link = h(
      "a",
      { id: `open-${id}`, href: `#game=${id}` },
      titleFor(listing),
      variant && h("small", {}, variant),
      h("small", {}, state && h("b", { class: listing.outcome }, state, " · "), facts),
    );
    const leave = async () => {
      await discard(entry).catch(report);
      redraw();
      onresults();
    };
    return h("li", {}, link, !listing.finished && button(`discard-${id}`, t.start.discard, leave, "quiet"));
  }

  async function refresh() {
    // A finished game whose record is kept can be opened after the server has forgotten it.
    for (const { id, token } of entries().filter(({ id, listing }) => !listing.finished || !keptRecord(id))) {
      if (signal.aborted) return;
      try {
        const view = await new GameClient(id, token).view();
        if (view.current_player === seatOf(view)) myTurn.add(id);
        noteGame(view, token);
      } catch (error) {
        if (hasCode(error, "not_found")) forgetGame(id);
      }
    }
    redraw();
    onresults();
  }

  redraw();
  if (entries().length > 0) refresh();
  return { unfinished, finished };
}

/** Cancels the search for a stranger that this tab has left, so that nobody is matched with an absent player. */
export async function leaveLobby() {
  const id = tabStore.get("lobby");
  if (!id) return;
  tabStore.set("lobby", null);
  // If this fails, the server soon stops offering the game anyway.
  await new GameClient(id, savedSeat(id)).delete().catch(() => {});
  forgetGame(id);
}

/** @param {Listing} listing */
function titleFor({ game, rival, rivalName, parameters }) {
  const against = rival ? (rivalName ?? titleOf(rival)) : parameters?.mode && t.modes[parameters.mode].title;
  return [t[game].title, against].filter(Boolean).join(" · ");
}

/**
 * @param {HTMLElement} section
 * @param {string} title
 * @param {HTMLElement[]} items
 * @param {number} shown
 */
function fillList(section, title, items, shown) {
  const rest = items.slice(shown);
  const open = section.querySelector("details")?.open;
  section.hidden = items.length === 0;
  fill(
    section,
    h("h2", {}, title),
    h("ul", {}, ...items.slice(0, shown)),
    rest.length > 0 && h("details", { open }, h("summary", {}, t.start.older(rest.length)), h("ul", {}, ...rest)),
  );
}

/**
 * Resigns a game against a person, so that they see it end. Any other game is deleted.
 * @param {Entry} entry
 */
async function discard({ id, token, listing }) {
  const client = new GameClient(id, token);
  try {
    const view = await client.view();
    const rival = playerOf(view, other(seatOf(view)));
    const againstPerson = !isSolo(view) && !isComputer(rival) && !rival.vacant;
    const question = againstPerson
      ? { question: t.resignQuestion, detail: t.start.discardResigns(titleFor(listing)), action: t.resign }
      : { question: t.start.discardQuestion, detail: titleFor(listing), action: t.start.discard };
    if (view.phase === "finished") return noteGame(view, token);
    if (!(await confirmed(question))) return;
    // If a friend joined while the dialog was open, the server treats the deletion as resigning.
    if (!againstPerson) await client.delete();
    else if (!playerOf(view, seatOf(view)).stopped || view.phase === "disclosure") {
      return noteGame(await client.resign(), token);
    }
  } catch (error) {
    if (!hasCode(error, "not_found")) throw error;
  }
  forgetGame(id);
}
