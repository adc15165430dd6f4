// Puts a hint's argument into words. `Hint` in openapi.yaml says what each one proves.

import { nameOf } from "../lib/cells.js";
import { t } from "../lib/language.js";
import { groupsOf } from "./groups.js";
import { split } from "./polyomino.js";

/** More cells than this are pointed at by their colour. */
const MOST_NAMED = 4;

/**
 * What the wording of a reason may use.
 * @typedef {object} Facts
 * @property {string} cells the cells that it decides, in words
 * @property {number} count how many those are
 * @property {boolean} ship whether they are ships
 * @property {string} from a cell of the shape that it starts from
 * @property {number} places
 * @property {number} size the cells in one of the group's shapes
 * @property {number} missing
 */

/**
 * @param {Game} view
 * @param {Schemas["Hint"]} hint
 */
export function hintInWords(view, { reason, cells, mark, from, places, models, group = 0, missing = 0, fitting }) {
  const words = t.hints;
  const groups = groupsOf(view);
  const argument = words.reasons[reason]({
    cells: cells.length > MOST_NAMED ? words.yellowCells(cells.length) : words.list(cells.map(nameOf)),
    count: cells.length,
    ship: mark === "ship",
    from: from[0] ? nameOf(from[0]) : "",
    places: places.length,
    size: groups[group].size,
    missing,
  });
  const premises = [
    models.length > 0 && words.copiesOf(words.list(split(models).map(([first]) => nameOf(first)))),
    fitting && words.onlyFitting(fitting.shapes.length, groups[fitting.group].size),
  ];
  return [...premises, argument].filter(Boolean).join(" ");
}
