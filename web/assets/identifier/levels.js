// A puzzle's levels. The first three are the API's difficulties; an expert's puzzle has none, and the fewest clues.

export const LEVELS = /** @type {const} */ (["easy", "medium", "hard", "expert"]);

/** @type {(parameters: Pick<Preset, "difficulty">) => typeof LEVELS[number]} */
export const levelOf = ({ difficulty }) => difficulty ?? "expert";
