// Identifier's mode, and its presets or custom parameters.

import { h } from "../lib/dom.js";
import { field, menu, radios } from "../lib/fields.js";
import { t } from "../lib/language.js";
import { presetMenu, sizeFields } from "./presets.js";

/** @type {GameForm} */
export const identifierForm = {
  describe: ({ width, height, fleet = "unknown", config = "" }) =>
    `${width}×${height} · ${t.fleets[fleet]}: ${shapesInWords(config)}`,

  fields(variant, presets, redraw) {
    const { describe } = identifierForm;
    const { mode = "duel" } = variant.parameters;
    /** @type {(mode: string) => Preset[]} */
    const presetsOf = (mode) => presets.filter((preset) => preset.mode === mode);

    /** @param {string} chosen */
    function chooseMode(chosen) {
      const offered = presetsOf(chosen);
      const preset = offered.find((other) => describe(other) === describe(variant.parameters)) ?? offered[0];
      variant.parameters = variant.custom ? { ...variant.parameters, mode: preset.mode } : { ...preset };
      redraw();
    }

    const modes = Object.entries(t.modes).map(([value, { title }]) => ({ value, content: [title] }));
    return h(
      "div",
      { class: "parameters" },
      radios("mode", t.start.mode, "segments", modes, mode, chooseMode),
      h("p", { class: "hint" }, t.modes[mode].blurb),
      presetMenu(variant, presetsOf(mode), describe, redraw),
      variant.custom && customFields(variant.parameters),
    );
  },
};

/** @param {string} config such as "2*6,3*4" */
function shapesInWords(config) {
  const groups = [...config.matchAll(/(\d+)\s*[*x]\s*(\d+)/gi)];
  return t.start.shapes(groups.map(([, copies, cells]) => ({ copies: Number(copies), cells: Number(cells) })));
}

/** @param {Preset} parameters changed in place */
function customFields(parameters) {
  /** @type {(name: keyof Preset) => (value: string) => void} */
  const set = (name) => (value) => Object.assign(parameters, { [name]: value });
  const { config = "", fleet = "", symmetry = "" } = parameters;
  const meaning = h("p", { class: "hint" }, t.start.configHint(shapesInWords(config)));
  const written = config.replaceAll("*", "×").replaceAll(/, */g, ", ");
  return h(
    "div",
    { class: "custom" },
    ...sizeFields(parameters, 3),
    field("config", t.start.config, { value: written, required: true }, (value) => {
      parameters.config = value.replaceAll("×", "*").replaceAll("、", ",");
      meaning.textContent = t.start.configHint(shapesInWords(parameters.config));
    }),
    meaning,
    menu("fleet", t.start.fleet, Object.entries(t.fleets), fleet, set("fleet")),
    menu("symmetry", t.start.symmetry, Object.entries(t.symmetries), symmetry, set("symmetry")),
  );
}
