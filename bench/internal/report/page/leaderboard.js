import { percent } from "./boards.js";
import { colourOf, players, summary, terms } from "./data.js";
import { axis, byId, element, setAttributes, styled } from "./dom.js";
import { rounded } from "./words.js";

/** @import { Group, Measure, Player } from "./data.js" */
/** @typedef {{measure: Measure, kind?: string, level?: string, label: string, meaning: string}} Tab */

/** @type {Record<string, string>} */
export const kindMeanings = {
  search: "There is no hit to follow.",
  follow: "There is a hit to follow.",
  tangled: "Counting each ship on its own gives the wrong cell.",
  certain: "Some cell must be a ship.",
  declare: "One board fits: naming it scores 100, and anything else 0.",
};

const levelsAsked = new Set(players.flatMap((player) => Object.keys(player.by_level ?? {})));

/** @type {Tab[]} */
const measures = [
  {
    measure: "error",
    label: "Error",
    meaning: "The mean gap between the four stated chances and the exact ones. "
      + "An illegal, unreadable or late answer scores 1.",
  },
  { measure: "solved", label: "Solved", meaning: "The share of positions with all four chances within 0.02." },
  {
    measure: "skill",
    label: "Skill",
    meaning: "The solver's cell scores 100 and a random cell 0. "
      + "An illegal, unreadable or late answer scores as the worst open cell. "
      + "Skill measures inference on single positions. It does not say who needs fewer shots in a game.",
  },
  ...Object.entries(kindMeanings).map(([kind, meaning]) => ({
    measure: summary.ranked_by, kind, label: kind, meaning,
  })),
  ...(summary.task === "chances" ? [...levelsAsked] : []).map((level) => ({
    measure: summary.ranked_by, level, label: `Level ${level}`,
    meaning: `The error where up to ${(10 ** Number(level)).toLocaleString("en")} layouts fit.`,
  })),
  {
    measure: "adjusted_shots",
    label: "Adjusted shots",
    meaning: "Shots to sink the fleet, with each shot's luck taken out. "
      + "The mean is that of plain shots, with far less noise.",
  },
  {
    measure: "score",
    label: "Score",
    meaning: "Queries before a right guess. "
      + "Any other ending costs every cell of the board, so guessing wildly does not pay.",
  },
  { measure: "shots", label: `Plain ${terms.shots}`, meaning: `The number of ${terms.shots} in a game, as they fell.` },
  {
    measure: "shots_lost",
    label: "Shots lost",
    meaning: "The shots that a game's choices cost, on average, against the best known play.",
  },
  {
    measure: "regret",
    label: terms.regret,
    meaning: "What the best cell was worth, less the chosen cell, summed over a game. "
      + "This is distance from greedy play, which is not quite optimal.",
  },
];

/**
 * @param {Measure} measure
 * @returns {{moreIsBetter: boolean, text: (value: number) => string}} How a measure is read and written.
 */
function styleOf(measure) {
  const digits = { skill: 1, error: 3 }[String(measure)] ?? 2;
  return {
    moreIsBetter: measure === "skill" || measure === "solved",
    text: (value) => measure === "solved" ? percent(value) : rounded(value, digits),
  };
}

/** The measure that ranks the run. */
export const rankingTab = {
  label: measures.find((tab) => tab.measure === summary.ranked_by)?.label ?? "",
  ...styleOf(summary.ranked_by),
};

export function showLeaderboard() {
  const offered = measures.filter((tab) => players.some((player) => figuresOf(player, tab)?.[tab.measure]));
  const tabs = offered.map((tab) => {
    const button = element("button", tab.label);
    button.addEventListener("click", () => {
      for (const other of tabs) setAttributes(other, { "aria-pressed": other === button });
      byId("meaning").textContent = [
        tab.meaning,
        styleOf(tab.measure).moreIsBetter ? "More is better." : "Less is better.",
        tab.measure === "skill" ? "Dashed lines are random play and the solver." : "The dashed line is the solver.",
        "Bars are 95% intervals.",
        tab.measure === summary.ranked_by ? "= marks a rank shared by players that are not told apart." : "",
      ].join(" ");
      showRanking(tab);
    });
    return button;
  });
  byId("measures").append(...tabs);
  if (tabs[0]) tabs[0].click();
  else showRanking({ measure: summary.ranked_by, label: "", meaning: "" });
}

/**
 * @param {Player} player
 * @param {Tab} tab
 * @returns {Player | Group | undefined} The player's figures on the tab's positions or games.
 */
function figuresOf(player, { kind, level }) {
  if (kind) return player.by_kind?.[kind];
  return level ? player.by_level[level] : player;
}

/**
 * @param {Player} player
 * @param {Tab} tab
 * @returns {string} Only the measure that ranks the run is tested in pairs, so no other has ranks.
 */
function rankOf(player, tab) {
  const rank = figuresOf(player, tab)?.rank;
  if (!rank || tab.measure !== summary.ranked_by) return "";
  const shared = players.some((other) => other !== player && figuresOf(other, tab)?.rank === rank);
  return shared ? `${rank}=` : String(rank);
}

/**
 * @param {Tab} tab
 * @returns {Player[]} Everyone, best first by the tab's figure.
 */
function playersBy(tab) {
  if (tab.measure === summary.ranked_by && !tab.kind && !tab.level) return players;
  const sign = styleOf(tab.measure).moreIsBetter ? -1 : 1;
  /** @type {(player: Player) => number} */
  const badness = (player) => sign * (figuresOf(player, tab)?.[tab.measure]?.mean ?? sign * Number.MAX_VALUE);
  return players.toSorted((a, b) => badness(a) - badness(b));
}

/** @param {Tab} tab */
function showRanking(tab) {
  const estimateOf = (/** @type {Player} */ player) => figuresOf(player, tab)?.[tab.measure];
  const solver = players.find((player) => player.name === "solver")?.[tab.measure];
  const marks = { skill: [0, 100], error: [0], solved: [1] }[String(tab.measure)] ?? (solver ? [solver.mean] : []);
  const bounds = players.flatMap((player) => estimateOf(player)?.ci95 ?? []).concat(marks);
  const noAxis = { ticks: [], share: () => 0 };
  const { ticks, share } = bounds.length > 0 ? axis(Math.min(...bounds), Math.max(...bounds)) : noAxis;
  /** @type {(mark: HTMLElement, value: number) => HTMLElement} */
  const at = (mark, value) => styled(mark, { at: `${100 * share(value)}%` });
  const { text } = styleOf(tab.measure);

  const rows = playersBy(tab).map((player) => {
    const track = element("div.track",
      ...ticks.map((tick) => at(element("span.rule"), tick)),
      ...marks.map((mark) => at(element("span.rule.solver"), mark)));
    const value = element("div.value");
    const estimate = estimateOf(player);
    if (estimate) {
      const { mean, ci95: [low, high] } = estimate;
      const bar = styled(at(element("span.span"), low), { length: `${100 * (share(high) - share(low))}%` });
      track.append(bar, at(element("span.dot"), mean));
      value.append(element("b", text(mean)), element("small", `${text(low)} to ${text(high)}`));
    }
    const aside = summary.mode === "positions" ? sampleOf(player, tab) : gapToSolver(player, tab.measure);
    const rank = element("span.rank", rankOf(player, tab));
    return styled(element("div.entry", rank, whoIs(player), track, value, aside), colourOf(player));
  });
  const label = tab.measure === "solved" ? percent : String;
  const scale = element("div.track", ...ticks.map((tick) => at(element("small", label(tick)), tick)));
  const scaleRow = element("div.entry.scale", element("span"), element("span"), scale);
  byId("ranking").replaceChildren(...rows, setAttributes(scaleRow, { "aria-hidden": true }));
}

/**
 * @param {Player} player
 * @returns {HTMLElement}
 */
function whoIs(player) {
  const { model, kind, prompt, locale, rules, wording, reasoning_effort: effort } = player.settings ?? {};
  const description = [
    model ?? kind ?? (player === summary.reference && "reference"),
    wording === "live" && "live game's wording",
    prompt,
    effort && `${effort} effort`,
    locale !== "en" && locale,
    rules === "custom" && "own rule prompt",
    player.description,
    !player.description && player.first_try_legal !== null && `${percent(player.first_try_legal)}\u00a0legal`,
  ].filter(Boolean).join(" · ");
  const warnings = player.warnings.map((warning) => element("small.caution", warning));
  return element("div.who", element("b", player.name), element("small", description), ...warnings);
}

/**
 * @param {Player} player
 * @param {Tab} tab
 * @returns {HTMLElement}
 */
function sampleOf(player, tab) {
  const asked = figuresOf(player, tab)?.positions ?? 0;
  const declared = tab.kind ? undefined : player.by_kind.declare?.skill;
  return element("div.gap",
    declared ? `names ${percent(declared.mean / 100)} of boards` : "",
    element("small", `${asked} ${asked === 1 ? "position" : "positions"}`));
}

/**
 * @param {Player} player
 * @param {Measure} measure
 * @returns {HTMLElement}
 */
function gapToSolver(player, measure) {
  const gap = player.vs_solver?.[measure];
  if (!gap) return element("div.gap");
  const signed = `${gap.mean < 0 ? "−" : "+"}${Math.abs(gap.mean).toFixed(2)}`;
  const verdict = player.vs_solver?.beyond_noise[measure] ? "beyond noise" : "within noise";
  return element("div.gap", `${signed} on the solver`, element("small", verdict));
}
