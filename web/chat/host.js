// The app's side of the MCP Apps protocol: JSON-RPC over postMessage, to the host that frames it.

const PROTOCOL = "2026-01-26";
/** Longer than a tool's wait, and than most people take to approve a call. */
const TIMEOUT_MS = 60_000;

/**
 * @typedef {object} HostContext
 * @property {string} [theme]
 * @property {string} [locale]
 * @property {string} [displayMode]
 * @property {string[]} [availableDisplayModes]
 * @property {{ height?: number, maxHeight?: number }} [containerDimensions]
 * @property {Record<string, number>} [safeAreaInsets]
 */

/**
 * @typedef {object} ToolResult
 * @property {boolean} [isError]
 * @property {{ text?: string }[]} [content]
 * @property {{ game_id?: string, seat_token?: string }} [structuredContent]
 * @property {{ "periscope/seat"?: Seat, "periscope/view"?: Game, "periscope/problem"?: Problem }} [_meta]
 */

/** @typedef {{ game_id: string, previous_id?: string, player_token?: string, page: string }} Seat */

/** Dispatches each of the host's notifications, and its teardown request, as an event named after the method. */
export class Host extends EventTarget {
  /** @type {HostContext} */
  context = {};
  /** @type {{ openLinks?: object }} */
  capabilities = {};
  name = "";
  /** @type {Map<unknown, { resolve(result: unknown): void, reject(error: Error): void }>} */
  #pending = new Map();
  #lastId = 0;

  async connect() {
    addEventListener("message", ({ source, data }) => {
      if (source === parent && data?.jsonrpc === "2.0") this.#receive(data);
    });
    /** @type {{ hostContext?: HostContext, hostCapabilities?: object, hostInfo?: { name?: string } }} */
    const reply = await this.request("ui/initialize", {
      protocolVersion: PROTOCOL,
      appInfo: { name: "periscope", version: "1" },
      appCapabilities: { availableDisplayModes: ["inline", "fullscreen", "pip"] },
    });
    this.capabilities = reply.hostCapabilities ?? {};
    this.name = reply.hostInfo?.name ?? "";
    this.updateContext(reply.hostContext ?? {});
    this.notify("ui/notifications/initialized", {});
  }

  /** @param {HostContext} changes */
  updateContext(changes) {
    Object.assign(this.context, changes);
    this.dispatchEvent(new Event("context"));
  }

  /**
   * @template T
   * @param {string} method
   * @param {object} params
   * @returns {Promise<T>}
   */
  request(method, params) {
    const id = ++this.#lastId;
    const answered = new Promise((resolve, reject) => {
      this.#pending.set(id, { resolve, reject });
      setTimeout(() => reject(new Error(`the host did not answer ${method}`)), TIMEOUT_MS);
      post({ id, method, params });
    });
    return answered.finally(() => this.#pending.delete(id));
  }

  /** @type {(method: string, params: object) => void} */
  notify = (method, params) => post({ method, params });

  /** @type {(name: string, args: object) => Promise<ToolResult>} */
  callTool = (name, args) => this.request("tools/call", { name, arguments: args });

  /** @type {(method: string, params: object) => Promise<boolean>} whether the host did as asked */
  ask = (method, params) =>
    this.request(method, params).then(
      (result) => !result?.isError,
      () => false,
    );

  /** @param {{ id?: unknown, method?: string, params?: object, result?: unknown, error?: Error }} message */
  #receive({ id, method, params = {}, result, error }) {
    if (!method) {
      const pending = this.#pending.get(id);
      return error ? pending?.reject(new Error(error.message)) : pending?.resolve(result);
    }
    if (method === "ui/notifications/host-context-changed") this.updateContext(params);
    this.dispatchEvent(new CustomEvent(method, { detail: params }));
    if (id === undefined) return;
    const known = method === "ping" || method === "ui/resource-teardown";
    post(known ? { id, result: {} } : { id, error: { code: -32601, message: "Method not found" } });
  }
}

/** A sandboxed frame is not told its parent's origin. */
const post = (/** @type {object} */ message) => parent.postMessage({ jsonrpc: "2.0", ...message }, "*");
