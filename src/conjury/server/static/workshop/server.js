/** What the Cards page asks of the server, which judges every card. These scripts know no game. */

import { byId } from "../common/dom.js";

/**
 * @typedef {Record<string, string>} Cells
 * @typedef {{column: string, message: string}} Fault
 * @typedef {{cells: Cells, line?: number, doubts?: Fault[]}} Entry A card, with its row in an
 *   uploaded file, and the faults that only the file showed.
 * @typedef {{id: string, title: string, text: string, group: string, copies: number, face: string,
 *   faults: Fault[], unused: string[]}} Card
 * @typedef {{cards: Card[], faults: string[], warnings: string[], digest?: string}} Review
 * @typedef {{name: string, version: number, mine: boolean}} Latest A saved set's latest version.
 * @typedef {{names: string[], latest: Latest[], rows: Cells[], digest: string, version?: number, mine?: boolean,
 *   versions: {version: number, at: number}[]}} Stored
 */

/** @type {{game: string, newRow: Cells, mostBytes: number, mostRows: number,
 *   definition: {noun: string, column: string, marks: Cells, rows: Cells[]} | null,
 *   editions: {name: string, label: string, help: string}[]}} The best edition is first. */
export const settings = JSON.parse(byId("workshop").dataset.settings ?? "");

/**
 * @param {string} route
 * @param {BodyInit} [body]
 * @param {AbortSignal} [signal]
 */
export async function call(route, body, signal) {
  const request = body === undefined ? {} : { method: "POST", body, signal };
  const response = await fetch(`/games/${settings.game}/cards/${route}`, request).catch(() => {
    throw new Error("The server cannot be reached. Your changes are kept in this browser.");
  });
  if (response.ok) return response;
  const answer = await response.json().catch(() => ({}));
  throw new Error(answer.detail ?? "The server could not do that.");
}

/** @param {Entry[]} entries */
export const asJson = (entries, more = {}) => JSON.stringify({ rows: entries.map((entry) => entry.cells), ...more });

/**
 * @param {Entry[]} entries
 * @param {number} [only] Just this card, and no judgement on whether the set can be played.
 * @returns {Promise<Review>}
 */
export async function review(entries, only) {
  if (!entries.length) return { cards: [], faults: ["The set has no cards."], warnings: [] };
  /** @type {Review} */
  const answer = await (await call("review", asJson(entries, { only }))).json();
  answer.cards.forEach((card, place) => {
    const doubts = entries[only ?? place].doubts ?? [];
    const others = card.faults.filter((fault) => !doubts.some((doubt) => doubt.column === fault.column));
    card.faults = [...doubts, ...others];
  });
  return answer;
}

/** @returns {Promise<Stored>} */
export async function fetchSet(name = "", version = "", edition = "") {
  return (await call(`set?${new URLSearchParams({ name, version, edition })}`)).json();
}

/**
 * @param {Entry[]} entries
 * @param {string} name
 * @param {number} after The version that is taken for the latest. The server refuses any other.
 * @returns {Promise<{name: string, version: number}>}
 */
export async function saveSet(entries, name, after) {
  return (await call("set", asJson(entries, { name, after }))).json();
}

/** @param {string} name */
export async function deleteSet(name) {
  await call("set/remove", JSON.stringify({ name }));
}

/**
 * @param {File} file
 * @param {string} encoding With none, the server detects it.
 * @returns {Promise<{entries: Entry[], notes: string[]}>}
 */
export async function readFile(file, encoding) {
  if (file.size > settings.mostBytes) {
    throw new Error(`${file.name} is too large: the limit is ${settings.mostBytes / 1024} KB.`);
  }
  const answer = await (await call(`upload?${new URLSearchParams({ file: file.name, encoding })}`, file)).json();
  if (answer.detail) throw new Error(answer.detail);
  return answer;
}

/**
 * @param {Entry[]} entries
 * @param {string} format
 */
export async function fileOf(entries, format) {
  return (await call(`download?format=${format}`, asJson(entries))).blob();
}
