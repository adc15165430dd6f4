// Battleship's presets or custom parameters.

import { h, setText } from "../lib/dom.js";
import { checkbox, field } from "../lib/fields.js";
import { t } from "../lib/language.js";
import { presetMenu, sizeFields } from "./presets.js";

/** @type {Record<string, "classic" | "seaBattle" | "quick" | undefined>} the API's presets have no names */
const NAMES = {
  "10 10 5,4,3,3,2 true false": "classic",
  "10 10 4,3,3,2,2,2,1,1,1,1 false true": "seaBattle",
  "8 8 4,3,2,2 true false": "quick",
};

/** @type {GameForm} */
export const battleshipForm = {
  describe({ width, height, ships = [], touching = true, shoot_again = false }) {
    const name = NAMES[[width, height, ships, touching, shoot_again].join(" ")];
    return `${t.start.presets[name ?? "custom"]} · ${width}×${height} · ${t.start.shipCount(ships.length)}`;
  },

  fields(variant, presets, redraw) {
    const { ships = [], touching = true, shoot_again = false } = variant.parameters;
    return h(
      "div",
      { class: "parameters" },
      presetMenu(variant, presets, battleshipForm.describe, redraw),
      variant.custom
        ? customFields(variant)
        : h("p", { class: "hint" }, t.start.fleetRules(ships, touching, shoot_again)),
    );
  },
};

/** @param {Variant} variant changed in place */
function customFields(variant) {
  const { parameters } = variant;
  const { ships = [], touching = true, shoot_again = false } = parameters;
  const attributes = { value: variant.unread ?? ships.join(", "), required: true, "aria-describedby": "ships-hint" };
  const lengths = field("ships", t.start.ships, attributes, (text) => {
    const read = readLengths(text);
    variant.unread = read ? undefined : text;
    parameters.ships = read ?? parameters.ships;
  });
  const hint = h("p", { id: "ships-hint", class: "hint" });

  /** Says how the fleet stands against its limit. A fault keeps the form from being sent. */
  function check() {
    const { width = 0, height = 0, ships = [] } = parameters;
    const cells = ships.reduce((sum, length) => sum + length, 0);
    const limit = Math.floor((width * height) / 3);
    const unread = variant.unread !== undefined;
    const words = unread ? t.start.shipsUnread : t.start.shipCells(cells, limit);
    const faulty = unread || cells > limit;
    setText(hint, words);
    hint.classList.toggle("faulty", faulty);
    lengths.querySelector("input")?.setCustomValidity(faulty ? words : "");
  }

  check();
  return h(
    "div",
    { class: "custom", oninput: check },
    ...sizeFields(parameters, 5),
    lengths,
    hint,
    checkbox("touching", t.start.touching, touching, (on) => (parameters.touching = on)),
    checkbox("shoot-again", t.start.shootAgain, shoot_again, (on) => (parameters.shoot_again = on)),
  );
}

/**
 * Reads whole numbers with commas or spaces between. Anything else could mean several things: "2x3" is two ships of
 * three cells to one person, and three of two to another.
 * @param {string} text
 */
function readLengths(text) {
  const words = text.split(/[\s,;、]+/).filter(Boolean);
  return words.length > 0 && words.every((word) => /^\d{1,2}$/.test(word)) ? words.map(Number) : null;
}
