// The radio's list of messages and explanations. They are untrusted, so they never become markup.

import { nameOf, renameCells } from "../lib/cells.js";
import { h, styled } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { fromMarkdown } from "../lib/markdown.js";
import { announce } from "../lib/notice.js";
import { isComputer, playerName, playerOf, seatOf } from "../lib/view.js";

/** @typedef {{ key: string, shot: number, player: number, kind: string, heading: string, text: string }} Line */

export class Thread {
  element = h("ol", { id: "thread", tabindex: 0, "aria-label": t.radio.title, "data-empty": t.radio.silent });
  /** @type {(Node | string)[]} the last line, for a phone's bar */
  latest = [h("strong", {}, t.radio.title), " ", t.radio.silent];
  /** @type {Set<string> | undefined} unset until the first view, whose lines are not announced */
  #shown;

  /**
   * Adds the view's new lines, and says whether there were any.
   * @param {Game} view
   */
  update(view) {
    const lines = linesOf(view).filter(({ key }) => !this.#shown?.has(key));
    for (const { player, kind, heading, text } of lines) {
      const words = isComputer(playerOf(view, player)) ? fromMarkdown(renameCells(text, view)) : [text];
      const body = h("p", { dir: "auto" }, ...words);
      this.element.append(h("li", { class: kind }, h("small", {}, heading), body));
      this.latest = [h("strong", {}, heading), " ", body.textContent];
      if (this.#shown) announce(`${heading}: ${body.textContent}`);
    }
    this.#shown = new Set([...(this.#shown ?? []), ...lines.map(({ key }) => key)]);
    if (lines.length > 0) requestAnimationFrame(() => this.showLatest());
    return lines.length > 0;
  }

  /** Scrolls to the last line, and makes the list tall enough to show all of it. */
  showLatest() {
    const last = this.element.lastElementChild;
    if (!(last instanceof HTMLElement)) return;
    styled(this.element, { "last-height": last.offsetHeight });
    this.element.scrollTop = this.element.scrollHeight;
  }
}

/**
 * @param {Game} view
 * @returns {Line[]} in the order of the shots that they follow
 */
function linesOf(view) {
  const talk = view.messages.map(({ player, after_shot: shot, text }) => {
    const kind = player === seatOf(view) ? "own" : "rival";
    return { shot, player, kind, heading: playerName(view, player), text };
  });
  const explanations = (view.explanations ?? []).flatMap(({ player = 2, shot = 0, source, text }) => {
    if (!view.shots[shot - 1]) return [];
    const why = t.radio.why(playerName(view, player), nameOf(view.shots[shot - 1]));
    return { shot, player, kind: "explanation", heading: source === "fallback" ? `${why} · ${t.fallback}` : why, text };
  });
  /** @type {Map<string, number>} a spectator's view may skip lines, so keys are not indexes */
  const counts = new Map();
  return [...talk, ...explanations]
    .map((line) => {
      const group = `${line.kind} ${line.shot}`;
      counts.set(group, (counts.get(group) ?? 0) + 1);
      return { ...line, key: `${group} ${counts.get(group)}` };
    })
    .sort((a, b) => a.shot - b.shot);
}
