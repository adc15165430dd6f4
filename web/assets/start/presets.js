// What the games' forms share: a menu of presets, and the size of a custom board.

import { field, menu } from "../lib/fields.js";
import { t } from "../lib/language.js";

/**
 * @param {Variant} variant changed in place
 * @param {Preset[]} presets
 * @param {GameForm["describe"]} describe
 * @param {() => void} redraw
 */
export function presetMenu(variant, presets, describe, redraw) {
  const labels = presets.map(describe);
  // The saved choice may name a preset that no longer exists.
  variant.custom ||= !labels.includes(describe(variant.parameters));
  const options = [...labels.map((label) => [label, label]), ["custom", t.start.custom]];
  return menu("preset", t.start.board, options, variant.custom ? "custom" : describe(variant.parameters), (value) => {
    const preset = presets[labels.indexOf(value)];
    variant.custom = !preset;
    variant.unread = undefined;
    if (preset) variant.parameters = { ...preset };
    redraw();
  });
}

/**
 * @param {Preset} parameters changed in place
 * @param {number} min
 */
export function sizeFields(parameters, min) {
  return /** @type {const} */ (["width", "height"]).map((name) => {
    const attributes = { type: "number", min, max: 15, required: true, value: parameters[name] };
    return field(name, t.start[name], attributes, (value) => (parameters[name] = Number(value)));
  });
}
