import { calls } from "./data.js";
import { element } from "./dom.js";

/** @import { Call } from "./data.js" */

/** @type {Record<string, string>} */
const faults = {
  repeated: "a used cell",
  off_board: "off the board",
  bad_board: "no legal board",
  bad_chances: "not four chances from 0 to 1",
  truncated: "cut off by max_tokens",
  timeout: "late",
  provider_error: "the endpoint failed",
};

/**
 * @param {{rejected?: string, mistake?: string}} answer
 * @returns {string} Why an answer was no legal move.
 */
export function faultOf({ rejected = "", mistake = rejected }) {
  return faults[mistake] ?? mistake;
}

/**
 * @param {number} value
 * @param {number} digits
 * @returns {string} The value with a true minus sign, and never "−0".
 */
export function rounded(value, digits) {
  return Number(value.toFixed(digits)).toFixed(digits).replace("-", "−");
}

/**
 * @param {string} player
 * @param {number} number The game's or the position's.
 * @param {number} move
 * @returns {HTMLElement[]} What the player wrote in each call of one turn.
 */
export function wordsOf(player, number, move) {
  return calls.filter((call) => call.player === player && call.game === number && call.move === move).map(quote);
}

/**
 * @param {Call} call
 * @returns {HTMLElement}
 */
function quote(call) {
  const fault = call.rejected === "timeout" && !call.late ? faults.provider_error : faultOf(call);
  const duration = call.latency_ms < 1000
    ? `${Math.round(call.latency_ms)} ms`
    : `${(call.latency_ms / 1000).toFixed(1)} s`;
  const facts = [
    call.rejected ? `Refused: ${fault}` : "Accepted",
    call.input_tokens > 0 && `${call.input_tokens} tokens in, ${call.output_tokens} out`,
    call.latency_ms > 0 && duration,
  ];
  return element(call.rejected ? "div.rejected" : "div",
    element("small", facts.filter(Boolean).join(" · ")),
    call.reasoning ? element("details", element("summary", "Reasoning"), element("pre", call.reasoning)) : "",
    call.reply ? element("pre", call.reply) : "");
}
