// Undo, redo and restart, with their keys.

import { button, enable, h } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { announce } from "../lib/notice.js";

/** @import { History } from "./history.js" */
/** @import { Marks } from "./marks.js" */

export class EditTools {
  #history;
  #marks;
  #undo;
  #redo;
  #restart;

  /**
   * @param {History} history
   * @param {Marks} marks those that Restart clears
   * @param {() => void} onchange
   */
  constructor(history, marks, onchange) {
    /** @type {(name: "undo" | "redo" | "restart", act: () => void) => HTMLButtonElement} */
    const tool = (name, act) => {
      const element = button(name, "", () => {
        history.beginStep();
        act();
        announce(t.tools.done[name]);
        onchange();
      });
      element.append(h("span", { class: name !== "restart" && "visually-hidden" }, t.tools[name]));
      element.title = t.tools.tips[name];
      element.classList.add("tool");
      return element;
    };
    this.#history = history;
    this.#marks = marks;
    this.#undo = tool("undo", () => history.undo());
    this.#redo = tool("redo", () => history.redo());
    this.#restart = tool("restart", () => marks.clear());
    this.buttons = [this.#undo, this.#redo, this.#restart];
    const [undo, redo] = [this.#undo, this.#redo].map((element) => () => element.checkVisibility() && element.click());
    /** U and R, as in Simon Tatham's puzzles, and the usual keys. */
    this.keys = { u: undo, "ctrl+z": undo, r: redo, "ctrl+y": redo, "ctrl+shift+z": redo };
  }

  update() {
    enable(this.#undo, this.#history.canUndo);
    enable(this.#redo, this.#history.canRedo);
    enable(this.#restart, !this.#marks.isEmpty && !this.#marks.locked);
  }
}
