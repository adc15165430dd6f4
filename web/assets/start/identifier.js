// Identifier's mode, and its presets or custom parameters.

import { levelOf, LEVELS } from "../identifier/levels.js";
import { h } from "../lib/dom.js";
import { field, menu, radios } from "../lib/fields.js";
import { t } from "../lib/language.js";
import { presetMenu, sizeFields } from "./presets.js";

/** @type {GameForm} */
export const identifierForm = {
  describe(parameters) {
    const board = boardInWords(parameters);
    return parameters.mode === "puzzle" ? `${t.puzzle.levels[levelOf(parameters)].title} · ${board}` : board;
  },

  fields(variant, presets, redraw) {
    const { mode = "duel", difficulty, config = "" } = variant.parameters;
    /** @type {(mode: string, difficulty?: string) => Preset[]} */
    const presetsOf = (mode, difficulty) =>
      presets.filter((preset) => preset.mode === mode && preset.difficulty === difficulty);

    /**
     * A custom board is kept. So is a preset's, except in a puzzle, where each level begins with its gentlest.
     * @param {Preset[]} offered
     */
    function choose(offered) {
      const [first] = offered;
      const kept = offered.find((other) => boardInWords(other) === boardInWords(variant.parameters));
      const preset = first.mode === "puzzle" ? first : (kept ?? first);
      const custom = { ...variant.parameters, mode: preset.mode, difficulty: preset.difficulty };
      variant.parameters = variant.custom ? custom : { ...preset };
      redraw();
    }

    /** @param {string} mode */
    const chooseMode = (mode) => choose(presetsOf(mode, mode === "puzzle" ? "easy" : undefined));
    /** @param {string} level */
    const chooseLevel = (level) => choose(presetsOf(mode, level === "expert" ? undefined : level));
    const modes = Object.entries(t.modes).map(([value, { title }]) => ({ value, content: [title] }));
    const levels = LEVELS.map((value) => ({ value, content: [t.puzzle.levels[value].title] }));
    const level = levelOf(variant.parameters);
    return h(
      "div",
      { class: "parameters" },
      radios("mode", t.start.mode, "segments", modes, mode, chooseMode),
      h("p", { class: "hint" }, t.modes[mode].blurb),
      mode === "puzzle" && radios("difficulty", t.puzzle.level, "segments", levels, level, chooseLevel),
      mode === "puzzle" && h("p", { class: "hint" }, t.puzzle.levels[level].blurb),
      presetMenu(variant, presetsOf(mode, difficulty), boardInWords, redraw),
      variant.custom ? customFields(variant.parameters) : h("p", { class: "hint" }, t.start.hides(groupsIn(config))),
    );
  },
};

/** @param {Partial<Preset>} parameters */
function boardInWords({ width, height, fleet = "unknown", config = "" }) {
  return `${width}×${height} · ${t.fleets[fleet]}: ${t.start.shapes(groupsIn(config))}`;
}

/** @param {string} config such as "2*6,3*4" */
function groupsIn(config) {
  const groups = [...config.matchAll(/(\d+)\s*[*x]\s*(\d+)/gi)];
  return groups.map(([, copies, cells]) => ({ copies: Number(copies), cells: Number(cells) }));
}

/** @type {(config: string) => string} */
const configHint = (config) =>
  `${t.start.configHint} ${groupsIn(config).length > 0 ? t.start.hides(groupsIn(config)) : ""}`;

/** @param {Preset} parameters changed in place */
function customFields(parameters) {
  /** @type {(name: keyof Preset) => (value: string) => void} */
  const set = (name) => (value) => Object.assign(parameters, { [name]: value });
  const { config = "", fleet = "", symmetry = "" } = parameters;
  const meaning = h("p", { class: "hint" }, configHint(config));
  const written = config.replaceAll("*", "×").replaceAll(/, */g, ", ");
  return h(
    "div",
    { class: "custom" },
    ...sizeFields(parameters, 3),
    field("config", t.start.config, { value: written, required: true }, (value) => {
      parameters.config = value.replaceAll("×", "*").replaceAll("、", ",");
      meaning.textContent = configHint(parameters.config);
    }),
    meaning,
    menu("fleet", t.start.fleet, Object.entries(t.fleets), fleet, set("fleet")),
    menu("symmetry", t.start.symmetry, Object.entries(t.symmetries), symmetry, set("symmetry")),
  );
}
