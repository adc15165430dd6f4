// Questions that the page asks of a view.

import { t } from "./language.js";

/** @type {(player: number) => number} */
export const other = (player) => 3 - player;

/** @type {(view: Game, player: number) => Schemas["Player"]} */
export const playerOf = (view, player) => view.players[player - 1];

/**
 * The seat that this page moves for, or 0. The creator of a game between two
 * computer players holds a token but only watches.
 * @type {(view: Game) => number}
 */
export const seatOf = (view) => (view.you && playerOf(view, view.you).kind === "human" ? view.you : 0);

/** @type {(view: Game) => boolean} */
export const isSolo = (view) => view.mode === "single" || view.mode === "puzzle";

/** @type {(view: Game) => boolean} */
export const mustPlace = (view) =>
  (view.phase === "placementP1" && seatOf(view) > 0) || (view.phase === "placementP2" && seatOf(view) === 2);

/** @type {(view: Game) => boolean} */
export const isMyTurn = (view) => view.current_player === seatOf(view);

/** @type {(view: Game) => boolean} */
export const mayShoot = (view) =>
  view.phase === "battle" && view.mode !== "puzzle" && isMyTurn(view) && !view.pending_query;

/** @type {(view: Game, player: number) => Shot[]} */
export const shotsBy = (view, player) => view.shots.filter((shot) => shot.player === player);

/**
 * The game as it stood after some shots, with nothing revealed.
 * @param {Game} view
 * @param {number} count
 * @returns {Game}
 */
export function rewind(view, count) {
  return {
    ...view,
    phase: "battle",
    current_player: view.shots[count]?.player ?? null,
    players: view.players.map((player) => ({ ...player, stopped: false })),
    shots: view.shots.slice(0, count),
    messages: view.messages.filter((message) => message.after_shot <= count),
    own_board: null,
    own_ships: undefined,
    pending_query: null,
    guesses: [],
    winner: null,
    end_reason: null,
    revealed: null,
  };
}

/** @type {(name: string) => string} a name from /v1/opponents, as shown */
export const titleOf = (name) => t.opponents[name]?.title ?? name.replace(/^llm:/, "");

/**
 * @param {Game} view
 * @param {number} player
 */
export function playerName(view, player) {
  if (player === seatOf(view)) return t.you;
  const [own, rival] = [player, other(player)].map((seat) => playerOf(view, seat).name ?? playerOf(view, seat).kind);
  if (own === "human") return t.player(player);
  return own === rival ? `${titleOf(own)} ${player}` : titleOf(own);
}
