import { Board, focusNeighbour } from "../board/board.js";
import { HeatMap } from "../board/heat.js";
import { games } from "../games.js";
import { button, enable, h } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { tabStore } from "../lib/storage.js";
import { isSolo, rewind } from "../lib/view.js";
import { stageLayout } from "./stage.js";

const SHOT_INTERVAL_MS = 700;

/** Shows a game's shots one at a time, since built-in players finish in milliseconds. */
export class Playback {
  paused = false;
  #shown;
  #timer = 0;
  #redraw;

  /**
   * @param {Game} view
   * @param {() => void} redraw
   */
  constructor(view, redraw) {
    // Only the tab that started a game replays it from the first shot. Other spectators see its current state.
    this.#shown = tabStore.get(`watched.${view.id}`) ?? view.shots.length;
    this.#redraw = redraw;
  }

  /**
   * Returns as much of the game as has been shown, and schedules the next shot.
   * @param {Game} view
   */
  frame(view) {
    if (this.#shown >= view.shots.length) return view;
    if (!this.#timer) {
      this.#timer = setTimeout(() => {
        this.#timer = 0;
        if (!this.paused) this.showUpTo(view.id, this.#shown + 1);
      }, SHOT_INTERVAL_MS);
    }
    return rewind(view, this.#shown);
  }

  /**
   * @param {string} id
   * @param {number} count
   */
  showUpTo(id, count) {
    clearTimeout(this.#timer);
    this.#timer = 0;
    this.#shown = count;
    tabStore.set(`watched.${id}`, count);
    this.#redraw();
  }
}

/**
 * @param {GameContext} context
 * @returns {Stage}
 */
export function watching(context) {
  const { playback } = context;
  const heat = new HeatMap(context);
  /** @type {Board[]} */
  const boards = [];
  for (const owner of isSolo(context.view) ? [2] : [2, 1]) {
    boards.push(new Board(context.view, owner, { leave: focusNeighbour(boards, boards.length) }));
  }
  const pause = button("pause", t.watching.pause, () => {
    playback.paused = !playback.paused;
    context.redraw();
  });
  const skip = button("skip", t.watching.skip, () => playback.showUpTo(context.view.id, context.view.shots.length));
  const { element } = stageLayout("watching", {
    board: boards[0].element,
    second: boards[1]?.element,
    info: [games[context.view.game].info?.(context.view)],
    controls: [h("div", { class: "actions" }, pause, skip, heat.button, heat.note)],
  });

  return {
    element,
    update(view) {
      for (const board of boards) board.show(view, { heat: heat.of(view, board.owner) });
      pause.ariaPressed = String(playback.paused);
      pause.hidden = skip.hidden = view.phase === "finished";
      enable(skip, view.shots.length < context.view.shots.length);
    },
  };
}
