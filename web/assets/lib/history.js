// What this browser has played: the start screen's lists, and the player's record against each opponent.

import { localStore, savedGame, saveGame, saveSeat } from "./storage.js";
import { isComputer, isSolo, opponentName, other, playerName, playerOf, seatOf, shotsBy } from "./view.js";

/** Far more results are kept than saved games, since a result is small. */
const RESULTS_KEPT = 2000;

/** @typedef {"won" | "lost" | "drawn"} Outcome */

/**
 * What the start screen says of a game without asking the server.
 * @typedef {object} Listing
 * @property {Game["game"]} game
 * @property {string} rival a name from /v1/opponents, or "" for none
 * @property {string} [rivalName] as shown, if it is not the same in every game
 * @property {number} [seat]
 * @property {Partial<Preset>} [parameters]
 * @property {number} [shots]
 * @property {number} [nth] its number in a series of rematches
 * @property {Outcome} [outcome] once it is decided
 * @property {boolean} [finished]
 */

/** @typedef {Record<string, [game: string, rival: string, outcome: Outcome]>} Results by game id, oldest first */

/**
 * Records a game's progress. If two tabs play each other, the result is counted for the first seat that this browser
 * took.
 * @param {Game} view
 * @param {string | undefined} token
 */
export function noteGame(view, token) {
  const seat = seatOf(view);
  const saved = savedGame(view.id);
  if (!seat || !token || token !== saved.token) return;
  if (view.end_reason === "too_complex") return saveGame(view.id, { unfinished: null, listing: undefined });
  const rival = playerOf(view, other(seat));
  // A search for a stranger is not listed to resume, because the start screen cancels it.
  if (isSearch(view)) return;
  const { game, mode, width, height, fleet, config, difficulty, ships, touching, shoot_again } = view;
  /** @type {Listing} */
  const listing = {
    game,
    rival: isSolo(view) ? "" : isComputer(rival) ? opponentName(rival) : (saved.request?.opponent ?? "human"),
    rivalName: rival.model || rival.name ? playerName(view, rival.player) : undefined,
    seat,
    parameters: { mode, width, height, fleet, config, difficulty, ships, touching, shoot_again },
    shots: shotsBy(view, seat).length,
    nth: view.series?.game,
    outcome: outcomeOf(view, seat),
    finished: view.phase === "finished",
  };
  saveGame(view.id, { unfinished: null, listing });
  if (listing.outcome && !saved.listing?.outcome && listing.rival && !rival.vacant) {
    const earlier = Object.entries(results()).slice(-RESULTS_KEPT);
    localStore.set("results", { ...Object.fromEntries(earlier), [view.id]: [game, listing.rival, listing.outcome] });
  }
}

/** @type {(view: Game) => boolean} whether this browser's game waits for a stranger */
export const isSearch = (view) =>
  Boolean(playerOf(view, 2).vacant) && view.phase !== "finished" && savedGame(view.id).request?.opponent === "anyone";

/**
 * Saves a seat in the rematch of a game. The token is the same in both.
 * @param {string} id
 * @param {string} rematchId
 * @param {string} token
 */
export function saveRematch(id, rematchId, token) {
  const { request, embed, listing } = savedGame(id);
  saveGame(id, { rematched: true });
  // It is listed at once, in case the player leaves before it has been read.
  const unread = listing && { game: listing.game, rival: listing.rival, rivalName: listing.rivalName };
  saveGame(rematchId, { request, embed, listing: savedGame(rematchId).listing ?? unread });
  saveSeat(rematchId, token);
}

/**
 * @param {Game} view
 * @param {number} seat
 * @returns {Outcome | undefined}
 */
function outcomeOf({ end_reason, winner }, seat) {
  if (!end_reason || end_reason === "aborted") return undefined;
  if (end_reason === "draw") return "drawn";
  return winner === seat ? "won" : "lost";
}

/** @type {() => Results} */
const results = () => localStore.get("results") ?? {};

/**
 * @param {Game["game"]} game
 * @param {string} opponent
 * @returns {Record<Outcome, number>}
 */
export function recordAgainst(game, opponent) {
  const record = { won: 0, lost: 0, drawn: 0 };
  for (const [played, rival, outcome] of Object.values(results())) {
    if (played === game && rival === opponent) record[outcome]++;
  }
  return record;
}
