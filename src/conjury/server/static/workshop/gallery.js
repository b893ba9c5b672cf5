/** The set as card faces, and the list of its faults. */

import { all, byId, make } from "../common/dom.js";
import { isDefinition } from "./definitions.js";

/**
 * @typedef {import("./server.js").Card} Card
 * @typedef {import("./server.js").Entry} Entry
 */

const TO_MEND = "To mend";
const search = /** @type {HTMLInputElement} */ (byId("search"));

/**
 * @param {number} number
 * @param {string} noun
 */
export const counted = (number, noun, plural = `${noun}s`) => `${number} ${number === 1 ? noun : plural}`;

/** @param {Card[]} cards */
export const copiesIn = (cards) => cards.reduce((sum, card) => sum + card.copies, 0);

/**
 * @param {Card} card
 * @param {number} place
 * @param {Entry} entry
 * @param {boolean} changed
 */
function tile(card, place, entry, changed) {
  const button = make("button", "", `tile${card.faults.length ? " faulty" : card.copies || isDefinition(entry) ? "" : " left-out"}`);
  const face = make("span", "", "full-face");
  face.innerHTML = card.face;
  face.ariaHidden = "true";
  const copies = isDefinition(entry) ? "definition" : counted(card.copies, "copy", "copies");
  const count = card.faults.length ? counted(card.faults.length, "fault") : copies;
  const caption = make("span", count, "caption");
  if (changed && !card.faults.length) caption.append(" ", make("i", "changed"));
  button.append(face, make("span", `${card.title}. ${card.text}`, "spoken"), caption);
  button.dataset.place = String(place);
  button.dataset.card = card.id;
  button.dataset.words = [card.title, card.text, card.group, ...Object.values(entry.cells)].join(" ").toLowerCase();
  return button;
}

/**
 * @param {Card[]} cards
 * @param {Entry[]} entries
 * @param {Entry[]} original
 */
export function showCards(cards, entries, original) {
  const before = new Set(original.map((entry) => JSON.stringify(entry.cells)));
  /** @type {Map<string, number[]>} */
  const groups = new Map([[TO_MEND, []]]);
  cards.forEach((card, place) => {
    const group = card.faults.length ? TO_MEND : card.group;
    groups.set(group, [...(groups.get(group) ?? []), place]);
  });
  const sections = [...groups].map(([title, places]) => {
    const section = make("section", "");
    const heading = make("h2", title);
    if (title !== TO_MEND) heading.append(" ", make("small", counted(copiesIn(places.map((at) => cards[at])), "card")));
    const tiles = make("div", "", "tiles");
    for (const at of places) {
      const changed = before.size > 0 && !before.has(JSON.stringify(entries[at].cells));
      tiles.append(tile(cards[at], at, entries[at], changed));
    }
    section.append(heading, tiles);
    return section;
  });
  byId("gallery").replaceChildren(...sections, make("p", "No card fits that search.", "no-match"));
  filter();
}

function filter() {
  const words = search.value.toLowerCase().split(" ");
  for (const button of all(".tile")) button.hidden = !words.every((word) => button.dataset.words?.includes(word));
  for (const section of all("#gallery section")) section.hidden = !section.querySelector(".tile:not([hidden])");
  for (const line of all(".no-match")) line.hidden = !search.value || shownPlaces().length > 0;
}

/** The cards' places in the set, in the order in which they are shown. */
export const shownPlaces = () => all(".tile:not([hidden])").map((button) => Number(button.dataset.place));

/** @param {import("./server.js").Review} review */
export const faultsIn = (review) => review.cards.reduce((sum, card) => sum + card.faults.length, review.faults.length);

/**
 * @param {import("./server.js").Review} review
 * @param {Entry[]} entries
 */
export function showFaults(review, entries) {
  const items = [...review.faults, ...review.warnings].map((message) => make("li", message));
  review.cards.forEach((card, place) => {
    const { line } = entries[place];
    for (const { column, message } of card.faults) {
      const where = [line && `Row ${line}`, card.title, column].filter(Boolean).join(" · ");
      const button = make("button", "");
      button.append(make("b", where), " ", message);
      button.dataset.place = String(place);
      const item = make("li", "");
      item.append(button);
      items.push(item);
    }
  });
  const faults = faultsIn(review);
  byId("faults-title").textContent = faults ? `${counted(faults, "fault")} to mend` : "With the usual options, this set cannot be played";
  byId("faults").hidden = !items.length;
  all("#faults ul")[0].replaceChildren(...items);
}

search.addEventListener("input", filter);
