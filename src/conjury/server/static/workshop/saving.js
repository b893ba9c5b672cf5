/** Asking for a name, and saving the set under it. */

import { all, byId } from "../common/dom.js";
import { keepDraft } from "./drafts.js";
import { saveSet } from "./server.js";

const dialog = /** @type {HTMLDialogElement} */ (byId("saving"));
const field = /** @type {HTMLInputElement} */ (all("input", dialog)[0]);
const go = /** @type {HTMLButtonElement} */ (byId("saving-go"));

/**
 * @param {import("./work.js").Work} work
 * @param {string[]} warnings Why the usual options cannot play the set.
 * @param {string} label
 * @param {(saved: {name: string, version: number}) => void} then
 */
export function askToSave(work, warnings, label, then) {
  const { set, file } = work.source;
  const hint = () => {
    const known = work.stored.names.some((name) => name.toLowerCase() === field.value.trim().toLowerCase());
    byId("saving-hint").textContent = known
      ? "This adds a version to that set. Its earlier versions stay, and can be opened."
      : "The table’s set-up will offer it under this name, to everyone who uses this server.";
    byId("saving-problem").textContent = "";
  };
  field.value = (work.stored.mine ? set : file?.replace(/\.\w+( \(\d+\))?$/, "").slice(0, field.maxLength)) ?? "";
  field.oninput = hint;
  go.textContent = label;
  byId("saving-warning").textContent = warnings.length ? `With the usual options it cannot be played. ${warnings[0]}` : "";
  dialog.onsubmit = async (event) => {
    event.preventDefault();
    go.disabled = true;
    try {
      const saved = await saveSet(work.entries, field.value);
      keepDraft(work.source, null);
      dialog.close();
      then(saved);
    } catch (error) {
      byId("saving-problem").textContent = error instanceof Error ? error.message : "";
      field.focus();
    }
    go.disabled = false;
  };
  hint();
  dialog.showModal();
  field.select();
}
