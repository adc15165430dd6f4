// Keeps a game's view current by long polling. The request carries the seat's token, which EventSource cannot send,
// so the server counts the player as present for as long as it is held.

import { ApiError } from "./request.js";
import { streams } from "./streams.js";
import { isBetweenPeople } from "./view.js";

/** @import { GameClient } from "./api.js" */

/** How long the server is asked to hold a request. */
const WAIT_SECONDS = 25;
/** Whether the other person is connected changes with no new version, so the view is read more often. */
const PRESENCE_WAIT_SECONDS = 5;
/** The pause after a request that failed, or that was not held. */
const POLL_MS = 2000;

export class LiveGame {
  /** Whether a move has been sent and not yet answered. */
  busy = false;
  connected = true;
  onchange = () => {};
  onreconnect = () => {};
  /**
   * Called when the server has merged this waiting game into another, which has another id.
   * @type {(view: Game) => void}
   */
  onmerged = () => {};
  /**
   * Called when the game can no longer be followed, as when it has expired.
   * @type {(error: unknown) => void}
   */
  onlost = () => {};

  /** Ends the request that the server is holding. */
  #hold = new AbortController();
  /** @type {Promise<unknown>} settles when the latest move has arrived or failed */
  #moved = Promise.resolve();
  #endPause = () => {};

  /**
   * @param {GameClient} client
   * @param {Game} view
   * @param {AbortSignal} signal stops following the game
   */
  constructor(client, view, signal) {
    this.client = client;
    this.view = view;
    this.signal = signal;
    // A built-in player replies at once, so its shot can come in the response to ours.
    client.wait = view.players.some(({ kind }) => kind === "llm") ? 0 : 1;
  }

  /** Begins to follow the game on the server. */
  start() {
    const { signal } = this;
    const hangUp = () => this.#hold.abort();
    signal.addEventListener("abort", hangUp);
    streams.onrevoked = hangUp;
    // A frozen tab cannot tell its player anything, so the server must not think that they are present.
    document.addEventListener("freeze", hangUp, { signal });
    document.addEventListener("resume", () => this.#endPause(), { signal });
    addEventListener("focus", () => this.#claimStream(), { signal });
    addEventListener("online", () => this.#read(0), { signal });
    streams.claim();
    this.#follow();
  }

  /**
   * Makes a move. `busy` is set until it has arrived or failed.
   * @param {GameRequest} request
   */
  async move(request) {
    this.busy = true;
    this.onchange();
    const sent = this.send(request).finally(() => {
      this.busy = false;
      this.onchange();
    });
    this.#moved = sent.catch(() => {});
    await sent;
  }

  /** @param {GameRequest} request */
  async send(request) {
    if (!streams.allowed()) this.#claimStream();
    try {
      const reply = await request(this.client);
      this.#accept("version" in reply ? reply : reply.game);
    } catch (error) {
      // The request may have reached the server anyway, or been refused because our view is out of date.
      if (error instanceof ApiError && !error.problem) this.connected = false;
      this.#read(0);
      throw error;
    }
  }

  /** @param {Game} view */
  #accept(view) {
    if (this.signal.aborted) return;
    if (view.id !== this.view.id) return this.onmerged(view);
    if (view.version >= this.view.version) this.view = view;
    if (!this.connected) this.onreconnect();
    this.connected = true;
    this.onchange();
  }

  #claimStream() {
    streams.claim();
    this.#endPause();
  }

  async #follow() {
    let failed = false;
    while (!this.signal.aborted) {
      // After a failure, ask without waiting: the limit on open streams may have caused it.
      /** @type {boolean} */
      const holds = !failed && streams.allowed();
      const longest = isBetweenPeople(this.view) ? PRESENCE_WAIT_SECONDS : WAIT_SECONDS;
      const { version } = this.view;
      const began = Date.now();
      failed = !(await this.#read(holds ? longest : 0));
      // A server that is shutting down holds no request.
      const notHeld = holds && this.view.version === version && Date.now() - began < POLL_MS;
      if (failed || notHeld || !streams.allowed()) await this.#pause();
    }
  }

  /** @returns {Promise<void>} */
  #pause() {
    return new Promise((resolve) => {
      this.#endPause = resolve;
      // The jitter spreads out the clients of a server that has just restarted.
      setTimeout(resolve, POLL_MS * (0.5 + Math.random()));
    });
  }

  /**
   * Reads the view, and says whether that worked.
   * @param {number} wait how many seconds to wait for a newer version
   */
  async #read(wait) {
    const { version } = this.view;
    if (wait) this.#hold = new AbortController();
    const reading = wait ? this.client.viewAfter(version, wait, this.#hold.signal) : this.client.view();
    const outcome = await reading.catch((/** @type {Error} */ error) => error);
    // A board that showed the outcome of a move while it was busy would ignore the player's next one.
    await this.#moved;
    if (this.signal.aborted) return false;
    if (!(outcome instanceof Error)) {
      // A store can lose moves in a failover. The server's view is then older than ours, but it is the correct one.
      if (outcome.version < version && this.view.version === version) this.view = outcome;
      this.#accept(outcome);
      return true;
    }
    if (outcome instanceof ApiError && !outcome.retryable) {
      this.onlost(outcome);
    } else if (!wait) {
      this.connected = false;
      this.onchange();
    }
    return false;
  }
}
