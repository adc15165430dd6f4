import { boardKey, heatBoard, ownBoard } from "./boards.js";
import { colourOf, players, positions, run, runLength, summary } from "./data.js";
import { byId, element, styled } from "./dom.js";
import { kindMeanings } from "./leaderboard.js";
import { faultOf, wordsOf } from "./words.js";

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
  const findings = player.findings.map(({ code, detail }) => element("li", element("b", code), ` ${detail}`));
  const worst = (player.worst_positions ?? []).flatMap((number) => {
    const position = positions.find((each) => each.position === number);
    const answer = position && answerOf(position, player.name);
    return position && answer ? element("figure",
      element("figcaption", element("b", describeAnswer(answer)), `Position ${number}, ${position.kind}`),
      answerBoard(position, answer),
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
      const skill = answerOf(position, answerer.value)?.skill.toFixed(0) ?? "none";
      const label = `${position.position}: ${position.kind}, skill ${skill}`;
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
  const parts = [answer.cell && `(${answer.cell})`, answer.guess && "A guess", answer.rejected && faultOf(answer)]
    .filter(Boolean).join(", ");
  return `${parts.charAt(0).toUpperCase()}${parts.slice(1)}: skill ${answer.skill.toFixed(0).replace("-", "−")}`;
}

/**
 * @param {Position} position
 * @param {Answer | undefined} answer
 * @returns {HTMLElement}
 */
function answerBoard({ seen, board, heat, kind }, answer) {
  const markBest = kind !== "declare";
  return heatBoard({ seen, board, heat, reveal: false, markBest, chosen: answer?.cell, guess: answer?.guess });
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
