import { nameOf } from "../lib/cells.js";
import { fill, h } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { playerName } from "../lib/view.js";

const LISTED = 6;

/**
 * Lists the last shots, newest first, and marks those that the solver took in a model's place.
 * @returns {Component}
 */
export function shotLog() {
  const list = h("ol", { id: "log" });
  const title = h("h2");
  const element = h("section", { class: "card log" }, title, list);
  let drawn = "";
  return {
    element,
    update(view) {
      const shots = view.shots.slice(-LISTED).reverse();
      const placements = shots.length < LISTED ? view.players.filter((player) => player.fallback_reason) : [];
      element.hidden = shots.length + placements.length === 0;
      if (JSON.stringify([shots, placements]) === drawn) return;
      drawn = JSON.stringify([shots, placements]);
      title.textContent = t[view.game].logTitle;
      fill(
        list,
        ...shots.map((shot) =>
          h(
            "li",
            { class: shot.result ?? "asked" },
            h("span", { class: "who" }, playerName(view, shot.player)),
            h("span", { class: "where" }, nameOf(shot)),
            h("strong", {}, t.log[shot.sunk ? "sunk" : (shot.result ?? "asked")]),
            fallbackNote(shot),
          ),
        ),
        ...placements.map((player) =>
          h("li", {}, h("span", { class: "who" }, t.log.placed(playerName(view, player.player))), fallbackNote(player)),
        ),
      );
    },
  };
}

/** @param {Pick<Shot, "fallback_reason">} move */
function fallbackNote({ fallback_reason: reason }) {
  return reason && h("small", { class: "fallback" }, t.fallbackBecause(t.fallbackReasons[reason]));
}
