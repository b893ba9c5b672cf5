/** Puts boards together from the regions and fragments sent so far. See `web/board/stream.py`. */

const MARK = /<#([0-9a-f]{12})>|<@([^<>]+)>/g;

/** @type {Record<string, string>} */
let fragments = {};
/** @type {Map<string, string>} */
const regions = new Map();

/**
 * @param {string} text
 * @returns {string}
 */
function filled(text) {
  return text.replace(MARK, (_, id, name) => filled(id ? fragments[id] : (regions.get(name) ?? "")));
}

/**
 * Give each frame, and the position at rest, its board.
 * @template {import("./messages.js").Scene} Show
 * @param {Show} show
 */
export function unpackShow(show) {
  fragments = Object.assign(show.forget ? {} : fragments, show.fragments);
  if (show.forget) regions.clear();
  for (const shown of [...show.frames, show]) {
    for (const [name, text] of Object.entries(shown.regions)) regions.set(name, text);
    shown.board = filled("<@board>");
  }
  return show;
}
