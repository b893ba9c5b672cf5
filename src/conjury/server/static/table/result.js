/** The panel that says how the game ended. */

import { all, byId, closest } from "../common/dom.js";

/** @param {string | undefined} html */
export function showResult(html) {
  const result = byId("result");
  result.innerHTML = html ?? "";
  setOpen(Boolean(html));
}

/** Where a rematch has been dealt, its address. */
export function rematchAddress() {
  return all("[data-rematch]")[0]?.getAttribute("href");
}

/** @param {boolean} open */
function setOpen(open) {
  const adrift = document.activeElement?.matches("body, #board, #board *, #show-result");
  byId("result").hidden = !open;
  byId("show-result").hidden = open || !byId("result").hasChildNodes();
  byId("board").inert = open;
  if (open && adrift) all("h2", byId("result"))[0]?.focus();
}

addEventListener("click", (event) => {
  if (closest(event, "#show-result")) setOpen(true);
  if (closest(event, "[data-dismiss]")) {
    setOpen(false);
    byId("show-result").focus();
  }
});
