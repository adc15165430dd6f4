import { t } from "../lib/language.js";
import { identifierBattle } from "./battle.js";
import { identifierPreparation } from "./preparation.js";
import { shapeList } from "./shapes.js";
import { identifierStatus } from "./status.js";

/** @type {GameDefinition} */
export const identifier = {
  placement: identifierPreparation,
  battle: identifierBattle,
  info: shapeList,
  status: identifierStatus,
  rules: ({ mode }) => (mode === "puzzle" ? t.puzzle.rules : undefined),
};
