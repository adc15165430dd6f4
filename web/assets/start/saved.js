// The start screen's lists of this browser's games.

import { games } from "../games.js";
import { GameClient } from "../lib/api.js";
import { confirmed } from "../lib/confirm.js";
import { button, fill, h } from "../lib/dom.js";
import { noteGame } from "../lib/history.js";
import { t } from "../lib/language.js";
import { report } from "../lib/notice.js";
import { hasCode } from "../lib/request.js";
import { forgetGame, savedGames } from "../lib/storage.js";
import { isBetweenPeople, isMyTurn, isOfferedRematch, mayResign, mustPlace, titleOf } from "../lib/view.js";
import { followSaved } from "../people/follow.js";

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
 * Draws the lists at once from what was saved, and again whenever a game changes on the server.
 * @param {AbortSignal} signal
 * @param {() => void} onresults called when the player's record may have changed
 */
export function savedGameLists(signal, onresults) {
  const unfinished = h("section", { class: "unfinished" });
  const finished = h("section", { class: "finished" });
  /** @type {Map<string, string>} what a game needs of the player, by its id */
  const needs = new Map();

  function redraw() {
    const focused = document.activeElement?.id;
    const all = entries().sort((a, b) => Number(needs.has(b.id)) - Number(needs.has(a.id)));
    const [open, over] = [false, true].map((done) => all.filter(({ listing }) => Boolean(listing.finished) === done));
    const isPhone = matchMedia("(width < 680px)").matches;
    fillList(unfinished, t.start.unfinished, open.map(item), isPhone ? SHOWN_ON_PHONE : SHOWN);
    fillList(finished, t.start.finished, over.map(item), SHOWN);
    if (focused) document.getElementById(focused)?.focus();
  }

  /** @param {Entry} entry */
  function item(entry) {
    const { id, listing, time } = entry;
    const { outcomes } = listing.parameters?.mode === "puzzle" ? t.puzzle : t.start;
    const state = listing.outcome && outcomes[listing.outcome];
    const when = new Date(time ?? 0).toLocaleString(t.locale, { dateStyle: "medium", timeStyle: "short" });
    const facts = [listing.nth && t.offer.nth(listing.nth), listing.shots && t.start.moves(listing.shots), when]
      .filter(Boolean)
      .join(" · ");
    const variant = listing.parameters && games[listing.game].form?.describe(listing.parameters);
    const link = h(
      "a",
      { id: `open-${id}`, href: `#game=${id}` },
      titleFor(listing),
      variant && h("small", {}, variant),
      h("small", {}, state && h("b", { class: listing.outcome }, state, " · "), facts),
      needs.has(id) && h("small", {}, h("b", { class: "needs" }, needs.get(id))),
    );
    const leave = async () => {
      await discard(entry).catch(report);
      redraw();
      onresults();
    };
    return h("li", {}, link, !listing.finished && button(`discard-${id}`, t.start.discard, leave, "quiet"));
  }

  /**
   * @param {Game} view
   * @param {boolean} justDecided
   */
  function show(view, justDecided) {
    if (isMyTurn(view) || mustPlace(view)) needs.set(view.id, t.status.yourTurn);
    else if (isOfferedRematch(view)) needs.set(view.id, t.rematch.offered);
    else needs.delete(view.id);
    redraw();
    if (justDecided) onresults();
  }

  redraw();
  for (const { id } of entries()) followSaved(id, signal, { onchange: show, ongone: redraw });
  return { unfinished, finished };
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
 * Resigns a game against a person, so that they see it end, or only forgets it if the player has guessed.
 * Any other game is deleted.
 * @param {Entry} entry
 */
async function discard({ id, token, listing }) {
  const client = new GameClient(id, token);
  try {
    const view = await client.view();
    if (view.phase === "finished") return noteGame(view, token);
    const title = titleFor(listing);
    const againstPerson = isBetweenPeople(view) && !view.players.some(({ vacant }) => vacant);
    if (againstPerson && mayResign(view)) {
      const question = { question: t.resignQuestion, detail: t.start.discardResigns(title), action: t.resign };
      if (await confirmed(question)) noteGame(await client.resign(), token);
      return;
    }
    const detail = againstPerson ? t.start.discardKeepsGuess(title) : title;
    if (!(await confirmed({ question: t.start.discardQuestion, detail, action: t.start.discard }))) return;
    // If a friend joined while the dialog was open, the server treats the deletion as resigning.
    if (!againstPerson) await client.delete();
  } catch (error) {
    if (!hasCode(error, "not_found")) throw error;
  }
  forgetGame(id);
}
