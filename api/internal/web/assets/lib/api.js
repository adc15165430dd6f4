// The whole of the page's use of the API. Another front end can start from this file.

const TRIES = 4;
const LONGEST_PAUSE = 10;

/** A refusal by the server, or with no problem, a failure to reach it. */
export class ApiError extends Error {
  /**
   * @param {Problem | null} problem
   * @param {number} [retryAfter] seconds
   */
  constructor(problem, retryAfter) {
    super(problem?.detail ?? "the server did not answer");
    this.problem = problem;
    this.retryAfter = retryAfter;
    this.code = problem?.code ?? /** @type {const} */ ("unreachable");
  }

  /** Whether the same request may succeed later. */
  get retryable() {
    return !this.problem || this.retryAfter !== undefined;
  }
}

/** @typedef {{ body?: unknown, headers?: Record<string, string>, signal?: AbortSignal }} Options */

/**
 * @template T
 * @param {string} method
 * @param {string} path
 * @param {Options} [options]
 * @returns {Promise<T>}
 */
async function send(method, path, { body, headers, signal } = {}) {
  const init = {
    method,
    headers: { "Content-Type": "application/json", ...headers },
    body: JSON.stringify(body),
    signal,
  };
  let response, reply;
  try {
    response = await fetch(`/v1${path}`, init);
    reply = response.status === 204 ? undefined : await response.json();
  } catch {
    signal?.throwIfAborted();
    throw new ApiError(null);
  }
  if (response.ok) return reply;
  // A proxy's own error is not a problem document.
  throw new ApiError(reply?.code ? reply : null, Number(response.headers.get("Retry-After")) || undefined);
}

/**
 * Sends a request that is safe to repeat, until it gets through.
 * @template T
 * @param {string} method
 * @param {string} path
 * @param {Options} [options]
 * @returns {Promise<T>}
 */
async function sendWithRetries(method, path, options) {
  for (let tries = 1; ; tries++) {
    try {
      return await send(method, path, options);
    } catch (error) {
      if (!(error instanceof ApiError && error.retryable) || tries === TRIES) throw error;
      const seconds = error.retryAfter ?? tries / 2;
      if (seconds > LONGEST_PAUSE) throw error;
      await new Promise((resume) => setTimeout(resume, seconds * 1000));
    }
  }
}

/** @type {() => Promise<Schemas["OpponentList"]>} */
export const listOpponents = () => sendWithRetries("GET", "/opponents");

/** @type {() => Promise<Schemas["PresetList"]>} */
export const listPresets = () => sendWithRetries("GET", "/presets");

/** @type {(position: Schemas["Position"], signal: AbortSignal) => Promise<Analysis>} */
export const analyze = (position, signal) => sendWithRetries("POST", "/analysis", { body: position, signal });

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
  view = () => sendWithRetries("GET", this.#path, { headers: this.#headers });

  /** @type {(after: number) => EventSource} */
  events = (after) => new EventSource(`/v1${this.#path}/events?after=${after}`);

  /** @type {() => Promise<Schemas["Review"]>} */
  review = () => sendWithRetries("GET", `${this.#path}/review`);

  /** @type {() => Promise<Schemas["Explanation"]>} */
  explain = () => send("POST", `${this.#path}/explanation`, { headers: this.#headers });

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
    // crypto.randomUUID is missing on plain-http origins.
    const key = crypto.getRandomValues(new Uint32Array(4)).join("-");
    const headers = { ...this.#headers, "Idempotency-Key": key };
    return sendWithRetries("POST", `${this.#path}/${route}?wait=${this.wait}`, { body, headers });
  }
}
