/** On a phone the board scrolls, and what a decision needs may be out of sight. */

import { all, byId } from "../common/dom.js";

/** @param {string} selector */
function drawn(selector) {
  return all(selector, byId("board")).filter((element) => element.getClientRects().length);
}

/** Scroll to something that is lit, unless one is in view already. */
export function showLit() {
  const { top, bottom } = byId("board").getBoundingClientRect();
  const lit = drawn(".lit");
  const boxes = lit.map((thing) => thing.getBoundingClientRect());
  if (boxes.some((box) => box.top >= top - 1 && box.bottom <= bottom + 1)) return;
  const subject = drawn("[data-about]")[0]?.getBoundingClientRect();
  const distances = boxes.map((box) => (subject ? Math.abs(box.top - subject.top) : 0));
  lit[distances.indexOf(Math.min(...distances))]?.scrollIntoView({ block: "center" });
}

/** Scroll no further than it takes to show what the board marks as the decision's subject. */
export function showSubject() {
  for (const element of drawn("[data-about]")) {
    if (!element.closest(".ghost")) element.scrollIntoView({ block: "nearest", inline: "nearest" });
  }
}
