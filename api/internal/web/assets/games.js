// The page's list of games. Nothing outside a game's folder asks which game it is showing.

import { identifier } from "./identifier/index.js";
import { parameterFields } from "./start/parameters.js";
import { fleetGame } from "./submarine/index.js";

/** @type {Record<Game["game"], GameDefinition>} */
export const games = {
  submarine: fleetGame,
  battleship: fleetGame,
  identifier: { ...identifier, form: parameterFields },
};

export const gameNames = /** @type {Game["game"][]} */ (Object.keys(games));
