import { wordsIn } from "../locales/index.js";

/** The page's words, in the chosen language. */
export let t = wordsIn("en");

/** @param {string} tag such as "ja" or "en-GB" */
export function useLanguage(tag) {
  t = wordsIn(tag.startsWith("ja") ? "ja" : "en");
  document.documentElement.lang = t.locale;
}
