import { pausesWanted } from "../game/pace.js";
import { recordPicker } from "../game/record.js";
import { gameNames, games } from "../games.js";
import { listOpponents, listPresets } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { checkbox, field, menu, radios } from "../lib/fields.js";
import { t } from "../lib/language.js";
import { describe } from "../lib/notice.js";
import { progress } from "../lib/progress.js";
import { hasCode } from "../lib/request.js";
import { localStore } from "../lib/storage.js";
import { isComputer, isSolo, titleOf } from "../lib/view.js";
import { waitingList } from "../people/lobby.js";
import { endOwnSearch } from "../people/search.js";
import { dailyLink } from "./daily.js";
import { apiKeyFields, nameField, savedName } from "./identity.js";
import { launch } from "./launch.js";
import { opponentCards, opponentsFor } from "./opponents.js";
import { savedGameLists } from "./saved.js";

/** Seconds for a move between two people; 0 is no clock. */
const CLOCKS = [15, 30, 60, 120, 300, 86_400, 3 * 86_400, 0];

/**
 * @typedef {object} Choices
 * @property {Game["game"]} game
 * @property {string} player1 "human" to play, or a computer player to watch
 * @property {string} opponent
 * @property {Partial<Record<Game["game"], Variant>>} variants
 * @property {string} clock
 * @property {boolean} talk
 */

/** It outlasts the form, which a change of language draws afresh. */
let seed = "";

/** @returns {Choices} */
function savedChoices() {
  // The first release kept the parameters of one game.
  const { parameters, custom, ...saved } = localStore.get("choices") ?? {};
  const variants = parameters ? { [parameters.game]: { parameters, custom } } : {};
  return { game: "battleship", player1: "human", opponent: "hunt", variants, clock: "120", talk: true, ...saved };
}

/**
 * @param {HTMLElement} screen
 * @param {AbortSignal} signal
 */
export async function showStart(screen, signal) {
  await endOwnSearch();
  const withForms = gameNames.filter((game) => games[game].form);
  const [{ opponents }, ...lists] = await Promise.all([listOpponents(), ...withForms.map(listPresets)]);
  if (signal.aborted) return;

  const choices = savedChoices();
  let starting = false;
  const presets = () => lists[withForms.indexOf(choices.game)]?.presets ?? [];
  const variant = () => (choices.variants[choices.game] ??= { parameters: { ...presets()[0] }, custom: false });
  const solo = () => isSolo(variant().parameters);
  const againstPerson = () => !solo() && ["human", "anyone"].includes(choices.opponent);

  const fields = h("div", { class: "fields", oninput: () => starting || fill(outcome) });
  const outcome = h("div", { id: "outcome", role: "alert" });
  const submit = h("button", { id: "launch", class: "primary" });
  const more = h(
    "details",
    { class: "more", open: seed !== "" },
    h("summary", {}, t.start.more),
    checkbox("talk", t.start.talk, choices.talk, (on) => (choices.talk = on)),
    checkbox("pauses", t.start.pauses, pausesWanted(), (on) => localStore.set("pauses", on)),
    field("seed", t.start.seed, { maxlength: 128, value: seed }, (value) => (seed = value)),
  );
  const form = h(
    "form",
    { class: "card", onsubmit: start, oninput: () => localStore.set("choices", choices) },
    fields,
    more,
    h("div", { class: "submit-row" }, outcome, submit),
  );
  const { unfinished, finished } = savedGameLists(signal, () => fields.matches(":focus-within") || redraw());
  redraw();
  const past = h("div", { class: "past" }, finished, recordPicker());
  fill(screen, h("div", { class: "start" }, hero(), waitingList(signal), unfinished, form, past));

  function redraw() {
    const focused = document.activeElement?.id;
    fill(
      fields,
      radios("game", t.start.game, "cards", gameCards(), choices.game, choose("game")),
      games[choices.game].solo && dailyLink(choices.game),
      games[choices.game].form?.fields(variant(), presets(), redraw),
      ...(solo() ? [] : playerFields()),
    );
    submit.textContent = choices.player1 === "human" || solo() ? t.start.play : t.start.watch;
    if (focused) document.getElementById(focused)?.focus();
    localStore.set("choices", choices);
  }

  /** @param {"game" | "player1" | "opponent" | "clock"} name */
  function choose(name) {
    return (/** @type {string} */ value) => {
      Object.assign(choices, { [name]: value });
      redraw();
    };
  }

  function playerFields() {
    const all = opponentsFor(opponents, choices.game);
    const computers = all.filter(isComputer);
    if (!computers.some(({ name }) => name === choices.player1)) choices.player1 = "human";
    const offered = choices.player1 === "human" ? all : computers;
    const withSolo = Boolean(games[choices.game].solo) && choices.player1 === "human";
    const valid = choices.opponent === "solo" ? withSolo : offered.some(({ name }) => name === choices.opponent);
    if (!valid) choices.opponent = "solver";
    const seats = [
      ["human", t.start.playMyself],
      ...computers.map(({ name, model }) => [name, t.start.watchPlayer(titleOf(name, model))]),
    ];
    const clocks = CLOCKS.map((seconds) => [String(seconds), t.start.perMove(seconds)]);
    const seating = againstPerson()
      ? [nameField(), menu("move-seconds", t.start.clock, clocks, choices.clock, choose("clock"))]
      : [menu("player1", t.start.player1, seats, choices.player1, choose("player1"))];
    return [
      opponentCards(offered, choices.game, choices.opponent, choose("opponent"), withSolo),
      choices.opponent !== "solo" && h("div", { class: "seating" }, ...seating),
    ];
  }

  /** @returns {NewGame} */
  function request() {
    const { game, player1, opponent, talk, clock } = choices;
    return {
      ...variant().parameters,
      game,
      talk,
      ...(!solo() && (opponent === "solo" ? { mode: "single" } : { opponent })),
      ...(!solo() && player1 !== "human" && { player1 }),
      ...(againstPerson() && { name: savedName() || undefined, move_seconds: Number(clock) || undefined }),
      ...(seed && !againstPerson() && { seed }),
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
      const address = await launch(request());
      seed = "";
      if (!signal.aborted) location.hash = address;
    } catch (error) {
      starting = false;
      fill(
        outcome,
        h("div", { class: "error" }, ...(hasCode(error, "unauthorized") ? apiKeyFields() : describe(error))),
      );
      outcome.querySelector("input")?.focus();
    }
  }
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
