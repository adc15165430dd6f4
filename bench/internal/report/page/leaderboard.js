import { percent } from "./boards.js";
import { colourOf, players, run, summary, terms } from "./data.js";
import { axis, byId, element, setAttributes, styled } from "./dom.js";

/** @import { Estimate, Measure, Player } from "./data.js" */
/** @typedef {{measure: Measure, kind?: string, label: string, meaning: string}} Tab */

/** @type {Record<string, string>} */
export const kindMeanings = {
  search: "There is no hit to follow.",
  follow: "There is a hit to follow.",
  tangled: "Counting each ship on its own gives the wrong cell.",
  certain: "Some cell must be a ship.",
  declare: "One board fits: naming it scores 100, and anything else 0.",
};

/** @type {Tab[]} */
const measures = [
  {
    measure: "skill",
    label: "Skill",
    meaning: "The solver's cell scores 100 and a random cell 0. "
      + "An illegal, unreadable or late answer scores as the worst open cell. "
      + "Skill measures single choices against greedy play, not a plan for a game.",
  },
  ...Object.entries(kindMeanings).map(([kind, meaning]) =>
    /** @type {Tab} */ ({ measure: "skill", kind, label: kind, meaning })),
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
    measure: "regret",
    label: terms.regret,
    meaning: "What the best cell was worth, less the chosen cell, summed over a game. "
      + "This is distance from greedy play, which is not quite optimal.",
  },
];

export function showLeaderboard() {
  const offered = measures.filter((tab) => players.some((player) => estimateOf(player, tab)));
  const tabs = offered.map((tab) => {
    const button = element("button", tab.label);
    button.addEventListener("click", () => {
      for (const other of tabs) setAttributes(other, { "aria-pressed": other === button });
      const reading = tab.measure === "skill"
        ? "More is better. Dashed lines are random play and the solver."
        : "Less is better. The dashed line is the solver.";
      const key = "Bars are 95% intervals, and = marks a rank shared by players that are not told apart.";
      byId("meaning").textContent = `${tab.meaning} ${reading} ${key}`;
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
 * @returns {Estimate | null | undefined}
 */
function estimateOf(player, { measure, kind }) {
  return kind ? player.by_kind?.[kind] : player[measure];
}

/**
 * Rows stay in the order of the run's ranking, whichever figure is shown.
 * @param {Tab} tab
 */
function showRanking(tab) {
  const solver = players.find((player) => player.name === "solver")?.[tab.measure];
  const marks = tab.measure === "skill" ? [0, 100] : solver ? [solver.mean] : [];
  const bounds = players.flatMap((player) => estimateOf(player, tab)?.ci95 ?? []).concat(marks);
  const noAxis = { ticks: [], share: () => 0 };
  const { ticks, share } = bounds.length > 0 ? axis(Math.min(...bounds), Math.max(...bounds)) : noAxis;
  /** @type {(mark: HTMLElement, value: number) => HTMLElement} */
  const at = (mark, value) => styled(mark, { at: `${100 * share(value)}%` });
  const text = (/** @type {number} */ value) => value.toFixed(tab.measure === "skill" ? 1 : 2).replace("-", "−");

  const rows = players.map((player, i) => {
    const track = element("div.track",
      ...ticks.map((tick) => at(element("span.rule"), tick)),
      ...marks.map((mark) => at(element("span.rule.solver"), mark)));
    const value = element("div.value");
    const estimate = estimateOf(player, tab);
    if (estimate) {
      const { mean, ci95: [low, high] } = estimate;
      const bar = styled(at(element("span.span"), low), { length: `${100 * (share(high) - share(low))}%` });
      track.append(bar, at(element("span.dot"), mean));
      value.append(element("b", text(mean)), element("small", `${text(low)} to ${text(high)}`));
    }
    const aside = tab.measure === "skill" ? sampleOf(player, tab) : gapToSolver(player, tab.measure);
    const rank = element("span.rank", run.ranked[i]?.rank ?? "");
    return styled(element("div.entry", rank, whoIs(player), track, value, aside), colourOf(player));
  });
  const scale = element("div.track", ...ticks.map((tick) => at(element("small", String(tick)), tick)));
  const scaleRow = element("div.entry.scale", element("span"), element("span"), scale);
  byId("ranking").replaceChildren(...rows, setAttributes(scaleRow, { "aria-hidden": true }));
}

/**
 * @param {Player} player
 * @returns {HTMLElement}
 */
function whoIs(player) {
  const { model, kind, prompt, locale, rules, reasoning_effort: effort } = player.settings ?? {};
  const description = [
    model ?? kind ?? (player === summary.reference && "reference"),
    prompt,
    effort && `${effort} effort`,
    locale !== "en" && locale,
    rules === "custom" && "own rule prompt",
    player.first_try_legal !== null && `${percent(player.first_try_legal)}\u00a0legal`,
  ].filter(Boolean).join(" · ");
  const warnings = player.warnings.map((warning) => element("small.caution", warning));
  return element("div.who", element("b", player.name), element("small", description), ...warnings);
}

/**
 * @param {Player} player
 * @param {Tab} tab
 * @returns {HTMLElement}
 */
function sampleOf(player, { kind }) {
  const asked = kind ? player.by_kind[kind]?.positions ?? 0 : player.positions;
  return element("div.gap", element("small", `${asked} ${asked === 1 ? "position" : "positions"}`));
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
