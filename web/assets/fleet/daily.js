// The board of the day: a solo game with the default parameters, whose seed is the date. The date is UTC's, so that
// everyone has the same board at the same moment.

import { savedGame, savedGames } from "../lib/storage.js";

const SEED = /^daily-(\d{4}-\d\d-\d\d)$/;

export const today = () => new Date().toISOString().slice(0, 10);

/** @type {(game: Game["game"], day: string) => NewGame} */
export const dailyRequest = (game, day) => ({ game, mode: "single", seed: `daily-${day}` });

/**
 * The day whose board a request asks for, if any.
 * @param {NewGame} [request]
 */
function dayAskedFor({ game, mode, seed, ...parameters } = {}) {
  const standard = game !== "identifier" && mode === "single" && Object.keys(parameters).length === 0;
  return standard ? SEED.exec(String(seed))?.[1] : undefined;
}

/** @type {(game: { id: string }) => string | undefined} the day whose board this browser's game is, if any */
export const dayOf = ({ id }) => dayAskedFor(savedGame(id).request);

/**
 * This browser's game of the board of the day that a request asks for. A board is played once.
 * @param {NewGame} request
 */
export function earlierAttempt(request) {
  const day = dayAskedFor(request);
  if (!day) return undefined;
  return savedGames().find((saved) => saved.request?.game === request.game && dayAskedFor(saved.request) === day);
}
