import { colourOf, dashesOf } from "./data.js";
import { axis, byId, element, setAttributes, shape, styled } from "./dom.js";

/** @import { Player } from "./data.js" */
/**
 * @typedef {{x: number, y: number, interval?: [number, number]}} Point
 * @typedef {{player: Player, points: Point[]}} Series
 * @typedef {object} Plot
 * @property {Series[]} series
 * @property {{title: string, low: number, high: number, ticks: number[], text: (x: number) => string}} across
 * @property {{reach: number[], text: (y: number) => string}} up Its axis takes in reach, as well as the points.
 * @property {(x: number) => string} heading The first line of the readout under the pointer.
 * @property {boolean} [dots] Whether each point is marked.
 * @property {boolean} [names] Whether each point has its player's name beside it.
 * @property {boolean} [diagonal] Whether to draw the line y = x.
 */

const margin = { left: 44, right: 18, top: 12, bottom: 40 };

/**
 * Draws some plots, and draws them again when a player is toggled in the legend or the window is resized.
 * @param {string} legend The id of the legend.
 * @param {Player[]} entered
 * @param {(shown: Player[]) => Record<string, Plot>} plotsOf Gives each plot by the id of its frame.
 */
export function showPlots(legend, entered, plotsOf) {
  const shown = new Set(entered);
  const draw = () => {
    for (const [id, plot] of Object.entries(plotsOf([...shown]))) drawPlot(byId(id), plot);
  };
  for (const player of entered) {
    const sample = shape("svg", { width: 24, height: 8, "aria-hidden": "true" }, lineOf(player, "0,4 24,4"));
    const toggle = setAttributes(element("button", sample, player.name), { "aria-pressed": true });
    toggle.addEventListener("click", () => {
      if (!shown.delete(player)) shown.add(player);
      setAttributes(toggle, { "aria-pressed": shown.has(player) });
      draw();
    });
    byId(legend).append(toggle);
  }
  draw();
  addEventListener("resize", draw);
}

/**
 * @param {Player} player
 * @param {string} points
 * @returns {SVGElement}
 */
function lineOf(player, points) {
  return styled(shape("polyline", { class: "series", points, "stroke-dasharray": dashesOf(player) }), colourOf(player));
}

/**
 * Draws at the frame's real size, so that labels stay readable on a phone.
 * @param {HTMLElement} frame
 * @param {Plot} plot
 */
function drawPlot(frame, plot) {
  const { clientWidth: width, clientHeight: height } = frame;
  const { series, across } = plot;
  const points = series.flatMap((each) => each.points);
  const heights = points.flatMap((point) => point.interval ?? point.y).concat(plot.up.reach);
  const up = heights.length > 0 ? axis(Math.min(...heights), Math.max(...heights)) : axis(0, 1);
  const floor = height - margin.bottom;
  const [left, right] = [margin.left, width - margin.right];
  const x = (/** @type {number} */ value) => left + (value - across.low) / (across.high - across.low) * (right - left);
  const y = (/** @type {number} */ value) => floor - up.share(value) * (floor - margin.top);

  /** @type {(player: Player, point: Point) => SVGElement} A name runs towards the middle, where there is room. */
  const nameOf = (player, point) => {
    const [offset, anchor] = x(point.x) > width / 2 ? [-10, "end"] : [10, "start"];
    return shape("text", { x: x(point.x) + offset, y: y(point.y) + 4, "text-anchor": anchor }, player.name);
  };
  /** @type {(player: Player, point: Point) => SVGElement} */
  const dotOf = (player, point) => styled(shape("g", { class: "point" },
    point.interval
      ? shape("line", { x1: x(point.x), x2: x(point.x), y1: y(point.interval[0]), y2: y(point.interval[1]) })
      : "",
    shape("circle", { cx: x(point.x), cy: y(point.y), r: point.interval ? 6 : 3.5 }),
    plot.names ? nameOf(player, point) : ""), colourOf(player));

  const cursor = shape("line", { class: "cursor", y1: margin.top, y2: floor, visibility: "hidden" });
  const readout = element("div.readout");
  readout.hidden = true;
  const picture = shape("svg", { width, height, role: "img", "aria-labelledby": `${frame.id}-caption` },
    ...up.ticks.flatMap((tick) => [
      shape("line", { x1: left, x2: right, y1: y(tick), y2: y(tick) }),
      shape("text", { x: left - 8, y: y(tick) + 4, "text-anchor": "end" }, String(tick)),
    ]),
    ...across.ticks.map((tick) =>
      shape("text", { x: x(tick), y: floor + 18, "text-anchor": "middle" }, across.text(tick))),
    shape("text", { x: (left + right) / 2, y: height - 4, "text-anchor": "middle" }, across.title),
    plot.diagonal
      ? shape("line", { class: "diagonal", x1: left, x2: right, y1: y(across.low), y2: y(across.high) })
      : "",
    ...series.map((each) => lineOf(each.player, each.points.map((point) => `${x(point.x)},${y(point.y)}`).join(" "))),
    ...(plot.dots ? series.flatMap((each) => each.points.map((point) => dotOf(each.player, point))) : []),
    cursor);

  picture.addEventListener("pointermove", (event) => {
    const pointed = event.clientX - frame.getBoundingClientRect().left;
    const nearest = points.toSorted((a, b) => Math.abs(x(a.x) - pointed) - Math.abs(x(b.x) - pointed))[0];
    if (!nearest) return;
    const at = x(nearest.x);
    setAttributes(cursor, { x1: at, x2: at, visibility: "visible" });
    fillReadout(readout, plot, nearest.x);
    readout.style.left = `${Math.max(0, at > width / 2 ? at - readout.offsetWidth - 10 : at + 10)}px`;
  });
  picture.addEventListener("pointerleave", () => {
    setAttributes(cursor, { visibility: "hidden" });
    readout.hidden = true;
  });
  frame.replaceChildren(picture, readout);
}

/**
 * @param {HTMLElement} readout
 * @param {Plot} plot
 * @param {number} x
 */
function fillReadout(readout, { series, heading, up }, x) {
  readout.hidden = false;
  readout.replaceChildren(element("b", heading(x)), ...series.flatMap(({ player, points }) => {
    const point = points.find((each) => each.x === x);
    return point ? styled(element("p", element("span", player.name), up.text(point.y)), colourOf(player)) : [];
  }));
}
