/** A double tap or a held key acts once, whatever the first press has put under the finger. */

import { closest } from "../common/dom.js";

const DOUBLE_TAP = 500;
const FINGER = 24; // pixels

let acted = { at: -Infinity, x: 0, y: 0 };
let pointer = { x: 0, y: 0, type: "mouse" };

/** The click at hand has done something that may change the page. */
export function noteAction() {
  acted = { at: performance.now(), x: pointer.x, y: pointer.y };
}

/** @param {MouseEvent} event */
function isSecondTap(event) {
  if (!event.detail || performance.now() - acted.at >= DOUBLE_TAP) return false;
  if (closest(event, ".lifted")) return false; // the first tap asked for this one
  // Safari counts every tap as a first one.
  const near = Math.hypot(event.clientX - acted.x, event.clientY - acted.y) < FINGER;
  return event.detail > 1 || (pointer.type === "touch" && near);
}

/** @param {Event} event */
function swallow(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

export function ignoreRepeats() {
  addEventListener(
    "pointerdown",
    (event) => (pointer = { x: event.clientX, y: event.clientY, type: event.pointerType }),
    true,
  );
  addEventListener(
    "click",
    (event) => {
      if (isSecondTap(event)) swallow(event);
      else if (event.detail && closest(event, "button, a")) noteAction();
    },
    true,
  );
  addEventListener(
    "keydown",
    (event) => {
      const presses = event.key === "Enter" || (event.key === " " && closest(event, "button"));
      if (event.repeat && presses) swallow(event);
    },
    true,
  );
}
