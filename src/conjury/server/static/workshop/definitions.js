/** Rows that define a new choice for a column, such as a faction, and the cards that use it. */

import { settings } from "./server.js";

/** @typedef {import("./server.js").Entry} Entry */

const { definition } = settings;
export const definedColumn = definition?.column ?? "";

/** @param {Entry} entry */
export const isDefinition = ({ cells }) =>
  definition !== null && Object.entries(definition.marks).every(([column, text]) => cells[column]?.toLowerCase() === text);

const idOf = (/** @type {Entry} */ entry) => (entry.cells[definedColumn] ?? "").toLowerCase();

/** @param {Entry[]} entries */
export const definedIds = (entries) => entries.filter(isDefinition).map(idOf).filter(Boolean);

/**
 * The places of the cards that use the definition at `place`, and no other.
 * @param {Entry[]} entries
 * @param {number} place
 * @param {string[]} builtIn the column's own choices
 */
export function usersOf(entries, place, builtIn) {
  const id = idOf(entries[place]);
  const isItsOwn = !builtIn.includes(id) && definedIds(entries).filter((other) => other === id).length === 1;
  if (!isDefinition(entries[place]) || !isItsOwn) return [];
  return entries.flatMap((entry, at) => (at !== place && idOf(entry) === id ? [at] : []));
}

/**
 * A definition and its first cards, under an id that the set does not have yet.
 * @param {Entry[]} entries
 */
export function freshDefinition(entries) {
  const rows = definition?.rows ?? [];
  const taken = new Set(entries.map(idOf));
  let id = rows[0][definedColumn];
  for (let n = 2; taken.has(id); n++) id = `${rows[0][definedColumn]}${n}`;
  return rows.map((cells) => ({ cells: { ...cells, [definedColumn]: id } }));
}
