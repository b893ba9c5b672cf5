/** Rebuilds boards that were sent as changes to the one before. See `web/board/deltas.py`. */

/** @type {string[]} The first board of a socket or an answer is sent whole, so this needs no reset. */
let pieces = [];

/** @param {(number | string)[]} delta */
function unpack(delta) {
  pieces = delta.map((piece) => (typeof piece === "number" ? pieces[piece] : piece));
  return pieces.join("");
}

/**
 * Give each frame, and the position at rest, its board.
 * @template {import("./messages.js").Scene} Show
 * @param {Show} show
 */
export function unpackShow(show) {
  for (const shown of [...show.frames, show]) shown.board = unpack(shown.delta);
  return show;
}
