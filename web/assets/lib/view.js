// Helpers that read a view: the state of a game as the API returns it.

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

/** @type {(player: { kind: string }) => boolean} */
export const isComputer = ({ kind }) => kind !== "human";

/** @type {(game: Pick<Game, "mode">) => boolean} */
export const isSolo = ({ mode }) => mode === "single" || mode === "puzzle";

/** @type {(view: Game) => boolean} */
export const isBetweenPeople = (view) => !isSolo(view) && !view.players.some(isComputer);

/** @type {(view: Game) => boolean} either of two people may place first */
export const mustPlace = (view) =>
  (view.phase === "placementP1" && seatOf(view) > 0 && !playerOf(view, seatOf(view)).placed) ||
  (view.phase === "placementP2" && seatOf(view) === 2);

/** @type {(view: Game) => boolean} */
export const isMyTurn = (view) => view.current_player === seatOf(view);

/** @type {(view: Game) => boolean} */
export const mayShoot = (view) =>
  view.phase === "battle" && view.mode !== "puzzle" && isMyTurn(view) && !view.pending_query;

/**
 * A player who has guessed has nothing to resign, unless they must still answer for a secret board.
 * @param {Game} view
 */
export function mayResign(view) {
  if (!seatOf(view) || view.phase === "finished") return false;
  const { stopped, secret } = playerOf(view, seatOf(view));
  return !stopped || Boolean(secret);
}

/** @type {(view: Game) => boolean} whether the other player's offer of a rematch awaits an answer */
export const isOfferedRematch = (view) =>
  !view.rematch?.id && Boolean(view.rematch?.asked_by.includes(other(seatOf(view))));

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
    explanations: view.explanations?.filter(({ shot = 0 }) => shot <= count),
    deadline: undefined,
    series: undefined,
    own_board: null,
    own_ships: undefined,
    pending_query: null,
    guesses: [],
    winner: null,
    end_reason: null,
    revealed: null,
  };
}

/** @type {(player: Schemas["Player"]) => string} a computer player's name in /v1/opponents */
export const opponentName = ({ name, kind }) => name ?? kind;

/**
 * @param {string} name from /v1/opponents
 * @param {string} [model] a model's own name
 */
export const titleOf = (name, model) => model ?? t.opponents[name]?.title ?? name.replace(/^(llm|bot):/, "");

/**
 * @param {Game} view
 * @param {number} player
 */
export function playerName(view, player) {
  const [own, rival] = [player, other(player)].map((seat) => {
    const who = playerOf(view, seat);
    if (seat === seatOf(view)) return t.you;
    if (isComputer(who)) return titleOf(opponentName(who), who.model);
    return who.name ?? (who.assistant ? t.assistant : t.player(seat));
  });
  return own === rival && player !== seatOf(view) ? `${own} ${player}` : own;
}
