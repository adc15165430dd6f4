// Keeps a game's view current. An event only says that there is a newer view,
// so the page never has to apply the rules itself.

import { ApiError } from "./api.js";

/** @import { GameClient } from "./api.js" */

/** @type {Schemas["Event"]["type"][]} */
const EVENTS = ["ready", "joined", "placed", "shot", "answer", "talk", "guess", "stopped", "finished"];
const RECONNECT_MS = 2000;

export class LiveGame {
  /** Whether a move is on its way. */
  busy = false;
  connected = true;
  onchange = () => {};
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
    // A built-in player replies at once, so its shot can come back with ours.
    client.wait = view.players.some(({ kind }) => kind === "llm") ? 0 : 1;
    signal.addEventListener("abort", () => this.#closeStream());
    this.#openStream();
  }

  /**
   * Makes a move, unless one is still on its way.
   * @param {(client: GameClient) => Promise<Game | { game: Game }>} send
   */
  async move(send) {
    if (this.busy) return;
    this.busy = true;
    this.onchange();
    try {
      const reply = await send(this.client);
      this.#accept("version" in reply ? reply : reply.game);
    } finally {
      this.busy = false;
      if (!this.signal.aborted) this.onchange();
      this.#catchUp();
    }
  }

  /** @param {Game} view */
  #accept(view) {
    if (view.version > this.view.version) this.view = view;
    if (this.view.phase === "finished") this.#closeStream();
  }

  #openStream() {
    this.#closeStream();
    if (this.signal.aborted || this.view.phase === "finished") return;
    this.#stream = this.client.events(this.view.version);
    this.#stream.onopen = () => this.#setConnected(true);
    // EventSource gives up for good on an error status, so we reconnect ourselves.
    this.#stream.onerror = () => this.#reconnectSoon();
    for (const type of EVENTS) {
      this.#stream.addEventListener(type, ({ lastEventId }) => {
        if (type === "finished") this.#closeStream();
        this.#newestVersion = Number(lastEventId);
        this.#catchUp();
      });
    }
  }

  /** A burst of events costs one request, and those that a move's reply covers cost none. */
  async #catchUp() {
    if (this.busy || this.#fetching || this.view.version >= this.#newestVersion) return;
    this.#fetching = true;
    const fetched = await this.#fetch();
    this.#fetching = false;
    if (fetched) this.#catchUp();
  }

  async #fetch() {
    let view;
    try {
      view = await this.client.view();
    } catch (error) {
      if (this.signal.aborted) return false;
      if (error instanceof ApiError && error.retryable) this.#reconnectSoon();
      else this.onlost(error);
      return false;
    }
    if (this.signal.aborted) return false;
    this.#accept(view);
    this.#setConnected(this.connected || view.phase === "finished");
    return true;
  }

  #reconnectSoon() {
    this.#closeStream();
    this.#setConnected(false);
    // The jitter spreads out the clients of a server that has just restarted.
    this.#timer = setTimeout(
      async () => (await this.#fetch()) && this.#openStream(),
      RECONNECT_MS * (0.5 + Math.random()),
    );
  }

  /** @param {boolean} connected */
  #setConnected(connected) {
    this.connected = connected;
    this.onchange();
  }

  #closeStream() {
    this.#stream?.close();
    clearTimeout(this.#timer);
  }
}
