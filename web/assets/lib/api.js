// Every API call that the page makes. Another front end can start from this file and request.js.

import { randomKey, send, sendWithRetries, TIMEOUT_SECONDS } from "./request.js";

export { ApiError } from "./request.js";

/** Time limit, in seconds, for requests in which the server may search or call a model. */
const SLOW = 120;

/** @type {(apiKey: string | null) => Record<string, string>} */
const withApiKey = (apiKey) => (apiKey ? { "X-API-Key": apiKey } : {});

/** @type {(token?: string) => Record<string, string>} */
const withToken = (token) => (token ? { Authorization: `Bearer ${token}` } : {});

/** @type {() => Promise<Schemas["OpponentList"]>} */
export const listOpponents = () => sendWithRetries("GET", "/opponents");

/** @type {(ownToken?: string) => Promise<Schemas["Lobby"]>} leaves out the token's own game */
export const listWaiting = (ownToken) => send("GET", "/lobby", { headers: withToken(ownToken) });

/** @type {(game: Game["game"]) => Promise<Schemas["PresetList"]>} */
export const listPresets = (game) => sendWithRetries("GET", `/presets?game=${game}`);

/** @type {(position: Schemas["Position"], signal: AbortSignal) => Promise<Analysis>} */
export const analyze = (position, signal) =>
  sendWithRetries("POST", "/analysis", { body: position, signal, timeout: SLOW });

/** @type {(position: Schemas["MarkedPosition"], signal: AbortSignal) => Promise<Schemas["Hint"]>} */
export const askForHint = (position, signal) =>
  sendWithRetries("POST", "/hint", { body: position, signal, timeout: SLOW });

/** @type {(record: Blob | Schemas["GameRecord"]) => Promise<Schemas["ReviewedGame"]>} */
export const reviewRecord = (record) => sendWithRetries("POST", "/reviews", { body: record, timeout: SLOW });

/**
 * A game that is slow to make comes back as "preparing", and the page shows progress.
 * @param {NewGame} game
 * @param {string | null} apiKey
 * @returns {Promise<Game & { token: string }>}
 */
export function createGame(game, apiKey) {
  const path = `/games?wait=${game.player1 ? 0 : 1}`;
  const headers = withApiKey(apiKey);
  if (game.opponent !== "anyone") return send("POST", path, { body: game, headers });
  // If the reply were lost, a stranger could be matched with a seat that nobody holds. A retry with the same
  // idempotency key recovers that seat.
  return sendWithRetries("POST", path, { body: game, headers: { ...headers, "Idempotency-Key": randomKey() } });
}

/** The calls for one game, made as the token's seat, or as a spectator if there is no token. */
export class GameClient {
  /** How many seconds a move waits for the computer's reply. A slower reply arrives in a later view. */
  wait = 0;
  #path;
  /** @type {Record<string, string>} */
  #headers;

  /**
   * @param {string} id
   * @param {string} [token]
   */
  constructor(id, token) {
    this.token = token;
    this.hasToken = Boolean(token);
    this.#path = `/games/${encodeURIComponent(id)}`;
    this.#headers = withToken(token);
  }

  /**
   * A retry with the same idempotency key gets the same seat.
   * @type {(invitation: Schemas["Invitation"], key: string) => Promise<Game & { token: string }>}
   */
  join = (invitation, key) =>
    sendWithRetries("POST", `${this.#path}/join`, { body: invitation, headers: { "Idempotency-Key": key } });

  /** @type {() => Promise<Game>} */
  view = () => send("GET", this.#path, { headers: this.#headers });

  /**
   * Waits up to `wait` seconds for a version above `after`.
   * @type {(after: number, wait: number, signal: AbortSignal) => Promise<Game>}
   */
  viewAfter = (after, wait, signal) => {
    const path = `${this.#path}?after=${after}&wait=${wait}&follow=true`;
    return send("GET", path, { headers: this.#headers, signal, timeout: wait + TIMEOUT_SECONDS });
  };

  /** @type {() => Promise<Schemas["Review"]>} */
  review = () => sendWithRetries("GET", `${this.#path}/review`, { timeout: SLOW });

  /** @type {() => Promise<Schemas["GameRecord"]>} */
  record = () => sendWithRetries("GET", `${this.#path}/record`, { headers: this.#headers });

  /** @type {(shot: number) => Promise<Schemas["Explanation"]>} */
  explain = (shot) => this.#post("explanation", { body: { shot }, timeout: SLOW });

  /** @type {(locale: Schemas["Locale"]) => Promise<Game>} */
  setLocale = (locale) => this.#post("locale", { body: { locale } });

  /** @type {(apiKey: string | null) => Promise<Game>} */
  rematch = (apiKey) => this.#post("rematch", { headers: withApiKey(apiKey) });

  /** @type {() => Promise<Game>} */
  cancelRematch = () => sendWithRetries("DELETE", `${this.#path}/rematch`, { headers: this.#headers });

  /** @type {() => Promise<void>} */
  delete = () => sendWithRetries("DELETE", this.#path, { headers: this.#headers });

  /** @type {(apiKey: string | null) => Promise<void>} deletes the game, unless someone has joined it */
  callOff = (apiKey) =>
    sendWithRetries("DELETE", `${this.#path}?vacant=true`, { headers: { ...this.#headers, ...withApiKey(apiKey) } });

  /** @type {(placement: Schemas["Placement"]) => Promise<Game>} */
  place = (placement) => this.#move("placement", placement);

  /** @type {(cell: Cell) => Promise<Schemas["AttackOutcome"] & { game: Game }>} */
  attack = (cell) => this.#move("attacks", cell);

  /** @type {(answer: Schemas["Answer"]) => Promise<Game>} */
  answer = (answer) => this.#move("answers", answer);

  /** @type {(guess: Schemas["Guess"]) => Promise<Schemas["GuessOutcome"] & { game: Game }>} */
  guess = (guess) => this.#move("guess", guess);

  /**
   * With `forAnswer`, the reply comes once a model has answered or has failed to.
   * @type {(remark: Schemas["Remark"], forAnswer: boolean) => Promise<Game>}
   */
  say = (remark, forAnswer) => this.#move("messages", remark, forAnswer ? SLOW : 0);

  /** @type {() => Promise<Game>} */
  resign = () => this.#move("resignation");

  /** @type {() => Promise<Game>} */
  claim = () => this.#move("claim");

  /**
   * The idempotency key makes a retry safe if the move arrived and only the reply was lost.
   * @template T
   * @param {string} route
   * @param {unknown} [body]
   * @returns {Promise<T>}
   */
  #move(route, body, wait = this.wait) {
    const headers = { "Idempotency-Key": randomKey() };
    return this.#post(`${route}?wait=${wait}`, { body, headers, timeout: wait + TIMEOUT_SECONDS });
  }

  /**
   * @template T
   * @param {string} route a route that is safe to retry
   * @param {import("./request.js").Options} options
   * @returns {Promise<T>}
   */
  #post(route, options) {
    const headers = { ...this.#headers, ...options.headers };
    return sendWithRetries("POST", `${this.#path}/${route}`, { ...options, headers });
  }
}
