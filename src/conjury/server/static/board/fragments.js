/** Puts boards together from the fragments sent so far. See `web/board/stream.py`. */

const MARK = /<#([0-9a-f]{12})>/g;

/** @type {Record<string, string>} */
let fragments = {};

/**
 * @param {string} id
 * @returns {string}
 */
function htmlOf(id) {
  return fragments[id].replace(MARK, (_, inner) => htmlOf(inner));
}

/**
 * Give each frame, and the position at rest, its board.
 * @template {import("./messages.js").Scene} Show
 * @param {Show} show
 */
export function unpackShow(show) {
  fragments = Object.assign(show.forget ? {} : fragments, show.fragments);
  for (const shown of [...show.frames, show]) shown.board = htmlOf(shown.root);
  return show;
}
