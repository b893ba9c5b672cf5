/** Explains anything with a `data-tip`: on hover, on keyboard focus, or on a long press. */

import { byId, closest } from "../common/dom.js";

const HOVER = 350;
const LONG_PRESS = 450;
const GAP = 8;

let timer = 0;
let pressed = false;

/** @param {HTMLElement} element */
function show(element) {
  const text = [element.dataset.tip, element.dataset.reason].filter(Boolean).join("\n\n");
  if (!text || !element.isConnected || (element.matches(".picked") && !pressed)) return;
  const tip = byId("tip");
  (element.closest("dialog") ?? byId("stage")).append(tip);
  tip.textContent = text;
  tip.hidden = false;
  const box = element.getBoundingClientRect();
  const left = box.left + box.width / 2 - tip.offsetWidth / 2;
  const above = box.top - tip.offsetHeight - GAP;
  const below = Math.min(box.bottom + GAP, innerHeight - tip.offsetHeight - GAP);
  tip.style.left = `${Math.max(GAP, Math.min(left, innerWidth - tip.offsetWidth - GAP))}px`;
  tip.style.top = `${above >= GAP ? above : below}px`;
}

export function hideTip() {
  clearTimeout(timer);
  byId("tip").hidden = true;
}

/**
 * @param {Event} event
 * @param {number} delay
 */
function showSoon(event, delay) {
  hideTip();
  const element = closest(event, "[data-tip], [data-reason]");
  if (!element) return;
  timer = setTimeout(() => {
    pressed = delay === LONG_PRESS;
    show(element);
  }, delay);
}

export function startTips() {
  addEventListener("pointerover", (event) => {
    if (event.pointerType === "mouse") showSoon(event, HOVER);
  });
  addEventListener("pointerdown", (event) => {
    pressed = false;
    if (event.pointerType === "mouse") hideTip();
    else showSoon(event, LONG_PRESS);
  });
  for (const end of ["pointerup", "pointercancel"]) addEventListener(end, () => clearTimeout(timer));
  addEventListener("focusin", (event) => {
    if (closest(event, ":focus-visible")) showSoon(event, 0);
  });
  addEventListener("keydown", () => {
    pressed = false;
    hideTip();
  });
  addEventListener("scroll", () => (byId("tip").hidden = true), true);
  // A long press only explains: it neither plays the card nor opens the browser's menu.
  for (const type of ["click", "contextmenu"]) {
    addEventListener(type, (event) => pressed && swallow(event), true);
  }
}

/** @param {Event} event */
function swallow(event) {
  event.preventDefault();
  event.stopPropagation();
}
