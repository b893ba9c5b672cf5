/** Asking which numbers a search for fixes may change. */

import { all, byId, make } from "../../common/dom.js";
import { causeOf } from "../../common/requests.js";
import { recall, remember } from "../../common/storage.js";
import { counted } from "../gallery.js";
import { call, settings } from "../server.js";
import { holding } from "./parts.js";
import { requestFor } from "./plan.js";
import { startRun } from "./runs.js";

/**
 * @typedef {{key: string, label: string, value: number, copies: boolean}} CardNumber
 * @typedef {{place: number, printed: boolean, numbers: CardNumber[]}} NumberedCard
 */

const KEY = `free.${settings.game}`;
const dialog = /** @type {HTMLDialogElement} */ (byId("freeing"));
const go = /** @type {HTMLButtonElement} */ (byId("search-go"));
const boxes = (/** @type {string} */ selector) => /** @type {HTMLInputElement[]} */ (all(selector, dialog));
const membersOf = (/** @type {HTMLInputElement} */ group) => boxes(`[data-group=${group.value}]`);
const free = () => boxes("[data-group]:checked").map((box) => box.value);

/** @returns {Record<string, boolean | undefined>} What the designer last left free or kept, by key. */
const chosen = () => JSON.parse(recall(KEY) || "{}");

/**
 * A printed card's numbers are kept, unless the designer frees them.
 * @param {NumberedCard} card
 * @param {import("../server.js").Card} face
 * @param {boolean} isAmbiguous Whether another card has its title.
 * @param {Record<string, boolean | undefined>} earlier
 */
function fieldsFor({ numbers, printed }, { title, id }, isAmbiguous, earlier) {
  const labels = numbers.map(({ key, label, value, copies }) => {
    const box = Object.assign(document.createElement("input"), { type: "checkbox", value: key, checked: earlier[key] ?? !printed });
    box.dataset.group = copies ? "copies" : "numbers";
    const which = (label.match(/\d+/g) ?? []).length > 1 ? make("small", `the ${value}`) : "";
    return holding("label", "choice", box, make("span", copies ? counted(value, "copy", "copies") : label), which);
  });
  const legend = holding("legend", "", make("bdi", title), " ", isAmbiguous ? make("small", id) : "");
  return holding("fieldset", "", legend, holding("div", "ticks", ...labels));
}

/**
 * By the gallery's groups, with the printed cards last.
 * @param {NumberedCard[]} cards
 * @param {import("../server.js").Card[]} faces
 */
function listOf(cards, faces) {
  const [earlier, titles] = [chosen(), cards.map(({ place }) => faces[place].title)];
  /** @type {Map<string, HTMLElement[]>} */
  const groups = new Map();
  for (const card of [...cards].sort((one, other) => Number(one.printed) - Number(other.printed))) {
    const face = faces[card.place];
    const heading = card.printed ? `${face.group}, as printed` : face.group;
    const fields = fieldsFor(card, face, titles.indexOf(face.title) !== titles.lastIndexOf(face.title), earlier);
    groups.set(heading, [...(groups.get(heading) ?? []), fields]);
  }
  return [...groups].flatMap(([heading, fields]) => [make("h3", heading), ...fields]);
}

function count() {
  for (const group of boxes("#free-groups input")) {
    const members = membersOf(group);
    const ticked = members.filter((box) => box.checked).length;
    Object.assign(group, { checked: ticked > 0 && ticked === members.length, indeterminate: ticked > 0 && ticked < members.length, disabled: !members.length });
  }
  byId("free-count").textContent = free().length ? `${free().length} of ${boxes("[data-group]").length} free` : "Tick at least one";
  go.disabled = !free().length;
}

/**
 * @param {import("../open_set.js").OpenSet} edited
 * @param {import("../server.js").Card[]} faces
 */
export async function askWhatIsFree(edited, faces) {
  const request = await requestFor(edited, "fix");
  /** @type {{cards: NumberedCard[]}} */
  const { cards } = await (await call("numbers", JSON.stringify(request))).json();
  if (!cards.length) throw new Error("The cards in play have no numbers that a search could change.");
  byId("free-numbers").replaceChildren(...listOf(cards, faces));
  byId("freeing-plan").textContent = `It plays ${request.players[0]}-player games between ${request.bots} bots, and lists the cards that are then in play. Change that under Options.`;
  byId("freeing-problem").textContent = "";
  dialog.onsubmit = async (event) => {
    event.preventDefault();
    go.disabled = true;
    try {
      const games = Number(/** @type {HTMLSelectElement} */ (byId("fix-games")).value);
      await startRun({ ...request, games, free: free() });
      dialog.close();
    } catch (error) {
      byId("freeing-problem").textContent = causeOf(error);
      count();
    }
  };
  count();
  if (!dialog.open) dialog.showModal();
}

dialog.addEventListener("change", ({ target }) => {
  if (!(target instanceof HTMLInputElement)) return;
  const changed = target.dataset.group ? [target] : membersOf(target);
  for (const box of changed) box.checked = target.checked;
  remember(KEY, JSON.stringify({ ...chosen(), ...Object.fromEntries(changed.map((box) => [box.value, box.checked])) }));
  count();
});
