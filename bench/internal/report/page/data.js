import { byId } from "./dom.js";

/**
 * @typedef {{mean: number, sd: number, ci95: [number, number]}} Estimate
 * @typedef {"shots" | "adjusted_shots" | "score" | "regret" | "shots_lost" | "skill" | "error" | "solved"} Measure
 * @typedef {Partial<Record<Measure, Estimate | null>>} Measures
 * @typedef {Measures & {beyond_noise: Partial<Record<Measure, boolean>>}} Comparison
 * @typedef {{hits_by_shot: number[], regret_by_shot: number[], openings: number[][], ships: number[][]}} Charts
 * @typedef {{code: string, detail: string}} Finding
 * @typedef {Measures & {name: string, settings?: Record<string, string>, first_try_legal: number | null,
 *   description?: string, rank?: number, warnings: string[], findings: Finding[], usage?: Usage}} Standing
 * @typedef {{input_tokens: number, output_tokens: number, cost: number | null}} Usage
 * @typedef {{games: number, vs_solver: Comparison | null, charts: Charts}} GameFigures
 * @typedef {Measures & {positions: number, rank: number}} Group
 * @typedef {{positions: number, by_kind: Record<string, Group>, by_level: Record<string, Group>,
 *   calibration?: {exact: number, stated: number}[], worst_positions: number[]}} PositionFigures
 * @typedef {Standing & GameFigures & PositionFigures} Player It has only the figures of the run's mode.
 * @typedef {{mode: "games" | "positions", task?: "shot" | "chances", headline: string,
 *   games?: number, positions?: number,
 *   complete: boolean, ranked_by: Measure, players: Player[], reference?: Player}} Summary
 * @typedef {{title: string, headers: string[], rows: string[][], note: string, prose?: boolean}} Table
 * @typedef {{summary: Summary, title: string, facts: string[], ranked: string[], tables: Table[],
 *   replay: {first: number, last: number}}} Run
 *
 * @typedef {{player: string, skill?: number, cell?: [number, number], guess?: string[], error?: number,
 *   solved?: boolean, chances?: number[], rejected?: string, mistake?: string, detail?: string}} Answer
 * @typedef {{position: number, kind: string, seen: string[], own: string[], board: string[], heat: string,
 *   id: number, layouts: number, level: number, cells: [number, number][] | null, chances: number[] | null,
 *   answers: (Answer | null)[]}} Position
 *
 * @typedef {{x: number, y: number, hit: boolean, best: boolean, chance: number, regret: number,
 *   cost?: number, reason?: string, fallback?: boolean, detail?: string, sunk?: [number, number][], heat?: string}} Move
 * @typedef {{board?: string[], correct: boolean, early: boolean, regret: number, heat?: string}} Guess
 * @typedef {{player: string, game: number, board: string[], shots: number, regret: number, moves: Move[],
 *   guess?: Guess, placement: {board: string[], fallback?: boolean}, solver_moves: number[][]}} Game
 * @typedef {{player: string, game: number, move: number, reply: string, reasoning?: string, rejected?: string,
 *   mistake?: string, late?: boolean, input_tokens: number, output_tokens: number, latency_ms: number}} Call
 */

/** @type {{run?: Run, game?: Game, position?: Position, call?: Call}[]} */
const records = (byId("data").textContent ?? "").trim().split("\n").map((line) => JSON.parse(line));

export const run = /** @type {Run} */ (records.at(-1)?.run);
export const games = records.flatMap((record) => record.game ?? []);
export const positions = records.flatMap((record) => record.position ?? []).sort((a, b) => a.position - b.position);
export const calls = records.flatMap((record) => record.call ?? []);
export const { summary } = run;

/** The number of games or positions. */
export const runLength = summary.games ?? summary.positions ?? 0;

const entrants = summary.players.concat(summary.reference ?? []);

/** Everyone, best first. */
export const players = run.ranked.flatMap((name) => entrants.find((player) => player.name === name) ?? []);

/** What this game calls things. */
export const terms = summary.ranked_by === "score"
  ? { shot: "Query", shots: "queries", regret: "Bits forgone" }
  : { shot: "Shot", shots: "shots", regret: "Regret" };

/**
 * @param {Player} player
 * @returns {{series: string}} The CSS variable for the player's colour.
 */
export function colourOf(player) {
  return { series: `var(--series-${entrants.indexOf(player) % 8})` };
}

/**
 * @param {Player} player
 * @returns {string} A dash pattern, so that colour is not the only sign.
 */
export function dashesOf(player) {
  return ["none", "7 3", "2 3", "10 3 2 3", "4 4"][entrants.indexOf(player) % 5] ?? "none";
}
