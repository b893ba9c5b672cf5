/** The buttons and forms that speak to a table, wired by their data attributes. */

import { chime } from "./alerts.js";
import { closest, toast } from "../common/dom.js";
import { keepPref, prefs, recall, remember } from "../common/storage.js";

/** Offer the name that this browser last played under. */
export function fillName() {
  const field = document.querySelector("input[name=name]");
  if (field instanceof HTMLInputElement && !field.value) field.value = recall("name");
}

/**
 * @param {(message: object) => boolean} send
 * @param {() => number} shownSeat
 */
export function startControls(send, shownSeat) {
  let seat = -1; // whose menu it is: on a shared device the curtain may fall while it is open
  const request = (/** @type {object} */ message) => {
    const sent = send(message);
    if (!sent) toast("Not connected. Try again in a moment.");
    return sent;
  };
  addEventListener("click", (event) => {
    const button = closest(event, "button");
    if (!button) return;
    const { dataset } = button;
    if (dataset.open === "menu") seat = shownSeat();
    if (dataset.send) request({ type: dataset.send, seat });
  });
  addEventListener("submit", (event) => {
    event.preventDefault();
    const form = /** @type {HTMLFormElement} */ (event.target);
    const fields = Object.fromEntries(new FormData(form));
    if (typeof fields.name === "string") remember("name", fields.name);
    if (request({ ...fields, type: form.dataset.send }) && form.id === "chat-form") form.reset();
  });
  addEventListener("change", (event) => {
    const box = event.target;
    if (!(box instanceof HTMLInputElement) || !box.dataset.pref) return;
    keepPref(box);
    if (box.dataset.pref === "sound") chime();
    else send({ type: "prefs", prefs: prefs() });
  });
}
