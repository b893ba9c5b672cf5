/** An option whose choices come in groups: what is picked, and which groups the person owns. */

import { all, closest } from "../common/dom.js";
import { recall, remember } from "../common/storage.js";

// What is left out is kept, so that a group that is added to the game later starts as owned.
const KEY = `not-owned${location.pathname}`;

const ownedBoxes = /** @type {HTMLInputElement[]} */ (all("[data-owned]"));

/** @type {WeakMap<HTMLElement, string>} The markup of each picker's added choices. */
const added = new WeakMap();

/** The names of the groups that the person does not own. */
export const notOwned = () => ownedBoxes.filter((box) => !box.checked).map((box) => box.dataset.owned ?? "");

/** @param {HTMLElement} picker */
const ticked = (picker) => /** @type {HTMLInputElement[]} */ (all(".choice :checked", picker));

/**
 * A choice's row, with a button to take it out in place of its checkbox.
 * @param {HTMLInputElement} box
 */
function pickedRow(box) {
  const row = Object.assign(document.createElement("div"), { className: "choice" });
  row.append(...all(":scope > span", /** @type {HTMLElement} */ (box.parentElement)).map((part) => part.cloneNode(true)));
  const button = Object.assign(document.createElement("button"), { type: "button", textContent: "×" });
  button.ariaLabel = `Leave out ${all("b", row)[0].textContent}`;
  button.addEventListener("click", () => {
    const picker = /** @type {HTMLElement} */ (row.closest(".picker"));
    box.click();
    all(".picked button, .groups > summary", picker)[0].focus({ preventScroll: true });
  });
  row.append(button);
  return row;
}

/** Show what is ticked now. Whoever is ticking further down keeps their place on the screen. */
export function showPicked() {
  for (const picker of all(".picker")) {
    const boxes = ticked(picker);
    const groups = all(".groups", picker)[0];
    const top = groups.getBoundingClientRect().top;
    all(".picked", picker)[0].replaceChildren(...boxes.map(pickedRow));
    if (groups.contains(document.activeElement)) scrollBy(0, groups.getBoundingClientRect().top - top);
    for (const emblem of all("[data-mirrors]", picker)) {
      emblem.classList.toggle("on", boxes.some((box) => box.value === emblem.dataset.mirrors));
    }
  }
}

/**
 * Offer the choices that the card file brings. Those that were ticked stay so.
 * @param {Record<string, string>} markup by option, as the server rendered it
 * @returns {HTMLElement[]} the pickers that have lost a ticked choice
 */
export function showAdded(markup) {
  const lost = [];
  for (const picker of all(".picker:has(.added)")) {
    const rows = (markup[picker.dataset.option ?? ""] ?? "").trim();
    if (rows === (added.get(picker) ?? "")) continue;
    added.set(picker, rows);
    const before = ticked(picker).map((box) => box.value);
    all(".added", picker)[0].hidden = !rows;
    all(".added .group-choices", picker)[0].innerHTML = rows;
    for (const box of /** @type {HTMLInputElement[]} */ (all(".added input", picker))) {
      box.checked = before.includes(box.value);
    }
    if (ticked(picker).length < before.length) lost.push(picker);
  }
  return lost;
}

/** @param {() => void} changed called when the person owns other groups than before */
export function watchOwned(changed) {
  const keep = () => {
    remember(KEY, notOwned().join("\n"));
    changed();
  };
  const lacked = recall(KEY).split("\n");
  for (const box of ownedBoxes) {
    box.checked = !lacked.includes(box.dataset.owned ?? "");
    box.addEventListener("change", (event) => {
      event.stopPropagation(); // it is no change to the option that it stands in
      keep();
    });
  }
  document.addEventListener("click", (event) => {
    const button = closest(event, "[data-own]");
    if (!button) return;
    for (const box of ownedBoxes) box.checked = button.dataset.own === "all";
    keep();
  });
}
