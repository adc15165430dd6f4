import { boardKey, fleetBoard, gameBoard, percent } from "./boards.js";
import { games, players, run, runLength, terms } from "./data.js";
import { byId, element, styled } from "./dom.js";
import { wordsOf } from "./words.js";

/** @import { Game, Guess, Move } from "./data.js" */

const playerPicker = /** @type {HTMLSelectElement} */ (byId("player"));
const gamePicker = /** @type {HTMLSelectElement} */ (byId("game"));
const revealBox = /** @type {HTMLInputElement} */ (byId("reveal"));
/** Step 0 is the placement, and the moves count from 1. */
const slider = /** @type {HTMLInputElement} */ (byId("step"));
const millisecondsPerMove = 700;

/** Identifier is graded in bits, and a run of an earlier release has no costs. */
const inShots = games.every(({ moves }) => moves.length > 0 && moves.every(({ cost }) => cost !== undefined));
const lossName = inShots ? "Shots lost" : terms.regret;
/** @type {(step: Move | Guess) => number} */
const lossOf = (step) => (inShots && "cost" in step ? step.cost ?? 0 : step.regret);

/** @type {Record<string, string>} */
const reasons = {
  no_ship_fits: "No ship afloat fits there.",
  off_line: "The line of hits points elsewhere.",
  unfinished_hit: "A hit was left unfinished.",
  spent_hit: "The hits beside it were no longer a lead.",
  off_pattern: "It is off the pattern that the earlier shots had set up.",
  less_likely: "There were fewer ways for a ship to lie there.",
  rules_out_less: "A miss there leaves more to search.",
};

/** @type {number | undefined} */
let playing;

export function showReplay() {
  const { first, last } = run.replay;
  const limit = first > 1 || last < runLength
    ? ` This page holds games ${first} to ${last}.`
      + " For others, repeat the command with --replay FIRST-LAST; nothing is played again."
    : "";
  const bars = `The bars show each move's ${lossName.toLowerCase()}, with hits underlined.`;
  byId("replay-note").textContent = bars + limit;
  const present = players.filter((player) => games.some((game) => game.player === player.name));
  byId("stage").hidden = present.length === 0;
  byId("board").after(boardKey());
  playerPicker.append(...present.map((player) => new Option(player.name)));
  playerPicker.selectedIndex = Math.max(0, present.findIndex((player) => player.settings));

  playerPicker.addEventListener("change", listGames);
  gamePicker.addEventListener("change", openGame);
  revealBox.addEventListener("change", showStep);
  slider.addEventListener("input", () => goTo(slider.valueAsNumber));
  byId("back").addEventListener("click", () => goTo(slider.valueAsNumber - 1));
  byId("next").addEventListener("click", () => goTo(slider.valueAsNumber + 1));
  byId("play").addEventListener("click", () => setPlaying(playing === undefined));
  byId("worst").addEventListener("click", () => {
    const losses = stepsOf(currentGame()).map(lossOf);
    goTo(losses.indexOf(Math.max(...losses)) + 1);
  });
  if (present.length > 0) listGames();
}

/** @returns {Game} */
function currentGame() {
  const picked = games.find((game) => game.player === playerPicker.value && String(game.game) === gamePicker.value);
  return /** @type {Game} */ (picked);
}

/**
 * @param {Game} game
 * @returns {(Move | Guess)[]}
 */
function stepsOf(game) {
  return game.guess ? [...game.moves, game.guess] : game.moves;
}

/** Stays on the same board, so that players can be compared on it. */
function listGames() {
  const board = gamePicker.value;
  gamePicker.replaceChildren(...games.filter((game) => game.player === playerPicker.value).map((game) => {
    const ending = game.guess && !game.guess.correct ? ", unsolved" : "";
    const label = `${game.game}: ${game.shots} ${terms.shots}${ending}`;
    return new Option(label, String(game.game), false, String(game.game) === board);
  }));
  openGame();
}

function openGame() {
  const steps = stepsOf(currentGame());
  byId("strip").replaceChildren(...[undefined, ...steps].map((step, i) => {
    const hit = step && "hit" in step && step.hit;
    const bar = styled(element(hit ? "span.struck" : "span"), { height: percent(step ? lossOf(step) : 0) });
    bar.addEventListener("click", () => goTo(i));
    return bar;
  }));
  slider.max = String(steps.length);
  goTo(1);
}

/** @param {number} step */
function goTo(step) {
  setPlaying(false);
  slider.valueAsNumber = step;
  showStep();
}

/** @param {boolean} on */
function setPlaying(on) {
  clearInterval(playing);
  playing = undefined;
  byId("play").textContent = on ? "Pause" : "Play";
  if (!on) return;
  if (slider.value === slider.max) slider.valueAsNumber = 0;
  playing = setInterval(() => {
    slider.stepUp();
    showStep();
    if (slider.value === slider.max) setPlaying(false);
  }, millisecondsPerMove);
}

function showStep() {
  const game = currentGame();
  const step = slider.valueAsNumber;
  byId("board").replaceChildren(step === 0 ? fleetBoard(game) : gameBoard(game, step - 1, revealBox.checked));
  [...byId("strip").children].forEach((bar, i) => bar.classList.toggle("now", i === step));

  const { title, facts, remark } = verdictOn(game, step);
  byId("verdict").replaceChildren(
    element("h3", title),
    element("dl", ...Object.entries(facts).map(([name, value]) =>
      element("div", element("dt", name), element("dd", value)))),
    element("p", remark));
  byId("words").replaceChildren(...wordsOf(game.player, game.game, step));
}

/**
 * @param {Game} game
 * @param {number} step
 * @returns {{title: string, facts: Record<string, string>, remark: string}}
 */
function verdictOn(game, step) {
  const move = stepsOf(game)[step - 1];
  if (!move) {
    return {
      title: "Its own fleet",
      facts: { [`The solver's ${terms.shots} against it`]: String(game.solver_moves.length) },
      remark: game.placement.fallback ? "It gave no legal fleet, so this one was drawn at random." : "",
    };
  }
  const soFar = stepsOf(game).slice(0, step).reduce((sum, earlier) => sum + lossOf(earlier), 0);
  const cost = { [lossName]: lossOf(move).toFixed(3), "So far": soFar.toFixed(2) };
  if ("correct" in move) {
    const ending = move.correct ? "A right guess" : "A wrong guess";
    const certainty = move.early ? "More than one board still fitted." : "The answers left one board.";
    return {
      title: `${move.board ? ending : "Gave up"} after ${game.shots} ${terms.shots}`,
      facts: cost,
      remark: move.board ? `${certainty} Bars mark the guess, and dashes its mistakes.` : "",
    };
  }
  const best = inShots ? !move.reason : move.best;
  const quality = best ? "A best move." : reasons[move.reason ?? ""] ?? "";
  const result = `${move.hit ? "a hit" : "a miss"}${move.sunk ? " that sank a ship" : ""}`;
  return {
    title: `${terms.shot} ${step} of ${game.shots}: (${move.x},${move.y}), ${result}`,
    facts: { Chance: percent(move.chance), ...cost },
    remark: move.fallback ? `It gave no legal move, so this one was drawn at random. ${move.detail ?? ""}` : quality,
  };
}
