import { players, summary, terms } from "./data.js";
import { axis, byId } from "./dom.js";
import { rankingTab } from "./leaderboard.js";
import { showPlots } from "./plot.js";

/** @import { Player } from "./data.js" */
/** @import { Plot } from "./plot.js" */

/** Draws hits and regret over the turns of whole games. */
export function showTurnCharts() {
  byId("hits-caption").textContent = `Hits against ${terms.shots}, mean over games`;
  byId("regret-caption").textContent = `${terms.regret} by turn, mean over the games that got that far`;
  showPlots("legend", players.filter((player) => player.games > 0), (shown) => ({
    hits: turnPlot(shown, "hits_by_shot"),
    regret: turnPlot(shown, "regret_by_shot"),
  }));
}

/**
 * @param {Player[]} shown
 * @param {"hits_by_shot" | "regret_by_shot"} chart
 * @returns {Plot}
 */
function turnPlot(shown, chart) {
  const turns = Math.max(6, ...shown.map((player) => player.charts[chart].length));
  const ticks = axis(0, turns).ticks.filter((tick) => tick <= turns);
  return {
    series: shown.map((player) => ({ player, points: player.charts[chart].map((y, i) => ({ x: i + 1, y })) })),
    across: { title: terms.shots, low: 0, high: turns, ticks, text: String },
    up: { reach: [0], text: (y) => y.toFixed(2) },
    heading: (turn) => `${terms.shot} ${turn}`,
  };
}

/** Draws the share solved at each level, and stated against exact chances. */
export function showChanceCharts() {
  showPlots("chances-legend", players.filter((player) => player.positions > 0), (shown) => ({
    solved: solvedPlot(shown),
    calibration: calibrationPlot(shown),
  }));
}

/**
 * @param {Player[]} shown
 * @returns {Plot}
 */
function solvedPlot(shown) {
  const levels = [...new Set(players.flatMap((player) => Object.keys(player.by_level).map(Number)))];
  return {
    series: shown.map((player) => ({
      player,
      points: Object.entries(player.by_level)
        .map(([level, group]) => ({ x: Number(level), y: 100 * (group.solved?.mean ?? 0) })),
    })),
    across: {
      title: "level", low: Math.min(...levels) - 0.5, high: Math.max(...levels) + 0.5, ticks: levels, text: String,
    },
    up: { reach: [0, 100], text: (y) => `${y.toFixed(0)}%` },
    heading: (level) => `Up to ${(10 ** level).toLocaleString("en")} layouts`,
    dots: true,
  };
}

/**
 * @param {Player[]} shown
 * @returns {Plot}
 */
function calibrationPlot(shown) {
  return {
    series: shown.map((player) => ({
      player,
      points: (player.calibration ?? []).map(({ exact, stated }) => ({ x: exact, y: stated })),
    })),
    across: { title: "exact chance", low: 0, high: 1, ticks: axis(0, 1).ticks, text: String },
    up: { reach: [0, 1], text: (y) => y.toFixed(2) },
    heading: (exact) => `Exact chance ${exact.toFixed(2)}`,
    dots: true,
    diagonal: true,
  };
}

/** Draws each model's score against its cost or, unless all have a price, against its tokens. */
export function showCostChart() {
  const tokensOf = (/** @type {Player} */ { usage }) => usage ? usage.input_tokens + usage.output_tokens : 0;
  const paid = players.filter((player) => player[summary.ranked_by] && (tokensOf(player) > 0 || player.usage?.cost));
  if (paid.length === 0) {
    for (const part of document.querySelectorAll("#cost, [href='#cost']")) part.remove();
    return;
  }
  const priced = paid.every((player) => player.usage?.cost);
  const unit = summary.mode === "positions" ? "position" : "game";
  const title = priced ? `cost of 1,000 ${unit}s` : `tokens for one ${unit}`;
  /** @type {(player: Player) => number} Prices span several powers of ten, so the scale is logarithmic. */
  const powerOf = (player) =>
    Math.log10((priced ? 1000 * (player.usage?.cost ?? 0) : tokensOf(player)) / (player.positions ?? player.games));
  const drawn = paid.filter((player) => Number.isFinite(powerOf(player)));
  const low = Math.ceil(Math.min(...drawn.map(powerOf))) - 1;
  const high = Math.floor(Math.max(...drawn.map(powerOf))) + 1;
  const ticks = Array.from({ length: high - low + 1 }, (_, i) => low + i);
  /** @type {(power: number) => string} */
  const amount = (power) => (10 ** power).toLocaleString("en", { maximumSignificantDigits: 3, notation: "compact" });

  const better = rankingTab.moreIsBetter ? "Higher" : "Lower";
  byId("costs-caption").textContent = `${rankingTab.label}, with 95% intervals. ${better} and further left is better.`
    + (priced ? "" : " Tokens stand in for cost, since not every model has a price.");
  showPlots("cost-legend", drawn, (shown) => ({
    costs: {
      series: shown.map((player) => {
        const score = player[summary.ranked_by];
        return { player, points: score ? [{ x: powerOf(player), y: score.mean, interval: score.ci95 }] : [] };
      }),
      across: { title: `${title} (log scale)`, low, high, ticks, text: amount },
      up: { reach: [], text: rankingTab.text },
      heading: (power) => `${amount(power)}: ${title}`,
      dots: true,
      names: true,
    },
  }));
}
