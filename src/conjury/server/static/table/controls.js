/** The buttons and forms that speak to a table, wired by their data attributes. */

import { closest } from "../common/dom.js";
import { keepPref, prefs, recall, remember } from "../common/storage.js";
import { chime } from "./alerts.js";
import { shownSeat } from "./room.js";

/** Offer the name that this browser last played under. */
export function fillName() {
  const field = document.querySelector("input[name=name]");
  if (field instanceof HTMLInputElement && !field.value) field.value = recall("name");
}

/** @param {(message: object) => boolean} request */
export function startControls(request) {
  let menuSeat = shownSeat(); // on a shared device the curtain may fall while the menu is open
  addEventListener("click", (event) => {
    if (closest(event, "[data-open=menu]")) menuSeat = shownSeat();
    const control = closest(event, ":is(button, a)[data-send]");
    if (!control) return;
    event.preventDefault();
    const { send, seat, player } = control.dataset;
    request({ type: send, seat: seat ? Number(seat) : menuSeat, player });
  });
  addEventListener("submit", (event) => {
    const form = /** @type {HTMLFormElement} */ (event.target);
    if (!form.dataset.send) return;
    event.preventDefault();
    const fields = Object.fromEntries(new FormData(form));
    if (typeof fields.name === "string") remember("name", fields.name);
    request({ ...fields, type: form.dataset.send });
  });
  addEventListener("change", (event) => {
    const box = event.target;
    if (!(box instanceof HTMLInputElement) || !box.dataset.pref) return;
    keepPref(box);
    if (box.dataset.pref === "sound") chime();
    else request({ type: "prefs", prefs: prefs() });
  });
}
