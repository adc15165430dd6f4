import { h } from "./dom.js";
import { t } from "./language.js";

/**
 * Shows that work is going on, and after a while, for how long.
 * @param {string} label
 */
export function progress(label) {
  const started = Date.now();
  const clock = h("span", { class: "clock", "aria-hidden": "true" });
  const element = h("p", { class: "progress" }, h("span", { class: "spinner" }), label, clock);
  const timer = setInterval(() => {
    if (!element.isConnected) clearInterval(timer);
    clock.textContent = t.seconds(Math.round((Date.now() - started) / 1000));
  }, 1000);
  return element;
}
