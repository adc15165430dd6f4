// Keys that work wherever the focus is, for as long as a stage is on the screen.

/**
 * @param {HTMLElement} stage
 * @param {AbortSignal} signal
 * @param {Record<string, () => void>} actions by lower-case key, such as "u", "ctrl+z" or "ctrl+shift+z"
 */
export function listenForKeys(stage, signal, actions) {
  /** @param {KeyboardEvent} event */
  const press = (event) => {
    const action = actions[chordOf(event)];
    if (!action || !stage.isConnected || event.altKey || isTakenElsewhere(event)) return;
    event.preventDefault();
    // Holding a key down may undo many steps, but must not take many hints or start many puzzles.
    if (!event.repeat || event.ctrlKey || event.metaKey) action();
  };
  addEventListener("keydown", press, { signal });
}

/** @param {KeyboardEvent} event Command counts as Ctrl */
function chordOf({ key = "", ctrlKey, metaKey, shiftKey }) {
  const prefix = shiftKey ? "ctrl+shift+" : "ctrl+";
  return (ctrlKey || metaKey ? prefix : "") + key.toLowerCase();
}

/** @param {KeyboardEvent} event */
function isTakenElsewhere({ target }) {
  const typing = target instanceof HTMLInputElement && target.type !== "radio";
  return typing || document.querySelector("dialog[open]") !== null;
}
