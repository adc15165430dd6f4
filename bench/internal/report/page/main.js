import { showHabits } from "./boards.js";
import { showChanceCharts, showCostChart, showTurnCharts } from "./charts.js";
import { run, runLength, summary } from "./data.js";
import { byId, element, setAttributes } from "./dom.js";
import { showLeaderboard } from "./leaderboard.js";
import { showDiagnoses, showPositions } from "./positions.js";
import { showReplay } from "./replay.js";

/** @import { Table } from "./data.js" */

function showHeader() {
  /** @type {(n: number, noun: string) => string} */
  const count = (n, noun) => `${n.toLocaleString("en")} ${noun}${n === 1 ? "" : "s"}`;
  const ofPositions = summary.mode === "positions";
  const length = count(runLength, ofPositions ? "position" : "game");
  const title = `${run.title}: ${count(summary.players.length, "player")}, ${length} each`;
  byId("title").textContent = title;
  document.title = `${title} · Periscope`;
  byId("headline").textContent = summary.headline;
  byId("facts").append(...run.facts.map((fact) => element("li", fact)));
  byId("unfinished").hidden = summary.complete;
}

/**
 * @param {Table} table
 * @returns {HTMLElement}
 */
function tableOf({ title, headers, rows, note, prose }) {
  /** @type {(text: string, scope: string) => HTMLElement} */
  const heading = (text, scope) => setAttributes(element("th", text), { scope });
  /** @type {(text: string, column: number) => HTMLElement} */
  const cell = (text, column) => column === 0 ? heading(text, "row") : element("td", text);
  const table = element(prose ? "table.prose" : "table",
    element("thead", element("tr", ...headers.map((header) => heading(header, "col")))),
    element("tbody", ...rows.map((row) => element("tr", ...row.map(cell)))));
  const scroller = setAttributes(element("div.scroll", table), { tabindex: 0, role: "region", "aria-label": title });
  return element("div", element("h3", title), scroller, element("p.note", note));
}

showHeader();
showLeaderboard();
showCostChart();
showDiagnoses();
if (summary.mode === "positions") {
  showPositions();
  if (summary.task === "chances") showChanceCharts();
} else {
  showTurnCharts();
  showHabits();
  showReplay();
}
for (const part of document.querySelectorAll(`[data-mode]:not([data-mode="${summary.mode}"])`)) part.remove();
for (const part of document.querySelectorAll(`[data-task]:not([data-task="${summary.task}"])`)) part.remove();
byId("tables").append(...run.tables.map(tableOf));
