// Sends every request to the server. Each has a time limit, and those that are safe to repeat are retried.

const TRIES = 3;
export const TIMEOUT_SECONDS = 8;
const LONGEST_PAUSE_SECONDS = 10;

/** An error response from the server or, if it has no problem document, a failure to reach the server. */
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

/** @type {(error: unknown, code: ApiError["code"]) => boolean} */
export const hasCode = (error, code) => error instanceof ApiError && error.code === code;

/**
 * @typedef {object} Options
 * @property {unknown} [body] sent as JSON, unless it is a Blob
 * @property {Record<string, string>} [headers]
 * @property {AbortSignal} [signal]
 * @property {number} [timeout] seconds for each try
 */

/**
 * Sends a request once. Paths are relative to the page, which may be under a sub-path.
 * @template T
 * @param {string} method
 * @param {string} path
 * @param {Options} [options]
 * @returns {Promise<T>}
 */
export async function send(method, path, { body, headers, signal, timeout = TIMEOUT_SECONDS } = {}) {
  const deadline = AbortSignal.timeout(timeout * 1000);
  let response, reply;
  try {
    response = await fetch(`v1${path}`, {
      method,
      headers: Object.entries({ "Content-Type": "application/json", ...headers }).map(asHeader),
      body: body instanceof Blob ? body : JSON.stringify(body),
      signal: signal ? AbortSignal.any([signal, deadline]) : deadline,
    });
    reply = response.status === 204 ? undefined : await response.json();
  } catch {
    signal?.throwIfAborted();
    throw new ApiError(null);
  }
  if (response.ok) return reply;
  // An error from a proxy is not a problem document.
  throw new ApiError(reply?.code ? reply : null, Number(response.headers.get("Retry-After")) || undefined);
}

/**
 * fetch throws on a header with a character such as a curly quote, which looks like a network failure. With the
 * character replaced, the server refuses the key or token, and the player gets a useful error.
 * @type {(header: [string, string]) => [string, string]}
 */
const asHeader = ([name, value]) => [name, value.replace(/[^ -~]/g, "?")];

/**
 * Sends a request that is safe to repeat, a few times if need be.
 * @template T
 * @param {string} method
 * @param {string} path
 * @param {Options} [options]
 * @returns {Promise<T>}
 */
export async function sendWithRetries(method, path, options) {
  for (let tries = 1; ; tries++) {
    try {
      return await send(method, path, options);
    } catch (error) {
      if (!(error instanceof ApiError && error.retryable) || tries === TRIES) throw error;
      const seconds = error.retryAfter ?? tries / 2;
      if (seconds > LONGEST_PAUSE_SECONDS) throw error;
      await pause(seconds);
    }
  }
}

/**
 * Loads something that a screen needs, retrying while the server is unreachable or busy. It rejects on any other error,
 * and once `signal` is aborted.
 * @template T
 * @param {() => Promise<T>} load
 * @param {AbortSignal} signal
 * @param {(error: ApiError) => void} onfailure called before each pause
 * @returns {Promise<T>}
 */
export async function keepTrying(load, signal, onfailure) {
  for (;;) {
    try {
      return await load();
    } catch (error) {
      signal.throwIfAborted();
      if (!(error instanceof ApiError && error.retryable)) throw error;
      onfailure(error);
      await pause(error.retryAfter ?? 1 + 2 * Math.random());
      signal.throwIfAborted();
    }
  }
}

/** @param {number} seconds */
export const pause = (seconds) => new Promise((resume) => setTimeout(resume, seconds * 1000));

/** A key for `Idempotency-Key`. crypto.randomUUID is missing on plain-http origins. */
export const randomKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");
