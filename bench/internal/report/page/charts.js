import { colourOf, dashesOf, players, terms } from "./data.js";
import { axis, byId, element, setAttributes, shape, styled } from "./dom.js";

/** @import { Player } from "./data.js" */
/** @typedef {{player: Player, values: number[]}} Series */

const margin = { left: 38, right: 12, top: 12, bottom: 40 };

export function showCharts() {
  const shown = new Set(players.filter((player) => player.games > 0));
  const draw = () => {
    drawChart(byId("hits"), [...shown].map((player) => ({ player, values: player.charts.hits_by_shot })));
    drawChart(byId("regret"), [...shown].map((player) => ({ player, values: player.charts.regret_by_shot })));
  };
  byId("hits-caption").textContent = `Hits against ${terms.shots}, mean over games`;
  byId("regret-caption").textContent = `${terms.regret} by turn, mean over the games that got that far`;
  for (const player of shown) {
    const sample = shape("svg", { width: 24, height: 8, "aria-hidden": "true" }, lineOf(player, "0,4 24,4"));
    const toggle = setAttributes(element("button", sample, player.name), { "aria-pressed": true });
    toggle.addEventListener("click", () => {
      if (!shown.delete(player)) shown.add(player);
      setAttributes(toggle, { "aria-pressed": shown.has(player) });
      draw();
    });
    byId("legend").append(toggle);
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
 * @param {Series[]} series
 */
function drawChart(frame, series) {
  const { clientWidth: width, clientHeight: height } = frame;
  const turns = Math.max(6, ...series.map(({ values }) => values.length));
  const across = axis(0, turns);
  const up = axis(0, Math.max(0, ...series.flatMap(({ values }) => values)));
  const floor = height - margin.bottom;
  const x = (/** @type {number} */ turn) => margin.left + turn / turns * (width - margin.left - margin.right);
  const y = (/** @type {number} */ value) => floor - up.share(value) * (floor - margin.top);

  const cursor = shape("line", { class: "cursor", y1: margin.top, y2: floor, visibility: "hidden" });
  const readout = element("div.readout");
  readout.hidden = true;
  const picture = shape("svg", { width, height, role: "img", "aria-labelledby": `${frame.id}-caption` },
    ...up.ticks.flatMap((tick) => [
      shape("line", { x1: x(0), x2: x(turns), y1: y(tick), y2: y(tick) }),
      shape("text", { x: margin.left - 8, y: y(tick) + 4, "text-anchor": "end" }, String(tick)),
    ]),
    ...across.ticks.filter((tick) => tick <= turns)
      .map((tick) => shape("text", { x: x(tick), y: floor + 18, "text-anchor": "middle" }, String(tick))),
    shape("text", { x: x(turns / 2), y: height - 4, "text-anchor": "middle" }, terms.shots),
    ...series.map(({ player, values }) =>
      lineOf(player, values.map((value, i) => `${x(i + 1)},${y(value)}`).join(" "))),
    cursor);

  picture.addEventListener("pointermove", (event) => {
    const pointed = (event.clientX - frame.getBoundingClientRect().left - x(0)) / (x(1) - x(0));
    const turn = Math.min(turns, Math.max(1, Math.round(pointed)));
    setAttributes(cursor, { x1: x(turn), x2: x(turn), visibility: "visible" });
    fillReadout(readout, series, turn);
    readout.style.left = `${turn > turns / 2 ? x(turn) - readout.offsetWidth - 10 : x(turn) + 10}px`;
  });
  picture.addEventListener("pointerleave", () => {
    setAttributes(cursor, { visibility: "hidden" });
    readout.hidden = true;
  });
  frame.replaceChildren(picture, readout);
}

/**
 * @param {HTMLElement} readout
 * @param {Series[]} series
 * @param {number} turn
 */
function fillReadout(readout, series, turn) {
  readout.hidden = false;
  readout.replaceChildren(element("b", `${terms.shot} ${turn}`), ...series.map(({ player, values }) =>
    styled(element("p", element("span", player.name), values[turn - 1]?.toFixed(2) ?? "-"), colourOf(player))));
}
