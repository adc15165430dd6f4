/** Pixels that a pointer must travel before a press is a drag and not a click. */
const DRAG_THRESHOLD = 8;

/**
 * Follows a press by mouse, pen or finger. Nothing is called if it turns out to be a click.
 * @param {PointerEvent} press
 * @param {object} handlers
 * @param {() => void} handlers.start
 * @param {(event: PointerEvent) => void} handlers.move
 * @param {(event: PointerEvent | null) => void} handlers.end null if the browser cancelled it
 */
export function followDrag(press, { start, move, end }) {
  if (press.button !== 0 || !press.isPrimary) return;
  const released = new AbortController();
  const { signal } = released;
  let dragging = false;

  /** @param {PointerEvent} event */
  function onMove(event) {
    if (!dragging && Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY) < DRAG_THRESHOLD) return;
    if (!dragging) start();
    dragging = true;
    move(event);
  }

  /** @param {PointerEvent} event */
  function onRelease(event) {
    released.abort();
    if (!dragging) return;
    // Without this, a drag that ends on the cell where it began would also count as a click.
    const swallow = (/** @type {Event} */ click) => click.stopPropagation();
    addEventListener("click", swallow, { capture: true, once: true });
    for (const next of ["pointerdown", "keydown"]) {
      addEventListener(next, () => removeEventListener("click", swallow, true), { capture: true, once: true });
    }
    end(event.type === "pointerup" ? event : null);
  }

  addEventListener("pointermove", onMove, { signal });
  addEventListener("pointerup", onRelease, { signal });
  addEventListener("pointercancel", onRelease, { signal });
}
