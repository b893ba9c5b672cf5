/** Unsaved work, kept in this browser: one draft for each version of a set, and for each upload. */

import { settings } from "./server.js";

/**
 * @typedef {import("./server.js").Entry} Entry
 * @typedef {{set?: string, version?: string, file?: string, edition?: string}} Source A saved set,
 *   an uploaded file, or with neither, a set that ships. It is also the page's query string.
 */

const PREFIX = `conjury.cards.${settings.game}?`;

/** @type {Map<string, string>} What storage would not take, because it is full or switched off. */
const stranded = new Map();

/** @param {Source} source */
export const queryOf = (source) => String(new URLSearchParams(source));

/** @param {string} query */
export function sourceOf(query) {
  const { set, version, file, edition } = Object.fromEntries(new URLSearchParams(query));
  if (file) return { file };
  return /** @type {Source} */ (set ? { set, ...(version && { version }) } : { ...(edition && { edition }) });
}

/**
 * @param {Source} source
 * @returns {Entry[] | null}
 */
export function draftOf(source) {
  const query = queryOf(source);
  try {
    return JSON.parse(stranded.get(query) ?? localStorage.getItem(PREFIX + query) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {Source} source
 * @param {Entry[] | null} entries With none, the draft is dropped.
 */
export function keepDraft(source, entries) {
  const query = queryOf(source);
  stranded.delete(query);
  try {
    if (entries) localStorage.setItem(PREFIX + query, JSON.stringify(entries));
    else localStorage.removeItem(PREFIX + query);
  } catch {
    if (entries) stranded.set(query, JSON.stringify(entries));
  }
}

/** The sources that have a draft. */
export function drafted() {
  const queries = new Set(stranded.keys());
  try {
    for (const key of Object.keys(localStorage)) {
      if (key.startsWith(PREFIX)) queries.add(key.slice(PREFIX.length));
    }
  } catch {
    // Storage is switched off, so there are only the stranded ones.
  }
  return [...queries].sort().map(sourceOf);
}

export const anyStranded = () => stranded.size > 0;

/** @param {(query: string) => void} listener Told which draft another tab has changed. */
export function onOtherTab(listener) {
  addEventListener("storage", ({ key }) => {
    if (key?.startsWith(PREFIX)) listener(key.slice(PREFIX.length));
  });
}

addEventListener("beforeunload", (event) => {
  if (anyStranded()) event.preventDefault();
});
