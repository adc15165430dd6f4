import { fleetBattle } from "./battle.js";
import { fleetPlacement } from "./placement.js";
import { fleetRules, fleetStatus } from "./status.js";

/** @type {GameDefinition} the screens of Submarine and of Battleship */
export const fleetGame = {
  placement: fleetPlacement,
  battle: fleetBattle,
  status: fleetStatus,
  rules: fleetRules,
  solo: true,
};
