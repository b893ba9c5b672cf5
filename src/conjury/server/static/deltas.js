/** Rebuilds boards that were sent as changes to the one before. See `web/deltas.py`. */

/** @type {string[]} A new socket's first board is sent whole, so this needs no reset. */
let pieces = [];

/** @param {(number | string)[]} delta */
export function unpack(delta) {
  pieces = delta.map((piece) => (typeof piece === "number" ? pieces[piece] : piece));
  return pieces.join("");
}
