/**
 * Never rounds an uncertain chance to 0% or 100%.
 * @param {number} chance
 */
export function percent(chance, digits = 0) {
  const text = (chance * 100).toFixed(digits);
  if (chance > 0 && Number(text) === 0) return `<${10 ** -digits}%`;
  return chance < 1 - 1e-9 && Number(text) === 100 ? `>${100 - 10 ** -digits}%` : `${text}%`;
}

/** @type {(value: number) => string} */
export const smallNumber = (value) => (value > 0 && value < 0.005 ? "<0.01" : value.toFixed(2));

/**
 * Writes every digit of an exact count, and rounds an estimate.
 * @param {string} locale
 * @param {number} count
 * @param {boolean} exact
 */
export function largeNumber(locale, count, exact) {
  if (exact && Number.isSafeInteger(count)) return count.toLocaleString(locale);
  if (count < 1e15) return count.toLocaleString(locale, { notation: "compact", compactDisplay: "long" });
  const [mantissa, exponent] = count.toExponential(1).split("e+");
  return `${mantissa}×10${[...exponent].map((digit) => "⁰¹²³⁴⁵⁶⁷⁸⁹"[Number(digit)]).join("")}`;
}
