import { h } from "../lib/dom.js";
import { radios } from "../lib/fields.js";
import { recordAgainst } from "../lib/history.js";
import { t } from "../lib/language.js";
import { isComputer, titleOf } from "../lib/view.js";
import { LEVELS, suggestedLevel } from "./levels.js";

/** @type {(opponent: Opponent) => number} */
const rank = (opponent) => (isComputer(opponent) ? [...LEVELS, opponent.kind].indexOf(opponent.kind) : Infinity);

/**
 * Lists the built-in players, then models and bots, then people.
 * @param {Opponent[]} opponents
 * @param {Game["game"]} game
 */
export function opponentsFor(opponents, game) {
  const offered = opponents.filter(({ name, games }) => name !== "anyone" && games.includes(game));
  const friend = offered.find(({ name }) => name === "human");
  return [...offered.sort((a, b) => rank(a) - rank(b)), ...(friend ? [{ ...friend, name: "anyone" }] : [])];
}

/**
 * @param {Opponent[]} offered
 * @param {Game["game"]} game
 * @param {string} chosen
 * @param {(name: string) => void} choose
 * @param {boolean} withSolo whether to offer "solo", which is no opponent at all
 */
export function opponentCards(offered, game, chosen, choose, withSolo) {
  const suggested = suggestedLevel(game);
  /** @type {Parameters<typeof radios>[3]} */
  const cards = offered.map(({ name, kind, model, description }) => ({
    value: name,
    content: [
      heading(name, model),
      h("small", {}, (t.opponents[name] ?? t.opponents[kind])?.blurb ?? description),
      record(game, name),
      name === suggested && h("small", { class: "suggested" }, t.start.tryNext),
    ],
  }));
  if (withSolo) cards.push({ value: "solo", content: [heading("solo"), h("small", {}, t.opponents.solo?.blurb)] });
  if (!offered.some(({ kind }) => kind === "llm")) {
    cards.push({ value: "llm", disabled: true, content: [heading("llm"), h("small", {}, t.start.noModel)] });
  }
  return radios("opponent", t.start.opponent, "cards", cards, chosen, choose);
}

/**
 * @param {string} name
 * @param {string} [model]
 */
function heading(name, model) {
  const level = LEVELS.indexOf(name) + 1;
  const pips = LEVELS.map((_, index) => h("i", { class: index < level && "on" }));
  const meter = h("span", { class: "level", role: "img", "aria-label": t.start.level(level, LEVELS.length) }, ...pips);
  return h("strong", {}, titleOf(name, model), level > 0 && meter);
}

/**
 * @param {Game["game"]} game
 * @param {string} opponent
 */
function record(game, opponent) {
  const { won, lost, drawn } = recordAgainst(game, opponent);
  return won + lost + drawn > 0 && h("small", { class: "record" }, t.start.record(won, lost, drawn));
}
