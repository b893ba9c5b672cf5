/** The lists of sets and of versions. Each option's value is a source's query. */

import { byId } from "../common/dom.js";
import { drafted, queryOf } from "./drafts.js";
import { settings } from "./server.js";

/** @typedef {import("./drafts.js").Source} Source */

export const sets = /** @type {HTMLSelectElement} */ (byId("sets"));
export const versions = /** @type {HTMLSelectElement} */ (byId("versions"));

/**
 * @param {string} text
 * @param {Source} source
 * @param {boolean} unsaved
 */
const option = (text, source, unsaved) => new Option(unsaved ? `${text} (unsaved changes)` : text, queryOf(source));

/**
 * @param {string} label
 * @param {HTMLOptionElement[]} options
 */
function group(label, options) {
  const element = Object.assign(document.createElement("optgroup"), { label });
  element.append(...options);
  return options.length ? [element] : [];
}

/** @param {import("./open_set.js").OpenSet} edited */
export function showChoices({ source, stored }) {
  const drafts = drafted();
  const hasDraft = (/** @type {Source} */ one) => drafts.some((draft) => queryOf(draft) === queryOf(one));
  const files = new Set([...drafts, source].flatMap(({ file }) => file ?? []));
  sets.replaceChildren(
    ...settings.editions.map(({ name, label }) => option(`${label} edition`, { edition: name }, hasDraft({ edition: name }))),
    ...(!settings.editions.length || hasDraft({}) || !queryOf(source) ? [option("Conjury’s own set", {}, hasDraft({}))] : []),
    ...group("Saved", stored.names.map((set) => option(set, { set }, drafts.some((draft) => draft.set === set)))),
    ...group("Uploaded, not saved", [...files].map((file) => option(file, { file }, false))),
  );
  sets.value = queryOf(source.set ? { set: source.set } : source);

  versions.replaceChildren(
    ...stored.versions.map(({ version, at }, place) => {
      const one = { set: source.set ?? "", version: String(version) };
      const when = new Date(at * 1000).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
      return option(`${version}${place ? "" : ", the latest"} · ${when}`, one, hasDraft(one));
    }),
  );
  versions.value = queryOf(source);
  byId("versions-field").hidden = !stored.versions.length;
}
