// Keeps a game's view current. An event only says that there is a newer view,
// so the page never has to apply the rules itself.

import { ApiError } from "./request.js";
import { streams } from "./streams.js";

/** @import { GameClient } from "./api.js" */

/** @type {Schemas["Event"]["type"][]} */
const EVENTS = [
  "ready",
  "joined",
  "placed",
  "shot",
  "answer",
  "talk",
  "guess",
  "stopped",
  "finished",
  "explanation",
  "locale",
  "rematch",
];
const POLL_MS = 2000;
/** A stream can die without any error, so even a tab that has one polls now and then. */
const CHECK_MS = 20000;

export class LiveGame {
  /** Whether a move has been sent and not yet answered. */
  busy = false;
  connected = true;
  onchange = () => {};
  onreconnect = () => {};
  /**
   * Called when the game can no longer be followed, as when it has expired.
   * @type {(error: unknown) => void}
   */
  onlost = () => {};

  /** @type {EventSource | undefined} */
  #stream;
  #newestVersion = 0;
  #fetching = false;
  #timer = 0;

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
    signal.addEventListener("abort", () => this.#dropStream());
    streams.onrevoked = () => this.#dropStream();
    addEventListener("focus", () => this.#claimStream(), { signal });
    addEventListener("online", () => this.#poll(), { signal });
    this.#claimStream();
  }

  /**
   * Makes a move. `busy` is set until it has arrived or failed.
   * @param {GameRequest} request
   */
  async move(request) {
    this.busy = true;
    this.onchange();
    try {
      await this.send(request);
    } finally {
      this.busy = false;
      this.onchange();
      this.#catchUp();
    }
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
      this.#poll();
      throw error;
    }
  }

  /** @param {Game} view */
  #accept(view) {
    if (this.signal.aborted) return;
    if (view.version > this.view.version) this.view = view;
    if (!this.connected) this.onreconnect();
    this.connected = true;
    this.onchange();
  }

  /** @param {Game} view */
  #startOver(view) {
    this.view = view;
    this.#newestVersion = view.version;
    this.#dropStream();
  }

  #claimStream() {
    streams.claim();
    this.#follow();
  }

  /** Opens a stream if this tab may have one, and sets the time of the next poll. */
  #follow() {
    if (!this.#stream && this.connected && streams.allowed()) {
      this.#stream = this.client.events(this.view.version);
      // EventSource gives up for good on an error status, so we reconnect ourselves.
      this.#stream.onerror = () => this.#dropStream();
      for (const type of EVENTS) {
        this.#stream.addEventListener(type, ({ lastEventId }) => {
          this.#newestVersion = Number(lastEventId);
          this.#catchUp();
        });
      }
    }
    this.#pollAfter(this.#stream ? CHECK_MS : POLL_MS);
  }

  #dropStream() {
    this.#stream?.close();
    this.#stream = undefined;
    this.#pollAfter(POLL_MS);
  }

  /** @param {number} delay */
  #pollAfter(delay) {
    clearTimeout(this.#timer);
    // The jitter spreads out the clients of a server that has just restarted.
    if (!this.signal.aborted) this.#timer = setTimeout(() => this.#poll(), delay * (0.5 + Math.random()));
  }

  /** A burst of events causes one request. Events that a move's response already covers cause none. */
  #catchUp() {
    if (!this.busy && this.connected && this.view.version < this.#newestVersion) this.#poll();
  }

  async #poll() {
    if (this.#fetching || this.signal.aborted) return;
    this.#fetching = true;
    const [asked, announced] = [this.view, this.#newestVersion];
    const outcome = await this.client.view().catch((/** @type {ApiError} */ error) => error);
    this.#fetching = false;
    if (this.signal.aborted) return;
    if (!(outcome instanceof Error)) {
      // A store can lose moves in a failover. The server's view is then older than ours, but it is the correct one.
      if (this.view === asked && outcome.version < Math.max(asked.version, announced)) this.#startOver(outcome);
      this.#accept(outcome);
      this.#follow();
      this.#catchUp();
    } else if (outcome.retryable) {
      this.connected = false;
      this.#dropStream();
      this.onchange();
    } else {
      this.onlost(outcome);
    }
  }
}
