// Battleship's presets or custom parameters.

import { h } from "../lib/dom.js";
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
        ? customFields(variant.parameters)
        : h("p", { class: "hint" }, t.start.fleetRules(ships, touching, shoot_again)),
    );
  },
};

/** @param {Preset} parameters changed in place */
function customFields(parameters) {
  const { ships = [], touching = true, shoot_again = false } = parameters;
  return h(
    "div",
    { class: "custom" },
    ...sizeFields(parameters, 5),
    field("ships", t.start.ships, { value: ships.join(", "), required: true }, (value) => {
      parameters.ships = (value.match(/\d{1,6}/g) ?? []).map(Number);
    }),
    checkbox("touching", t.start.touching, touching, (on) => (parameters.touching = on)),
    checkbox("shoot-again", t.start.shootAgain, shoot_again, (on) => (parameters.shoot_again = on)),
  );
}
