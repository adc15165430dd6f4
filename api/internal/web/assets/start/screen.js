import { gameNames, games } from "../games.js";
import { ApiError, listOpponents, listPresets } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { describe } from "../lib/notice.js";
import { progress } from "../lib/progress.js";
import { localStore, tabStore } from "../lib/storage.js";
import { titleOf } from "../lib/view.js";
import { field, menu, radios } from "../lib/fields.js";
import { launch } from "./launch.js";
import { opponentCards, opponentsFor } from "./opponents.js";
import { unfinishedGames } from "./unfinished.js";

/**
 * @typedef {object} Choices
 * @property {Game["game"]} game
 * @property {string} player1 "human" to play, or a computer player to watch
 * @property {string} opponent
 * @property {Preset} parameters Identifier's
 * @property {boolean} custom whether the parameters are not a preset's
 * @property {boolean} talk
 */

/**
 * @param {HTMLElement} screen
 * @param {AbortSignal} signal
 */
export async function showStart(screen, signal) {
  const [{ opponents }, { presets }] = await Promise.all([listOpponents(), listPresets()]);
  if (signal.aborted) return;

  /** @type {Choices} */
  const choices = {
    ...{
      game: gameNames[0],
      player1: "human",
      opponent: "solver",
      parameters: { ...presets[0] },
      custom: false,
      talk: true,
    },
    ...localStore.get("choices"),
  };
  let seed = "";
  let starting = false;
  const isSolo = () => Boolean(games[choices.game].form) && choices.parameters.mode !== "duel";

  const fields = h("div", { class: "fields" });
  const outcome = h("div", { id: "outcome", role: "alert" });
  const submit = h("button", { id: "launch", class: "primary" });
  const talk = h("input", {
    id: "talk",
    type: "checkbox",
    checked: choices.talk,
    onchange: () => (choices.talk = !choices.talk),
  });
  const more = h(
    "details",
    {},
    h("summary", {}, t.start.more),
    h("label", { class: "check" }, talk, t.start.talk),
    field("seed", t.start.seed, { maxlength: 128 }, (value) => (seed = value)),
  );
  const form = h(
    "form",
    { class: "card", onsubmit: start },
    fields,
    outcome,
    h("div", { class: "submit-row" }, more, submit),
  );
  redraw();
  fill(screen, h("div", { class: "start" }, hero(), unfinishedGames(), form));

  function redraw() {
    const focused = document.activeElement?.id;
    fill(
      fields,
      radios("game", t.start.game, "cards", gameCards(), choices.game, choose("game")),
      games[choices.game].form?.(choices, presets, redraw),
      ...(isSolo() ? [] : playerFields()),
    );
    submit.textContent = choices.player1 === "human" || isSolo() ? t.start.play : t.start.watch;
    if (focused) document.getElementById(focused)?.focus();
    localStore.set("choices", choices);
  }

  /** @param {"game" | "player1" | "opponent"} name */
  function choose(name) {
    return (/** @type {string} */ value) => {
      Object.assign(choices, { [name]: value });
      redraw();
    };
  }

  function playerFields() {
    const all = opponentsFor(opponents, choices.game);
    const computers = all.filter(({ kind }) => kind !== "human");
    if (!computers.some(({ name }) => name === choices.player1)) choices.player1 = "human";
    const offered = choices.player1 === "human" ? all : computers;
    if (!offered.some(({ name }) => name === choices.opponent)) choices.opponent = "solver";
    const seats = [
      ["human", t.start.playMyself],
      ...computers.map(({ name }) => [name, t.start.watchPlayer(titleOf(name))]),
    ];
    return [
      opponentCards(offered, t.start.opponent, choices.opponent, choose("opponent")),
      menu("player1", t.start.player1, seats, choices.player1, choose("player1")),
    ];
  }

  /** @returns {NewGame} */
  function request() {
    const { game, player1, opponent, parameters } = choices;
    return {
      game,
      talk: choices.talk,
      ...(games[game].form && parameters),
      ...(!isSolo() && { opponent }),
      ...(!isSolo() && player1 !== "human" && { player1 }),
      ...(seed && { seed }),
    };
  }

  /** @param {SubmitEvent} event */
  async function start(event) {
    event.preventDefault();
    if (starting) return;
    starting = true;
    localStore.set("choices", choices);
    fill(outcome, progress(t.status.preparing));
    try {
      await launch(request());
    } catch (error) {
      starting = false;
      const needsKey = error instanceof ApiError && error.code === "unauthorized";
      fill(outcome, h("div", { class: "error" }, ...(needsKey ? keyFields() : describe(error))));
      outcome.querySelector("input")?.focus();
    }
  }
}

function keyFields() {
  const advice = h("p", {}, tabStore.get("apiKey") ? t.start.wrongKey : t.start.needsKey);
  return [advice, field("api-key", t.start.apiKey, { type: "password" }, (key) => tabStore.set("apiKey", key))];
}

function gameCards() {
  return gameNames.map((value) => ({
    value,
    content: [h("span", { class: `cover ${value}` }), h("strong", {}, t[value].title), h("small", {}, t[value].blurb)],
  }));
}

function hero() {
  return h(
    "header",
    { class: "hero" },
    h("h1", {}, ...t.start.headline.map((line) => h("span", {}, line))),
    h("p", {}, t.start.lead),
    h("div", { class: "ocean" }, h("img", { src: "assets/art/periscope.svg", alt: "" }), h("i"), h("i")),
  );
}
