/** "My games": opens a record that is chosen or dropped. */

import { byId } from "../common/dom.js";
import { ask, causeOf } from "../common/requests.js";

const chooser = /** @type {HTMLInputElement} */ (byId("record"));
const zone = byId("drop");

/** @param {File | undefined} file */
async function open(file) {
  if (!file) return;
  const limit = Number(chooser.dataset.mostBytes);
  byId("problem").textContent = "";
  zone.ariaBusy = "true";
  try {
    if (file.size > limit) {
      throw new Error(`The record is too large: the limit is ${limit.toLocaleString("en")} bytes.`);
    }
    location.assign((await ask("/api/replays", file)).url);
  } catch (error) {
    byId("problem").textContent = `${file.name}: ${causeOf(error)}`;
  }
  zone.ariaBusy = null;
  chooser.value = "";
}

chooser.addEventListener("change", () => open(chooser.files?.[0]));
for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
  addEventListener(type, (event) => {
    event.preventDefault();
    zone.classList.toggle("over", type === "dragover");
    if (type === "drop") open(event.dataTransfer?.files[0]);
  });
}
