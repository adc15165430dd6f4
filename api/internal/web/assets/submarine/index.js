import { submarineBattle } from "./battle.js";
import { submarinePlacement } from "./placement.js";

/** @type {GameDefinition} */
export const submarine = { placement: submarinePlacement, battle: submarineBattle };
