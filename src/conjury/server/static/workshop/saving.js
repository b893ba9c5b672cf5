/** Asking for a name, and saving the set under it. */

import { all, byId } from "../common/dom.js";
import { keepDraft, queryOf } from "./drafts.js";
import { fetchSet, saveSet } from "./server.js";

const dialog = /** @type {HTMLDialogElement} */ (byId("saving"));
const field = /** @type {HTMLInputElement} */ (all("input", dialog)[0]);
const go = /** @type {HTMLButtonElement} */ (byId("saving-go"));

const saves = new BroadcastChannel(location.pathname);

/** @param {(query: string, name: string) => void} listener Told which draft another tab saved, and as what. */
export function onSavedElsewhere(listener) {
  saves.addEventListener("message", ({ data }) => listener(data.query, data.name));
}

/** @param {string} name */
const comparable = (name) => name.trim().replace(/\s+/g, " ").normalize().toLowerCase();

/**
 * What saving under a name would do.
 * @param {import("./drafts.js").Source} source
 * @param {import("./server.js").Latest | undefined} known The set that has the name already.
 * @returns {{hint?: string, warning?: string}}
 */
function outcome(source, known) {
  if (!known) return { hint: "The table’s set-up will offer it under this name, to everyone who uses this server." };
  if (!known.mine) return { warning: `“${known.name}” was saved by someone else. Choose another name.` };
  const hint = `This adds version ${known.version + 1} to that set. Its earlier versions stay, and can be opened.`;
  if (source.set === known.name && source.version === String(known.version)) return { hint };
  return { hint, warning: `These cards do not build on version ${known.version}, the latest. New tables will get them in its place.` };
}

/**
 * @param {import("./open_set.js").OpenSet} edited
 * @param {string[]} warnings Why the usual options cannot play the set.
 * @param {string} label
 * @param {(saved: {name: string, version: number}) => void} then
 */
export async function askToSave(edited, warnings, label, then) {
  const { source } = edited;
  let { latest } = await fetchSet();
  const known = () => latest.find(({ name }) => comparable(name) === comparable(field.value));
  const explain = () => {
    const { hint = "", warning = "" } = outcome(source, known());
    byId("saving-hint").textContent = hint;
    byId("saving-problem").textContent = warning;
    go.textContent = hint && warning ? label.replace("Save", "Save anyway") : label;
    go.disabled = !hint;
  };
  field.value = (edited.stored.mine ? source.set : source.file?.replace(/\.\w+( \(\d+\))?$/, "").slice(0, field.maxLength)) ?? "";
  field.oninput = explain;
  byId("saving-warning").textContent = warnings.length ? `With the usual options it cannot be played. ${warnings[0]}` : "";
  dialog.onsubmit = async (event) => {
    event.preventDefault();
    go.disabled = true;
    try {
      const saved = await saveSet(edited.entries, field.value, known()?.version ?? 0);
      keepDraft(source, null);
      saves.postMessage({ query: queryOf(source), name: saved.name });
      dialog.close();
      then(saved);
    } catch (error) {
      ({ latest } = await fetchSet().catch(() => ({ latest })));
      explain();
      byId("saving-problem").textContent = error instanceof Error ? error.message : "";
      field.focus();
    }
  };
  explain();
  dialog.showModal();
  field.select();
}
