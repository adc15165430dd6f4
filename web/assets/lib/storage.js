// What the browser remembers. The number in the prefix is the format's version.

const PREFIX = "periscope.1.";
const GAME = "game.";
const RECORD = "record.";
const GAMES_KEPT = 40;
/** The longest record that is kept, so that all saved games fit well within the browser's storage quota. */
const MAX_RECORD_LENGTH = 50_000;

/** Reads and writes JSON. Where storage is forbidden or full, values last until a reload. */
class Store {
  /** @type {Map<string, string>} */
  #unsaved = new Map();
  #open;

  /** @param {() => Storage} open */
  constructor(open) {
    this.#open = open;
  }

  /** @param {string} key */
  get(key) {
    try {
      return JSON.parse(this.#unsaved.get(key) ?? this.#open().getItem(PREFIX + key) ?? "null");
    } catch {
      return null;
    }
  }

  /**
   * @param {string} key
   * @param {unknown} value null removes it
   */
  set(key, value) {
    try {
      if (value === null) this.#open().removeItem(PREFIX + key);
      else this.#open().setItem(PREFIX + key, JSON.stringify(value));
      this.#unsaved.delete(key);
    } catch {
      this.#unsaved.set(key, JSON.stringify(value));
    }
  }

  keys() {
    try {
      return Object.keys(this.#open()).flatMap((key) => (key.startsWith(PREFIX) ? key.slice(PREFIX.length) : []));
    } catch {
      return [];
    }
  }
}

export const localStore = new Store(() => localStorage);
export const tabStore = new Store(() => sessionStorage);

/**
 * @typedef {object} SavedGame
 * @property {number} [time] when it was last saved
 * @property {string} [token] the first seat that this browser took
 * @property {string} [invite]
 * @property {NewGame} [request] how it was created, to play again
 * @property {string} [embed] the embedded link that made it
 * @property {boolean} [rematched] whether its rematch has been saved
 * @property {string} [joinKey] the idempotency key for retrying a join
 * @property {import("./history.js").Listing} [listing] what the start screen shows
 * @property {{ game: Game["game"], rival: string } | null} [unfinished] the first release's `listing`
 * @property {(string | null)[]} [commitments] as first seen, by seat
 * @property {Record<number, (Ship | null)[]>} [fleets] by seat
 * @property {Record<string, Record<string, import("../identifier/marks.js").Note>>} [sheets] by "seat:board", then "x,y"
 * @property {boolean} [secret] whether Player 1 kept their board secret
 * @property {boolean} [disclosed] whether they had to show it
 * @property {number} [hints] how many were taken
 * @property {string} [clues] a puzzle's rows, once it has been shown
 */

/** @type {(id: string) => SavedGame} */
export const savedGame = (id) => localStore.get(GAME + id) ?? {};

/**
 * Writes only if something changed. Other tabs redraw on each write and save in turn, which would otherwise loop.
 * @param {string} id
 * @param {SavedGame} changes
 */
export function saveGame(id, changes) {
  const before = savedGame(id);
  const after = { ...before, ...changes };
  if (JSON.stringify(after) !== JSON.stringify(before)) localStore.set(GAME + id, { ...after, time: Date.now() });
}

/**
 * Calls back when another tab has changed a key of localStore.
 * @param {string} key
 * @param {() => void} listener
 * @param {AbortSignal} [signal]
 */
export function onSetElsewhere(key, listener, signal) {
  addEventListener("storage", (event) => event.key === PREFIX + key && listener(), { signal });
}

/** @type {(id: string, listener: () => void, signal: AbortSignal) => void} */
export const onSavedElsewhere = (id, listener, signal) => onSetElsewhere(GAME + id, listener, signal);

/** @param {string} id */
export function forgetGame(id) {
  localStore.set(GAME + id, null);
  localStore.set(RECORD + id, null);
}

/** @type {(id: string) => Schemas["GameRecord"] | null} */
export const keptRecord = (id) => localStore.get(RECORD + id);

/**
 * @param {string} id
 * @param {Schemas["GameRecord"]} record
 */
export function keepRecord(id, record) {
  if (JSON.stringify(record).length <= MAX_RECORD_LENGTH) localStore.set(RECORD + id, record);
}

/** Lists the saved games, newest first. */
export function savedGames() {
  const ids = localStore.keys().flatMap((key) => (key.startsWith(GAME) ? key.slice(GAME.length) : []));
  return ids.map((id) => ({ id, ...savedGame(id) })).sort((a, b) => (b.time ?? 0) - (a.time ?? 0));
}

/** An unfinished game against a person is kept however old, since it may last weeks and its token is only here. */
export function forgetOldGames() {
  for (const { id, listing } of savedGames().slice(GAMES_KEPT)) {
    if (!listing || listing.finished || !isAgainstPerson(listing)) forgetGame(id);
  }
}

/** @type {(listing: import("./history.js").Listing) => boolean} */
export const isAgainstPerson = ({ rival }) => rival === "human" || rival === "anyone";

/**
 * A tab keeps its own seat, so that two tabs of one browser can play each other.
 * @param {string} id
 * @param {string} token
 */
export function saveSeat(id, token) {
  tabStore.set(`seat.${id}`, token);
  saveGame(id, { token: savedGame(id).token ?? token });
}

/** @type {(id: string) => string | undefined} */
export const savedSeat = (id) => tabStore.get(`seat.${id}`) ?? savedGame(id).token;
