import { h } from "./dom.js";

const INLINE = /(\*\*[^*\n]+\*\*|`[^`\n]+`|(?<![\w*])\*[^\s*\d][^*\n]*\*)/;

/**
 * Shows the Markdown that models put in short answers: emphasis, code, headings and bullets. It makes no links or
 * pictures, and everything else stays text.
 * @param {string} text
 */
export function fromMarkdown(text) {
  return text
    .replace(/^```.*\n?/gm, "")
    .replace(/^#{1,6} +\**(.+?)\**$/gm, "**$1**")
    .replace(/^ *[-*+] +/gm, "• ")
    .trim()
    .split(INLINE)
    .map((part, index) => {
      if (index % 2 === 0) return part;
      if (part.startsWith("**")) return h("strong", {}, part.slice(2, -2));
      return h(part.startsWith("`") ? "code" : "em", {}, part.slice(1, -1));
    });
}
