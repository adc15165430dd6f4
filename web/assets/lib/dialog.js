import { h } from "./dom.js";

/**
 * Shows a dialog until it is closed, or the player leaves the screen.
 * @param {string} classes
 * @param {HTMLElement} heading with an id
 * @param {HTMLElement[]} content
 */
export function openDialog(classes, heading, ...content) {
  const attributes = { class: `card ${classes}`, "aria-labelledby": heading.id, onclose: () => dialog.remove() };
  /** @type {HTMLDialogElement} */
  const dialog = h("dialog", attributes, heading, ...content);
  addEventListener("hashchange", () => dialog.close(), { once: true });
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}
