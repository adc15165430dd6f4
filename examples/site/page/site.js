// The lists come from this site's back end. A game is played directly on Periscope, with the seat's token.

/** @typedef {import("../../../.cache/openapi").components["schemas"]["Game"]} View */
/** @typedef {{id: string, token: string, phase: string, players: {ref: string}[]}} MyGame */
/** @typedef {{periscope: string, games: MyGame[], results: {winner: string, reason: string}[]}} Home */

const query = new URLSearchParams(location.search);
const account = query.get("as") ?? "ada";
const as = `as=${encodeURIComponent(account)}`;

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {number} milliseconds */
const sleep = (milliseconds) => new Promise((done) => setTimeout(done, milliseconds));

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string | Node} content
 */
function element(tag, content) {
  const made = document.createElement(tag);
  made.append(content);
  return made;
}

/**
 * Returns a reply's JSON, or shows what went wrong and returns null.
 * @param {string} url
 * @param {RequestInit} [options]
 */
async function call(url, options) {
  try {
    const response = await fetch(url, options);
    if (!response.ok) throw new Error(await response.text());
    byId("problem").textContent = "";
    return await response.json();
  } catch (error) {
    byId("problem").textContent = String(error);
    return null;
  }
}

/** @param {Home} home */
function showLists({ games, results }) {
  const links = games.map(({ id, phase, players }) => {
    const link = element("a", `${players[0].ref} against ${players[1].ref}: ${phase}`);
    link.href = `?${as}&game=${id}`;
    return element("li", link);
  });
  byId("games").replaceChildren(...links.reverse());
  byId("results").replaceChildren(...results.map(({ winner, reason }) => element("li", `${winner} won (${reason})`)));
}

/**
 * @param {string} id
 * @param {string[]} rows
 * @param {((x: number, y: number) => void) | null} shoot
 */
function showBoard(id, rows, shoot) {
  const board = byId(id);
  [...rows.join("")].forEach((mark, i) => {
    const x = i % rows[0].length;
    const y = Math.floor(i / rows[0].length);
    // Reusing the buttons keeps the keyboard's focus.
    const cell = /** @type {HTMLButtonElement} */ (board.children[i] ?? board.appendChild(element("button", "")));
    cell.textContent = mark === "." ? "" : mark;
    cell.ariaLabel = `column ${x + 1}, row ${y + 1} ${cell.textContent}`;
    cell.disabled = !shoot || mark !== ".";
    cell.onclick = () => shoot?.(x, y);
  });
}

/** @type {(view: View) => boolean} either member may place first */
const mustPlace = (view) => view.phase !== "finished" && !view.own_ships?.length;

/** @param {View} view */
function statusOf(view) {
  if (mustPlace(view)) return "Place your fleet";
  if (view.phase !== "finished") return view.current_player === view.you ? "Your move" : "Their move";
  if (!view.winner) return "Nobody won";
  return view.winner === view.you ? "You won" : "You lost";
}

/**
 * Shows a game until it ends. Each request for the view waits for the next change.
 * @param {string} url
 * @param {string} token
 */
async function play(url, token) {
  const headers = { Authorization: `Bearer ${token}` };
  /** @type {(route: string, body: object) => Promise<unknown>} */
  const move = (route, body) => call(`${url}/${route}?wait=0`, { method: "POST", headers, body: JSON.stringify(body) });
  byId("place").onclick = () => move("placement", { random: true });
  byId("resign").onclick = () => confirm("Resign this game?") && move("resignation", {});

  for (let version = 0, over = false; !over;) {
    /** @type {View | null} */
    const view = await call(`${url}?after=${version}`, { headers });
    if (!view) {
      await sleep(1000);
      continue;
    }
    version = view.version;
    over = view.phase === "finished";
    const myShot = view.phase === "battle" && view.current_player === view.you;
    byId("game").hidden = false;
    byId("status").textContent = statusOf(view);
    byId("place").hidden = !mustPlace(view);
    byId("resign").hidden = over;
    showBoard("theirs", view.opponent_board ?? [], myShot ? (x, y) => move("attacks", { x, y }) : null);
    showBoard("mine", view.own_board ?? [], null);
  }
}

byId("account").textContent = account;

// The key lasts as long as the page, so a second click or a retry gets the same game.
const challenge = { method: "POST", headers: { "Idempotency-Key": crypto.randomUUID() } };
byId("challenge").onclick = async () => {
  const id = await call(`api/challenge?${as}`, challenge);
  if (id) location.search = `${as}&game=${id}`;
};

for (let shown = "", playing = false; ; await sleep(1000)) {
  /** @type {Home | null} */
  const home = await call(`api/home?${as}`);
  if (!home || JSON.stringify(home) === shown) continue;
  shown = JSON.stringify(home);
  showLists(home);
  const chosen = home.games.find(({ id }) => id === query.get("game"));
  if (chosen && !playing) {
    playing = true;
    void play(`${home.periscope}/v1/games/${chosen.id}`, chosen.token);
  }
}
