// The whole of the page's use of the API. Another front end can start from this file and request.js.

import { randomKey, send, sendWithRetries } from "./request.js";

export { ApiError } from "./request.js";

/** Seconds allowed where the server may have to search, or to ask a model. */
const SLOW = 120;

/** @type {() => Promise<Schemas["OpponentList"]>} */
export const listOpponents = () => sendWithRetries("GET", "/opponents");

/** @type {() => Promise<Schemas["PresetList"]>} */
export const listPresets = () => sendWithRetries("GET", "/presets");

/** @type {(position: Schemas["Position"], signal: AbortSignal) => Promise<Analysis>} */
export const analyze = (position, signal) =>
  sendWithRetries("POST", "/analysis", { body: position, signal, timeout: SLOW });

/**
 * A game that is slow to make comes back as "preparing", and the page shows progress.
 * @type {(game: NewGame, apiKey: string | null) => Promise<Game & { token: string }>}
 */
export const createGame = (game, apiKey) =>
  send("POST", `/games?wait=${game.player1 ? 0 : 2}`, { body: game, headers: apiKey ? { "X-API-Key": apiKey } : {} });

/** One game, from the seat that a token holds, or with none, as a spectator. */
export class GameClient {
  /** Seconds for which a move waits for the computer's reply. A later one comes as an event. */
  wait = 0;
  #path;
  /** @type {Record<string, string>} */
  #headers;

  /**
   * @param {string} id
   * @param {string} [token]
   */
  constructor(id, token) {
    this.hasToken = Boolean(token);
    this.#path = `/games/${encodeURIComponent(id)}`;
    this.#headers = token ? { Authorization: `Bearer ${token}` } : {};
  }

  /** @type {(invite: string) => Promise<Game & { token: string }>} */
  join = (invite) => send("POST", `${this.#path}/join`, { body: { invite } });

  /** @type {() => Promise<Game>} */
  view = () => send("GET", this.#path, { headers: this.#headers });

  /** @type {(after: number) => EventSource} */
  events = (after) => new EventSource(`v1${this.#path}/events?after=${after}`);

  /** @type {() => Promise<Schemas["Review"]>} */
  review = () => sendWithRetries("GET", `${this.#path}/review`, { timeout: SLOW });

  /** @type {() => Promise<Schemas["Explanation"]>} */
  explain = () => send("POST", `${this.#path}/explanation`, { headers: this.#headers, timeout: SLOW });

  /** @type {() => Promise<void>} */
  delete = () => send("DELETE", this.#path, { headers: this.#headers });

  /** @type {(placement: Schemas["Placement"]) => Promise<Game>} */
  place = (placement) => this.#move("placement", placement);

  /** @type {(cell: Cell) => Promise<Schemas["AttackOutcome"] & { game: Game }>} */
  attack = (cell) => this.#move("attacks", cell);

  /** @type {(answer: Schemas["Answer"]) => Promise<Game>} */
  answer = (answer) => this.#move("answers", answer);

  /** @type {(guess: Schemas["Guess"]) => Promise<Schemas["GuessOutcome"] & { game: Game }>} */
  guess = (guess) => this.#move("guess", guess);

  /** @type {(remark: Schemas["Remark"]) => Promise<Game>} */
  say = (remark) => this.#move("messages", remark);

  /** @type {() => Promise<Game>} */
  resign = () => this.#move("resignation");

  /**
   * The key makes a repeat harmless when only the reply was lost.
   * @template T
   * @param {string} route
   * @param {unknown} [body]
   * @returns {Promise<T>}
   */
  #move(route, body) {
    const headers = { ...this.#headers, "Idempotency-Key": randomKey() };
    return sendWithRetries("POST", `${this.#path}/${route}?wait=${this.wait}`, { body, headers });
  }
}
