/** What every page with a board has: dialogs, the log's switch, the speed, and the keys. */

import { copyBeside } from "../common/copy.js";
import { all, byId, closest, toast } from "../common/dom.js";
import { recall, remember } from "../common/storage.js";
import { startTips } from "./tips.js";

/** @param {string} id */
export function openDialog(id) {
  closeDialogs();
  /** @type {HTMLDialogElement} */ (byId(id)).showModal();
}

function closeDialogs() {
  for (const dialog of /** @type {HTMLDialogElement[]} */ (all("dialog[open]"))) dialog.close();
}

/**
 * Whether a key is for the page, and not for a field, a dialog or the browser.
 * @param {KeyboardEvent} event
 */
export function isShortcut(event) {
  const typing = closest(event, "dialog, select, input:not([type=checkbox], [type=range])");
  const barred = event.key.trim().length === 1 && recall("letter-keys") === "off";
  return !typing && !barred && !event.ctrlKey && !event.metaKey && !event.altKey;
}

function toggleSide() {
  document.body.classList.toggle("side-toggled");
  for (const list of all("#log, #chat")) list.scrollTop = list.scrollHeight;
  byId("log").querySelector(".now")?.scrollIntoView({ block: "center" });
}

/**
 * @param {MouseEvent} event
 * @param {HTMLElement} element
 */
function isOutside({ clientX: x, clientY: y }, element) {
  const box = element.getBoundingClientRect();
  return x < box.left || x > box.right || y < box.top || y > box.bottom;
}

/** @param {import("./stage.js").Stage<any>} stage */
function startSpeed(stage) {
  const speed = /** @type {HTMLSelectElement} */ (byId("speed"));
  const apply = () => {
    remember("speed", speed.value);
    stage.speed = Number(speed.value) || 1;
  };
  speed.value = recall("speed") || "1";
  stage.speed = Number(speed.value) || 1;
  speed.addEventListener("change", apply);
  addEventListener("keydown", (event) => {
    const step = { "+": 1, "=": 1, "-": -1 }[event.key];
    if (!step || !isShortcut(event)) return;
    speed.selectedIndex = Math.max(0, Math.min(speed.length - 1, speed.selectedIndex + step));
    apply();
    toast(`Speed: ${speed.selectedOptions[0].text}`);
  });
}

function startKeys() {
  const letters = /** @type {HTMLInputElement} */ (byId("letter-keys"));
  letters.checked = recall("letter-keys") !== "off";
  letters.addEventListener("change", () => remember("letter-keys", letters.checked ? "" : "off"));
  addEventListener("keydown", (event) => {
    if (!isShortcut(event) || event.repeat) return;
    if (event.key === "?") openDialog("keys");
    const isPressed = (/** @type {HTMLElement} */ button) =>
      button.dataset.keyPress === event.key.toLowerCase() && !button.hidden;
    all("[data-key-press]").find(isPressed)?.click();
  });
}

/** @param {import("./stage.js").Stage<any>} stage */
export function startFrame(stage) {
  addEventListener("click", (event) => {
    const button = closest(event, "button");
    if (event.target instanceof HTMLDialogElement && isOutside(event, event.target)) closeDialogs();
    if (!button) return;
    if ("close" in button.dataset) closeDialogs();
    if ("copy" in button.dataset) copyBeside(button);
    if (button.dataset.open) openDialog(button.dataset.open);
    if (button.id === "hurry") stage.hurry();
    if (button.id === "side-toggle") toggleSide();
  });
  startSpeed(stage);
  startKeys();
  startTips();
}
