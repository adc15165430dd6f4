import { t } from "../lib/language.js";
import { linkField } from "../lib/links.js";
import { savedGame } from "../lib/storage.js";
import { linkFor } from "../start/launch.js";

/**
 * A link to a new game on the same hidden board. Only the browser that made the game knows its seed before the end.
 * @param {Game} view
 */
export function puzzleLink({ id, game, mode, width, height, fleet, symmetry, config, revealed }) {
  const seed = savedGame(id).request?.seed ?? revealed?.seed;
  const request = { game, mode, width, height, fleet, symmetry, config, seed };
  return seed !== undefined && linkField("puzzle", t.querying.share, linkFor(request));
}
