/** The log, and what a screen reader hears, whether or not the log is in sight. */

import { byId, make } from "../common/dom.js";

const HERALD_KEEPS = 40;

/**
 * @param {import("./messages.js").Line[]} lines
 * @param {boolean} fresh The game so far, which is not read out.
 */
export function addToLog(lines, fresh) {
  const items = lines.map(([text, heading]) => make("p", text, heading ? "heading" : ""));
  append(byId("log"), items, fresh);
  if (!fresh) announce(...lines.map(([text]) => text));
}

/** @param {string[]} sentences */
export function announce(...sentences) {
  const herald = byId("herald");
  const older = [...herald.children].slice(0, -HERALD_KEEPS);
  for (const sentence of older) sentence.remove();
  herald.append(...sentences.map((sentence) => make("p", sentence)));
}

/**
 * Say what is asked or awaited.
 * @param {string} text
 */
export function setPrompt(text) {
  byId("prompt").textContent = text;
  if (byId("herald").lastChild?.textContent !== text) announce(text);
}

/**
 * Add to a scrolling list, and follow its end unless the reader has scrolled back.
 * @param {HTMLElement} list
 * @param {HTMLElement[]} items
 * @param {boolean} fresh
 */
export function append(list, items, fresh) {
  const following = fresh || list.scrollHeight - list.scrollTop - list.clientHeight < 60;
  if (fresh) list.replaceChildren(...items);
  else list.append(...items);
  if (following) list.scrollTop = list.scrollHeight;
}
