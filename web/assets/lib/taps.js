// Guards against double taps. A tap often brings up another control under the finger, such as a cell where Start was,
// and the second tap must not trigger it.

const DOUBLE_TAP_MS = 500;
const DOUBLE_TAP_PIXELS = 24;

/** @type {PointerEvent | KeyboardEvent | undefined} the latest press of a pointer or a key */
let latest;
/** @type {typeof latest} the press that set off an action */
let guarded;
let ignoring = false;

/** Ignores an immediate repeat of the tap, click or key press that is being handled. */
export function ignoreSecondTap() {
  guarded = latest;
}

export function guardTaps() {
  /** @param {Event} event */
  const swallow = (event) => {
    if (!ignoring) return;
    event.preventDefault();
    event.stopPropagation();
  };
  /** @param {PointerEvent | KeyboardEvent} event */
  const press = (event) => {
    ignoring = guarded !== undefined && repeats(event, guarded);
    if (!ignoring) [latest, guarded] = [event, undefined];
    swallow(event);
  };
  addEventListener("pointerdown", press, true);
  addEventListener("keydown", press, true);
  for (const type of ["mousedown", "pointerup", "keyup"]) addEventListener(type, swallow, true);
  // A screen reader's click has no pointer press before it, and its click count is 0.
  addEventListener("click", (event) => event.detail > 0 && swallow(event), true);
}

/**
 * @param {PointerEvent | KeyboardEvent} second
 * @param {PointerEvent | KeyboardEvent} first
 */
function repeats(second, first) {
  if (second.timeStamp - first.timeStamp > DOUBLE_TAP_MS) return false;
  if ("key" in second || "key" in first) return "key" in second && "key" in first && second.key === first.key;
  return Math.hypot(second.clientX - first.clientX, second.clientY - first.clientY) < DOUBLE_TAP_PIXELS;
}
