import { h, styled } from "../lib/dom.js";
import { t } from "../lib/language.js";

/**
 * The groups of shapes in a game's config.
 * @param {Game} view
 */
function groupsOf({ config = "" }) {
  return [...config.matchAll(/(\d+)\*(\d+)/g)].map(([, copies, cells]) => ({
    copies: Number(copies),
    cells: Number(cells),
  }));
}

/** @type {(view: Game) => number} */
export const shipCellCount = (view) => groupsOf(view).reduce((sum, { copies, cells }) => sum + copies * cells, 0);

/**
 * Shows what is hidden: each group's shape, or its size where the shape is unknown.
 * @param {Game} view
 */
export function shapeList(view) {
  const groups = groupsOf(view).map(({ copies, cells }, index) => {
    const rows = view.shapes?.[index];
    const picture = rows ? drawShape(rows) : h("span", { class: "unknown-shape", "aria-hidden": "true" }, "?");
    return h("li", {}, picture, t.shapes.group(copies, cells));
  });
  const rules = [t.symmetries[view.symmetry ?? "all"], t.shapes.apart].join(" · ");
  return h(
    "section",
    { id: "shapes", "aria-label": t.shapes.title },
    h("ul", {}, ...groups),
    h("p", { class: "hint" }, rules),
  );
}

/** @param {string[]} rows */
function drawShape(rows) {
  const squares = [...rows.join("")].map((mark) => h("i", { class: mark !== "." && "on" }));
  const label = t.shapes.rows(rows.map((row) => [...row].map((mark) => (mark === "." ? 0 : 1)).join(" ")));
  return styled(h("span", { class: "shape", role: "img", "aria-label": label }, ...squares), {
    columns: rows[0].length,
  });
}
