// The list of what is hidden: each group's shape, or its size where the shape is unknown.

import { cellsWith, drawRows, includes } from "../lib/cells.js";
import { button, fill, h, setText, styled } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { announce } from "../lib/notice.js";
import { groupsOf } from "./groups.js";
import { canonical, orientations, split } from "./polyomino.js";

/** @import { Fault } from "./faults.js" */
/** @import { Group } from "./groups.js" */
/** @import { History } from "./history.js" */
/** @import { Marks } from "./marks.js" */

/** More copies than this are shown as a number. */
const MOST_BOXES = 4;

/** @param {Game} view */
export function shapeRules(view) {
  const groups = groupsOf(view);
  const turned = t.shapes.turned[view.symmetry ?? "all"];
  const copies = groups.length > 1 ? t.shapes.groupsAreCopies(turned) : t.shapes.allAreCopies(groups[0].copies, turned);
  return `${copies} ${t.shapes.apart}`;
}

/**
 * For a spectator, who has nothing to tick off.
 * @param {Game} view
 */
export function shapeList(view) {
  const items = groupsOf(view).map((group) =>
    h("li", {}, picture(group, view), t.shapes.group(group.copies, group.size)),
  );
  return h("div", {}, section(items), h("p", { class: "hint" }, shapeRules(view)));
}

/** For a player. A copy is ticked off when it is drawn, or by hand. */
export class ShapeChecklist {
  #view;
  #marks;
  #groups;
  #tickButtons;
  /** @type {number[]} */
  #drawn = [];

  /**
   * @param {Game} view
   * @param {Marks} marks
   * @param {History} history
   * @param {() => void} onchange
   */
  constructor(view, marks, history, onchange) {
    this.#view = view;
    this.#marks = marks;
    this.#groups = groupsOf(view);
    this.#tickButtons = this.#groups.map(({ copies }, index) => {
      const element = button(`tick${index}`, "", () => {
        history.beginStep();
        marks.tick(index, this.#ticked(index) < copies ? this.#ticked(index) + 1 : 0);
        onchange();
      });
      element.classList.add("ticks");
      element.title = t.shapes.tick;
      const seen = ["label", "boxes"].map((name) => h("span", { class: name, "aria-hidden": "true" }));
      element.append(...seen, h("span", { class: "visually-hidden" }));
      return element;
    });
    this.element = section(this.#groups.map((group, i) => h("li", {}, picture(group, view, i), this.#tickButtons[i])));
  }

  /**
   * @param {string[]} rows the board as drawn, with "#" for a ship cell
   * @param {Fault[]} faults a shape that breaks a rule is not ticked
   */
  update(rows, faults) {
    const faulty = faults.flatMap(({ cells }) => cells);
    const sound = split(cellsWith(rows, "#")).filter(([first]) => !includes(faulty, first));
    this.#drawn = countDrawn(this.#groups, sound, this.#view.symmetry);
    this.#groups.forEach(({ copies, size }, index) => {
      const element = this.#tickButtons[index];
      const [label, boxes, spoken] = element.children;
      const ticked = this.#ticked(index);
      setText(label, t.shapes.group(copies, size));
      if (copies > MOST_BOXES) setText(boxes, `✓ ${ticked}/${copies}`);
      else if (boxes.childElementCount === 0) fill(boxes, ...Array.from({ length: copies }, () => h("i")));
      [...boxes.children].forEach((box, i) => box.classList.toggle("on", i < ticked));
      setText(spoken, t.shapes.ticked(t.shapes.group(copies, size), ticked));
      element.parentElement?.classList.toggle("done", ticked === copies);
    });
  }

  /** @param {number} index */
  #ticked(index) {
    return Math.max(this.#marks.ticked(index), this.#drawn[index]);
  }
}

/**
 * @param {Group[]} groups
 * @param {Cell[][]} parts
 * @param {Game["symmetry"]} symmetry
 */
function countDrawn(groups, parts, symmetry) {
  const left = new Set(parts);
  return groups.map(({ copies, size, shape }) => {
    const matches = [...left]
      .filter((part) => part.length === size && (!shape || canonical(part, symmetry) === canonical(shape, symmetry)))
      .slice(0, copies);
    for (const part of matches) left.delete(part);
    return matches.length;
  });
}

/** @type {(items: HTMLElement[]) => HTMLElement} */
const section = (items) => h("section", { id: "shapes", "aria-label": t.shapes.title }, h("ul", {}, ...items));

/**
 * A known shape is a button, which turns it to its next orientation.
 * @param {Group} group
 * @param {Game} view
 * @param {number} [index]
 */
function picture({ shape }, view, index) {
  if (!shape) return h("span", { class: "unknown-shape", "aria-hidden": "true" }, "?");
  const ways = orientations(shape, view.symmetry);
  const span = Math.max(...shape.flatMap(({ x, y }) => [x + 1, y + 1]));
  if (ways.length === 1 || index === undefined) {
    return styled(h("span", { class: "shape-frame" }, drawShape(shape)), { span });
  }
  let turns = 0;
  const element = button(`turn${index}`, "", () => {
    const turned = drawShape(ways[++turns % ways.length]);
    fill(element, turned);
    announce(turned.ariaLabel ?? "");
  });
  element.classList.add("shape-frame");
  element.title = t.shapes.turn;
  element.append(drawShape(shape));
  return styled(element, { span });
}

/** @param {Cell[]} shape */
export function drawShape(shape) {
  const size = { width: Math.max(...shape.map(({ x }) => x)) + 1, height: Math.max(...shape.map(({ y }) => y)) + 1 };
  const rows = drawRows(size, (cell) => (includes(shape, cell) ? "1" : "0"));
  const squares = [...rows.join("")].map((digit) => h("i", { class: digit === "1" && "on" }));
  const label = t.shapes.rows(rows.map((row) => [...row].join(" ")));
  return styled(h("span", { class: "shape", role: "img", "aria-label": label }, ...squares), {
    columns: size.width,
  });
}
