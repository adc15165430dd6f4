import { boardKey, heatBoard, ownBoard } from "./boards.js";
import { colourOf, players, positions, run, runLength, summary } from "./data.js";
import { byId, element, styled } from "./dom.js";
import { kindMeanings } from "./leaderboard.js";
import { faultOf, rounded, wordsOf } from "./words.js";

/** @import { Answer, Player, Position } from "./data.js" */

/** Shows each player's findings and worst answers, those of models and bots first. */
export function showDiagnoses() {
  const flawed = players.filter((player) => player.findings.length > 0 || player.worst_positions?.length > 0);
  flawed.sort((a, b) => Number(Boolean(b.settings)) - Number(Boolean(a.settings)));
  byId("diagnoses").append(...flawed.map(diagnosisOf));
  if (flawed.length === 0) byId("diagnoses").append(element("p.note", "No test found a habit."));
  else if (summary.mode === "positions") byId("diagnoses").before(boardKey());
}

/**
 * @param {Player} player
 * @returns {HTMLElement}
 */
function diagnosisOf(player) {
  const findings = player.findings.map(({ detail }) => element("li", detail));
  const worst = (player.worst_positions ?? []).flatMap((number) => {
    const position = positions.find((each) => each.position === number);
    const answer = position && answerOf(position, player.name);
    return position && answer ? element("figure",
      element("figcaption", element("b", describeAnswer(answer)), `Position ${nameOf(position)}`),
      answerBoard(position, answer),
      chancesTable(position, answer),
      answerWords(position, answer)) : [];
  });
  return styled(element("article",
    element("h3", player.name),
    findings.length > 0 ? element("ul", ...findings) : "",
    ...(worst.length > 0 ? [
      element("p.note", `${findings.length > 0 ? "" : "No test found a habit. "}Its worst answers:`),
      element("div.answers", ...worst),
    ] : []),
  ), colourOf(player));
}

export function showPositions() {
  const answerer = /** @type {HTMLSelectElement} */ (byId("answerer"));
  const picker = /** @type {HTMLSelectElement} */ (byId("position"));
  const show = () => {
    const position = positions[picker.selectedIndex];
    if (position) showQuestion(position, answerOf(position, answerer.value));
  };
  const list = () => {
    const chosen = picker.selectedIndex;
    picker.replaceChildren(...positions.map((position, i) => {
      const answer = answerOf(position, answerer.value);
      const label = `${nameOf(position)}: ${answer ? scoreOf(answer) : "no answer"}`;
      return new Option(label, String(position.position), false, i === chosen);
    }));
    show();
  };
  answerer.append(...players.map((player) => new Option(player.name)));
  answerer.selectedIndex = Math.max(0, players.findIndex((player) => player.settings));
  answerer.addEventListener("change", list);
  picker.addEventListener("change", show);
  list();
  if (run.replay.first > 1 || run.replay.last < runLength) {
    byId("positions-note").textContent =
      `This page holds positions ${run.replay.first} to ${run.replay.last}, and those of the worst answers. `
      + "For others, repeat the command with --replay FIRST-LAST; nothing is asked again.";
  }
}

/**
 * @param {Position} position
 * @param {Answer | undefined} answer
 */
function showQuestion(position, answer) {
  byId("question").replaceChildren(
    element("div", answerBoard(position, answer), boardKey()),
    element("div.story",
      element("h3", answer ? describeAnswer(answer) : "Not answered yet"),
      element("p", kindMeanings[position.kind] ?? ""),
      position.layouts > 1 ? element("p", `${position.layouts.toLocaleString("en")} layouts fit.`) : "",
      chancesTable(position, answer),
      answer ? answerWords(position, answer) : "",
      element("figure.own", element("figcaption", "Its own board, which it was also shown"), ownBoard(position.own))));
}

/**
 * @param {Position} position
 * @param {string} name
 * @returns {Answer | undefined}
 */
function answerOf(position, name) {
  return position.answers.find((answer) => answer?.player === name) ?? undefined;
}

/**
 * @param {Answer} answer
 * @returns {string}
 */
function describeAnswer(answer) {
  const parts = [
    answer.cell && `(${answer.cell})`,
    answer.guess && "A guess",
    answer.chances && (answer.solved ? "Solved" : "Not solved"),
    answer.rejected && faultOf(answer),
  ].filter(Boolean).join(", ");
  return `${parts.charAt(0).toUpperCase()}${parts.slice(1)}: ${scoreOf(answer)}`;
}

/**
 * @param {Answer} answer
 * @returns {string}
 */
function scoreOf({ skill, error }) {
  return skill === undefined ? `error ${error?.toFixed(3)}` : `skill ${rounded(skill, 0)}`;
}

/**
 * @param {Position} position
 * @returns {string} An exported position goes by its id.
 */
function nameOf({ id, position, cells, level, kind }) {
  return `${id || position}, ${cells ? `level ${level}` : kind}`;
}

/**
 * @param {Position} position
 * @param {Answer | undefined} answer
 * @returns {HTMLElement | string} The stated and exact chances of the cells that were asked about, if any were.
 */
function chancesTable({ cells, chances }, answer) {
  if (!cells) return "";
  /** @type {(heading: string, figures: number[] | null | undefined) => HTMLElement} */
  const row = (heading, figures) =>
    element("tr", element("th", heading), ...cells.map((_, i) => element("td", figures?.[i]?.toFixed(2) ?? "-")));
  return element("table.chances",
    element("thead", element("tr", element("th", "cell"), ...cells.map((cell) => element("th", `(${cell})`)))),
    element("tbody", row("stated", answer?.chances), row("exact", chances)));
}

/**
 * @param {Position} position
 * @param {Answer | undefined} answer
 * @returns {HTMLElement}
 */
function answerBoard({ seen, board, heat, kind, cells }, answer) {
  const markBest = kind !== "declare" && !cells;
  const chosen = cells ?? (answer?.cell ? [answer.cell] : []);
  return heatBoard({ seen, board, heat, reveal: false, markBest, chosen, guess: answer?.guess });
}

/**
 * @param {Position} position
 * @param {Answer} answer
 * @returns {HTMLElement}
 */
function answerWords(position, answer) {
  const detail = answer.detail ? element("small", answer.detail) : "";
  return element("div.words", ...wordsOf(answer.player, position.position, 1), detail);
}
