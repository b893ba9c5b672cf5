/** The curtain of a shared device, and all else that must go when another player may be looking. */

import { hideHints } from "../board/hints.js";
import { hideTip } from "../board/tips.js";
import { byId } from "../common/dom.js";

/** @param {import("../board/messages.js").Curtain} curtain */
export function lowerCurtain({ name, decline }) {
  const focused = document.activeElement;
  hideTip();
  byId("curtain-name").textContent = name;
  byId("curtain-pass").hidden = !decline.length;
  byId("curtain").hidden = false;
  byId("board").inert = true;
  // Not its button: the last player's next key would press that.
  if (focused === document.body || focused?.closest("#stage")) byId("curtain-title").focus();
}

export function removeCurtain() {
  // A hidden button keeps the focus until the next paint, and so keeps it from the new side.
  /** @type {HTMLElement | null} */ (byId("curtain").querySelector(":focus"))?.blur();
  byId("curtain").hidden = true;
  byId("board").inert = false;
}

/** Take away what the last side left outside the board and the log. */
export function clearSide() {
  hideTip();
  hideHints();
  for (const id of ["herald", "link-qr"]) byId(id).replaceChildren();
  /** @type {HTMLInputElement} */ (byId("link-text")).value = "";
  /** @type {HTMLDialogElement} */ (byId("link")).close();
}

/**
 * Blank the board and the log without waiting for the server, which may be out of reach.
 * @param {boolean} blank
 */
export function setBlank(blank) {
  document.body.classList.toggle("blank", blank);
  if (blank) clearSide();
}
