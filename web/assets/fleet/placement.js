import { stageLayout } from "../game/stage.js";
import { button, enable, h } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { savedGame, saveGame } from "../lib/storage.js";
import { other, seatOf } from "../lib/view.js";
import { FleetEditor } from "./editor.js";

/**
 * @param {GameContext} context
 * @returns {Stage}
 */
export function fleetPlacement(context) {
  const { id, series } = context.view;
  const me = seatOf(context.view);
  const editor = new FleetEditor(context.view, savedGame(id).fleets?.[me], (ships) => {
    saveGame(id, { fleets: { ...savedGame(id).fleets, [me]: ships } });
    context.redraw();
  });
  const place = () => context.play((client) => client.place({ placements: editor.placements ?? [] }));
  const start = button("start", t.placing.start, place, "primary");
  const fleets = series && savedGame(series.previous).fleets;
  // Both seats are saved only when two tabs play each other, and a rematch swaps them.
  const previous = fleets?.[other(me)] ?? fleets?.[me];
  const same = previous && button("same-fleet", t.placing.same, () => editor.restore(previous));
  const controls = [editor.controls, h("div", { class: "actions" }, same, start)];
  const { element } = stageLayout("placing", { board: editor.board, controls });

  return {
    element,
    help: t.placing.keys,
    focus: () => editor.grid.focus(undefined, { preventScroll: true }),
    update: () => enable(start, Boolean(editor.placements)),
  };
}
