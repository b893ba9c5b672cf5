/** Rebuilds boards that were sent as changes to the one before. See `web/deltas.py`. */

/** @type {string[]} A new socket's first board is sent whole, so this needs no reset. */
let lines = [];

/** @param {(number | string)[]} delta */
export function unpack(delta) {
  lines = delta.map((line) => (typeof line === "number" ? lines[line] : line));
  return lines.join("\n");
}
