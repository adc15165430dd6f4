import { button, h } from "./dom.js";
import { t } from "./language.js";
import { announce } from "./notice.js";

/**
 * A link to pass on, in a field with a Copy button.
 * @param {string} name makes the ids NAME-link and copy-NAME
 * @param {string} label
 * @param {string} link
 */
export function linkField(name, label, link) {
  const input = h("input", { id: `${name}-link`, readonly: true, value: link });
  input.onfocus = () => input.select();
  const copy = button(`copy-${name}`, t.link.copy, async () => {
    try {
      await navigator.clipboard.writeText(link);
      copy.textContent = t.link.copied;
    } catch {
      // There is no clipboard on a plain-http origin.
      input.focus();
      copy.textContent = t.link.copyByHand;
    }
    announce(copy.textContent);
  });
  return h("div", { class: "link-field" }, h("label", { class: "field" }, label, input), copy);
}

/**
 * This page's address with another fragment.
 * @param {Record<string, string>} fragment
 */
export const linkTo = (fragment) => `${location.origin}${location.pathname}#${new URLSearchParams(fragment)}`;

/** Whether the address asks for the game alone, to be shown in a frame of another site's page. */
export const isEmbedded = () => new URLSearchParams(location.hash.slice(1)).has("embed");

/** @type {(id: string) => string} the fragment that opens a game here, embedded if this screen is */
export const addressOf = (id) => `#game=${encodeURIComponent(id)}${isEmbedded() ? "&embed" : ""}`;

/** An embedded game leaves the keyboard to the page around it, until its reader turns to it. */
export const mayTakeFocus = () => !isEmbedded() || document.hasFocus();
