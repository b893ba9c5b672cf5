/** The buttons, forms and dialogs around the board, wired by their data attributes. */

import { chime } from "./alerts.js";
import { all, byId, closest, toast } from "./dom.js";
import { keepPref, prefs, recall, remember } from "./memory.js";

/** @param {string} id */
export function openDialog(id) {
  closeDialogs();
  /** @type {HTMLDialogElement} */ (byId(id)).showModal();
}

function closeDialogs() {
  for (const dialog of /** @type {HTMLDialogElement[]} */ (all("dialog[open]"))) dialog.close();
}

/**
 * The clipboard API exists only over HTTPS, and a home network has none.
 * @param {HTMLElement} button
 */
async function copyBeside(button) {
  const field = /** @type {HTMLInputElement} */ (button.previousElementSibling);
  field.select();
  const copied =
    document.execCommand("copy") ||
    (await navigator.clipboard?.writeText(field.value).then(
      () => true,
      () => false,
    ));
  button.textContent = copied ? "Copied" : "Copy it by hand";
  setTimeout(() => (button.textContent = "Copy"), 2000);
}

function toggleSide() {
  document.body.classList.toggle("side-toggled");
  byId("unread").hidden = true;
  for (const list of all("#log, #chat")) list.scrollTop = list.scrollHeight;
}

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
    if (event.target instanceof HTMLDialogElement && isOutside(event, event.target)) closeDialogs();
    if (!button) return;
    const { dataset } = button;
    if ("close" in dataset) closeDialogs();
    if ("copy" in dataset) copyBeside(button);
    if (dataset.open === "menu") seat = shownSeat();
    if (dataset.open) openDialog(dataset.open);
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
  byId("side-toggle").addEventListener("click", toggleSide);
}

/**
 * @param {MouseEvent} event
 * @param {HTMLElement} element
 */
function isOutside({ clientX: x, clientY: y }, element) {
  const box = element.getBoundingClientRect();
  return x < box.left || x > box.right || y < box.top || y > box.bottom;
}
