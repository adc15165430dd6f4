// Checks, in the browser, that a computer player's fleet never moved.

import { same } from "../lib/cells.js";
import { fill, h } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { savedGame, saveGame } from "../lib/storage.js";
import { isSolo, other, playerName, shotsBy } from "../lib/view.js";

/** @returns {Component} */
export function commitments() {
  const element = h("section", { id: "commitments", class: "card commitments" });
  let drawn = "";
  return {
    element,
    async update(view) {
      // The check proves something only against the hash that this browser saw before play began.
      const saved = savedGame(view.id).commitments;
      const hashes = view.players.map(({ commitment }, index) => saved?.[index] ?? commitment ?? null);
      const state = JSON.stringify([hashes, Boolean(view.revealed)]);
      if (state === drawn) return;
      drawn = state;
      if (hashes.some(Boolean)) saveGame(view.id, { commitments: hashes });
      // A puzzle's clues fix its board, so there is nothing to check.
      element.hidden = !hashes.some(Boolean) || view.mode === "puzzle";
      const entries = await Promise.all(hashes.map((hash, index) => hash && entry(view, index + 1, hash)));
      if (state === drawn) fill(element, ...entries);
    },
  };
}

/**
 * @param {Game} view
 * @param {number} player
 * @param {string} hash
 */
async function entry(view, player, hash) {
  const revealed = view.revealed?.boards.find((board) => board.player === player);
  const lines = revealed && [revealed.salt, ...revealed.board, ...shipLines(view, revealed)];
  const state = revealed && lines ? await check(view, revealed, lines.join("\n"), hash) : "committed";
  const fleet = isSolo(view) ? t.commitment.hidden : t.commitment.of(playerName(view, player));
  return h(
    "details",
    { class: state },
    h("summary", {}, t.commitment[state](fleet)),
    h("p", { class: "hint" }, lines ? t.commitment.yourself : t.commitment.how),
    lines && h("code", {}, `printf '${lines.join("\\n")}' | sha256sum`),
    h("code", {}, hash),
    view.revealed && h("p", { class: "hint" }, t.commitment.seed, " ", h("code", {}, view.revealed.seed)),
  );
}

/**
 * Where sinkings are announced, the commitment also covers which ship is which.
 * @param {Game} view
 * @param {Schemas["RevealedBoard"]} revealed
 */
const shipLines = (view, { ships = [] }) =>
  view.ships ? ships.map(({ piece, x, y, o }) => `${piece} ${x} ${y} ${o}`) : [];

/**
 * @param {Game} view
 * @param {Schemas["RevealedBoard"]} revealed
 * @param {string} text what was hashed
 * @param {string} hash
 */
async function check(view, { player, board, ships }, text, hash) {
  const consistent = shotsBy(view, other(player)).every(
    ({ x, y, result }) => (result === "hit") === (board[y][x] !== "."),
  );
  const sunkInPlace = shotsBy(view, other(player)).every(
    ({ sunk }) => !sunk || ships?.some((ship) => same(ship, sunk) && ship.piece === sunk.piece && ship.o === sunk.o),
  );
  if (!consistent || !sunkInPlace) return "broken";
  // Browsers hash only for pages on https or localhost.
  if (!crypto.subtle) return "unchecked";
  const digest = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(text));
  const hex = [...new Uint8Array(digest)].map((byte) => byte.toString(16).padStart(2, "0")).join("");
  return hex === hash ? "verified" : "broken";
}
