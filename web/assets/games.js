// The page's list of games. Shared code looks a game up here, and never checks its name.

import { identifier } from "./identifier/index.js";
import { battleshipForm } from "./start/battleship.js";
import { identifierForm } from "./start/identifier.js";
import { fleetGame } from "./fleet/index.js";

/** @type {Record<Game["game"], GameDefinition>} */
export const games = {
  submarine: fleetGame,
  battleship: { ...fleetGame, form: battleshipForm },
  identifier: { ...identifier, form: identifierForm },
};

export const gameNames = /** @type {Game["game"][]} */ (Object.keys(games));
