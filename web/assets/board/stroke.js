// Follows a press that is dragged across a grid's cells, to paint them.

import { same } from "../lib/cells.js";

/** @import { Controls, Grid } from "./grid.js" */

export const RIGHT_BUTTON = 2;

/**
 * A press that never leaves its cell is a click instead.
 * @param {PointerEvent} press
 * @param {Grid} grid
 * @param {Controls} controls
 * @param {() => void} onstart
 */
export function followStroke(press, grid, controls, onstart) {
  const origin = grid.cellAt(press);
  const secondary = press.button === RIGHT_BUTTON;
  if (!origin || !press.isPrimary || !(press.button === 0 || secondary)) return;
  const released = new AbortController();
  const { signal } = released;
  /** @type {((cell: Cell) => void) | undefined} */
  let extend;
  let last = origin;

  /** @param {PointerEvent} event */
  const onMove = (event) => {
    const cell = grid.cellAt(event);
    // A finger that taps near an edge may slide a little into the next cell.
    const travel = Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY);
    if (!cell || same(cell, last) || (!extend && travel < grid.cellWidth / 2)) return;
    if (!extend) onstart();
    extend ??= controls.stroke?.(origin, secondary);
    for (const step of line(last, cell)) extend?.(step);
    last = cell;
  };

  /** @param {PointerEvent} event */
  const onRelease = (event) => {
    released.abort();
    const rightClicked = !extend && secondary && event.type === "pointerup";
    if (extend || rightClicked) grid.focus(last, { preventScroll: true });
    if (rightClicked) controls.rightClick?.(origin);
  };

  addEventListener("pointermove", onMove, { signal });
  addEventListener("pointerup", onRelease, { signal });
  addEventListener("pointercancel", onRelease, { signal });
}

/**
 * The cells on the way from `from` to `to`, without `from`. A fast pointer skips some of them.
 * @param {Cell} from
 * @param {Cell} to
 */
function line(from, to) {
  const steps = Math.max(Math.abs(to.x - from.x), Math.abs(to.y - from.y));
  return Array.from({ length: steps }, (_, i) => ({
    x: Math.round(from.x + ((to.x - from.x) * (i + 1)) / steps),
    y: Math.round(from.y + ((to.y - from.y) * (i + 1)) / steps),
  }));
}
