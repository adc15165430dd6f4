/**
 * @param {Cell} a
 * @param {Cell | null | undefined} b
 */
export const same = (a, b) => a.x === b?.x && a.y === b.y;

/**
 * @param {Cell[]} cells
 * @param {Cell} cell
 */
export const includes = (cells, cell) => cells.some((other) => same(other, cell));

/** How cells are named: "D5" as players do, or "(3,4)" as the API does. The settings change it. */
export const notation = { xy: false };

/** @type {(axis: string, index: number) => string} the label of a column ("x") or a row ("y") */
export function axisLabel(axis, index) {
  if (notation.xy) return String(index);
  return axis === "x" ? String.fromCharCode(65 + index) : String(index + 1);
}

/** @type {(cell: Cell) => string} */
export const nameOf = ({ x, y }) => (notation.xy ? `(${x},${y})` : axisLabel("x", x) + axisLabel("y", y));

/**
 * Rewrites the cells in a computer player's words, which are written "(3,4)" or "x=3, y=4", in the chosen notation.
 * @param {string} text
 * @param {Size} size
 */
export function renameCells(text, { width, height }) {
  const cell =
    /[(（]\s*(?:x\s*[=:]\s*)?(\d+)\s*[,，、]\s*(?:y\s*[=:]\s*)?(\d+)\s*[)）]|\bx\s*=\s*(\d+)[,、\s]+y\s*=\s*(\d+)/gi;
  return text.replace(cell, (written, ...groups) => {
    const [x, y] = groups.slice(0, 4).filter(Boolean).map(Number);
    return x < width && y < height ? nameOf({ x, y }) : written;
  });
}

/**
 * Lists the cells of a board that hold one of some characters, row by row.
 * @param {string[] | null | undefined} rows
 * @param {string} characters
 * @returns {Cell[]}
 */
export function cellsWith(rows, characters) {
  return (rows ?? []).flatMap((row, y) => [...row].flatMap((mark, x) => (characters.includes(mark) ? { x, y } : [])));
}

/** @param {string[] | null | undefined} rows */
export const shipCells = (rows) => cellsWith(rows, "SX#");

/**
 * Writes a board as the API reads it.
 * @param {Size} size
 * @param {(cell: Cell) => string} characterAt
 */
export function drawRows({ width, height }, characterAt) {
  return Array.from({ length: height }, (_, y) =>
    Array.from({ length: width }, (_, x) => characterAt({ x, y })).join(""),
  );
}
