import { stageLayout } from "../game/stage.js";
import { button, enable } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { savedGame, saveGame } from "../lib/storage.js";
import { seatOf } from "../lib/view.js";
import { FleetEditor } from "./editor.js";

/**
 * @param {GameContext} context
 * @returns {Stage}
 */
export function fleetPlacement(context) {
  const { id } = context.view;
  const me = seatOf(context.view);
  const editor = new FleetEditor(context.view, savedGame(id).fleets?.[me], (ships) => {
    saveGame(id, { fleets: { ...savedGame(id).fleets, [me]: ships } });
    context.redraw();
  });
  const place = () => context.play((client) => client.place({ placements: editor.placements ?? [] }));
  const start = button("start", t.placing.start, place, "primary");
  const { element } = stageLayout("placing", { board: editor.board, controls: [editor.controls, start] });

  return {
    element,
    help: t.placing.keys,
    focus: () => editor.grid.focus(undefined, { preventScroll: true }),
    update: () => enable(start, Boolean(editor.placements)),
  };
}
