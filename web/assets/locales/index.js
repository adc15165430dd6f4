// Each file here holds one area's words. Its Japanese has the type of its English, so no phrase can be missing.

import * as battle from "./battle.js";
import * as board from "./board.js";
import * as errors from "./errors.js";
import * as fleet from "./fleet.js";
import * as game from "./game.js";
import * as identifier from "./identifier.js";
import * as people from "./people.js";
import * as puzzle from "./puzzle.js";
import * as review from "./review.js";
import * as shell from "./shell.js";
import * as start from "./start.js";

/** @param {Schemas["Locale"]} locale */
export const wordsIn = (locale) => ({
  ...shell[locale],
  ...errors[locale],
  ...start[locale],
  ...game[locale],
  ...board[locale],
  ...fleet[locale],
  ...battle[locale],
  ...identifier[locale],
  ...people[locale],
  ...puzzle[locale],
  ...review[locale],
});
