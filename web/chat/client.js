import { ApiError } from "../assets/lib/request.js";

/** @import { Host, Seat } from "./host.js" */

/** Whether the host lets this board leave the person's token for later boards. */
function hasStorage() {
  try {
    return Boolean(localStorage);
  } catch {
    return false;
  }
}

/** The moves of the page's GameClient, made through the host as app-only tools. */
export class ToolClient {
  #host;

  /**
   * @param {Host} host
   * @param {Seat} seat
   */
  constructor(host, seat) {
    this.#host = host;
    this.seat = seat;
  }

  /** @type {(after?: number) => Promise<Game>} With `after`, waits a while for another version. */
  view = (after) => this.#call("view", { after });

  /** @type {(placement: Schemas["Placement"]) => Promise<Game>} */
  place = (placement) => this.#call("placement", placement);

  /** @type {(cell: Cell) => Promise<{ game: Game }>} */
  attack = async ({ x, y }) => ({ game: await this.#call("attack-position", { x, y }) });

  /** @type {(answer: Schemas["Answer"]) => Promise<Game>} */
  answer = (answer) => this.#call("answer", answer);

  /** @type {(guess: Schemas["Guess"]) => Promise<{ game: Game }>} */
  guess = async (guess) => ({ game: await this.#call("guess", guess) });

  /** Takes the person's seat, as their first move also does. */
  join = () => this.#call("join", {});

  resign = () => this.#call("resign", {});

  rematch = () => this.#call("rematch", {});

  /** The same seat on the web page. */
  get link() {
    const { page, game_id: game, player_token: token } = this.seat;
    return `${page}/#${new URLSearchParams(token ? { game, token } : { game })}`;
  }

  /**
   * @param {string} tool
   * @param {object} args
   */
  async #call(tool, args) {
    const { game_id, player_token } = this.seat;
    const all = { ...args, game_id, player_token, no_storage: !hasStorage() };
    const result = await this.#host.callTool(`player1-${tool}`, all).catch(() => null);
    const view = result?._meta?.["periscope/view"];
    if (!view) throw new ApiError(result?._meta?.["periscope/problem"] ?? null);
    return view;
  }
}
