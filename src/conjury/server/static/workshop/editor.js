/** One card's form, with its face and its faults as they are after each keystroke. */

import { all, byId, closest } from "../common/dom.js";
import { definedColumn, definedIds, freshDefinition, isDefinition, usersOf } from "./definitions.js";
import { review, settings } from "./server.js";

/**
 * @typedef {import("./server.js").Card} Card
 * @typedef {import("./server.js").Cells} Cells
 * @typedef {import("./server.js").Entry} Entry
 * @typedef {import("./open_set.js").OpenSet} OpenSet
 */

const PAUSE = 120;
export const dialog = /** @type {HTMLDialogElement} */ (byId("editor"));
const button = (/** @type {string} */ id) => /** @type {HTMLButtonElement} */ (byId(id));

// The defined column has a list to choose from, and a text box for the row that defines a choice.
const fields = all("[data-column]", dialog).map((box) => {
  const controls = /** @type {(HTMLInputElement | HTMLSelectElement)[]} */ (all("input, select", box));
  return { box, column: box.dataset.column ?? "", controls, control: controls[0] };
});
const definedField = fields.find(({ column }) => column === definedColumn);
const builtIn = definedField ? all("option", definedField.box).map((option) => option.textContent ?? "") : [];

/**
 * `order` is what Previous and Next step through. `putAside` has the cells that a change of kind
 * emptied, in case it is changed back. `users` are the places of the cards that this row defines.
 * @type {{edited: OpenSet, place: number, order: number[], before: Entry, stepped: boolean, putAside: Cells, users: number[]}}
 */
let open;
let asked = 0;
let timer = 0;
let afterChoice = false; // until an answer says which cells the choice has a use for

const entry = () => open.edited.entries[open.place];
export const lastPlace = () => open.place;
/** The same until another card is opened. */
export const visit = () => open;

/**
 * @param {OpenSet} edited
 * @param {number} place
 * @param {number[]} order
 */
export async function edit(edited, place, order) {
  const users = usersOf(edited.entries, place, builtIn);
  open = { edited, place, order, before: edited.entries[place], stepped: false, putAside: {}, users };
  button("duplicate").hidden = users.length > 0;
  button("remove").textContent = users.length ? "Remove all" : "Remove";
  button("remove").title = users.length ? "The cards that it defines go too." : "";
  button("previous").disabled = order.indexOf(place) < 1;
  button("next").disabled = !order.includes(place) || order.at(-1) === place;
  afterChoice = false;
  byId("preview").replaceChildren();
  fill();
  await judge();
  if (!dialog.open) dialog.showModal();
  const faulty = fields.find(({ control }) => control.ariaInvalid === "true");
  if (faulty) {
    faulty.control.focus();
    all(".fault", faulty.box)[0].scrollIntoView({ block: "nearest" });
  } else if (document.activeElement?.matches("body, :disabled")) all(".main", dialog)[0].focus();
}

/**
 * Put a card like `cells` into the set, and edit it.
 * @param {OpenSet} edited
 * @param {Cells} cells
 * @param {number} place
 */
export function add(edited, cells, place) {
  if (edited.entries.length >= settings.mostRows) throw new Error(`A set has at most ${settings.mostRows} rows.`);
  const copy = { ...cells };
  const taken = new Set(edited.entries.map((other) => other.cells.id));
  for (let n = 2; "id" in copy && taken.has(copy.id); n++) copy.id = `${cells.id.replace(/-\d+$/, "")}-${n}`;
  edited.change([...edited.entries.slice(0, place), { cells: copy }, ...edited.entries.slice(place)]);
  return edit(edited, place, []);
}

/**
 * Put a new definition and its cards at the head of the set, and edit it.
 * @param {OpenSet} edited
 */
export function define(edited) {
  const fresh = freshDefinition(edited.entries);
  if (edited.entries.length + fresh.length > settings.mostRows) throw new Error(`A set has at most ${settings.mostRows} rows.`);
  edited.change([...fresh, ...edited.entries]);
  return edit(edited, 0, []);
}

/** Offer the set's own choices too, or else the text box. */
function arrangeDefinedField() {
  if (!definedField) return;
  const [list, text] = definedField.controls;
  definedField.control = isDefinition(entry()) ? text : list;
  for (const control of definedField.controls) control.hidden = control !== definedField.control;
  all("label", definedField.box)[0].setAttribute("for", definedField.control.id);
  const own = definedIds(open.edited.entries).filter((id) => !builtIn.includes(id));
  list.replaceChildren(...[...new Set(own), ...builtIn].map((id) => new Option(id, id)));
}

function fill() {
  arrangeDefinedField();
  for (const { column, control } of fields) {
    const text = entry().cells[column] ?? "";
    if (control instanceof HTMLInputElement) {
      if (control.value !== text) control.value = text;
      continue;
    }
    // A file may hold what is no choice at all, and that must show until it is mended.
    control.querySelector(".stray")?.remove();
    const known = [...control.options].find((option) => option.value.toLowerCase() === text.toLowerCase());
    if (known) known.selected = true;
    else control.add(Object.assign(new Option(text || "Choose…", text, false, true), { className: "stray" }), 0);
  }
  button("revert").disabled = JSON.stringify(entry()) === JSON.stringify(open.before);
}

/** @param {Entry} changed */
function replace(changed) {
  const entries = open.edited.entries.map((other, place) => (place === open.place ? changed : other));
  if (isDefinition(changed)) {
    // Its cards follow it to a new id.
    const id = { [definedColumn]: changed.cells[definedColumn] };
    for (const at of open.users) entries[at] = { ...entries[at], cells: { ...entries[at].cells, ...id } };
  }
  open.edited.change(entries, !open.stepped);
  open.stepped = true;
  fill();
}

/** @param {Cells} cells */
function write(cells) {
  const doubts = entry().doubts?.filter(({ column }) => !(column in cells));
  // A cell that the row came without, and that is emptied again, is no change.
  const kept = Object.entries({ ...entry().cells, ...cells }).filter(([column, text]) => text || column in open.before.cells);
  replace({ ...entry(), cells: Object.fromEntries(kept), doubts });
}

/**
 * After a choice, empty the cells that such a card has no use for, and bring back those it has.
 * @param {string[]} unused
 */
function rearrange(unused) {
  /** @type {Cells} */
  const changes = {};
  for (const [column, text] of Object.entries(entry().cells)) {
    if (unused.includes(column) && text) [open.putAside[column], changes[column]] = [text, ""];
    else if (!unused.includes(column) && !text && open.putAside[column]) changes[column] = open.putAside[column];
  }
  if (!Object.keys(changes).length) return false;
  write(changes);
  return true;
}

/** @returns {Promise<void>} */
async function judge() {
  clearTimeout(timer);
  const mine = ++asked;
  try {
    const { cards, faults } = await review(open.edited.entries, open.place);
    if (mine !== asked) return;
    const changed = afterChoice && rearrange(cards[0].unused);
    afterChoice = false;
    if (changed) return await judge();
    show(cards[0], faults);
  } catch (error) {
    if (mine === asked) complain(error);
  }
}

/** @param {unknown} error */
function complain(error) {
  byId("reading").textContent = error instanceof Error ? error.message : "";
  byId("reading").className = "fault";
}

/**
 * @param {Card} card
 * @param {string[]} setFaults
 */
function show(card, setFaults) {
  const preview = byId("preview");
  const sound = !card.faults.length;
  // Half-typed words are faults, so the last good face stays, dimmed.
  if (sound || !preview.querySelector(":scope > :not(.plain-face)")) preview.innerHTML = card.face;
  preview.classList.toggle("stale", !sound);
  byId("editor-title").textContent = card.title;
  const columns = [...new Set(card.faults.map(({ column }) => column || "the row"))].join(", ");
  byId("reading").textContent = sound ? setFaults.join(" ") || card.text : `To mend: ${columns}.`;
  byId("reading").className = sound && !setFaults.length ? "" : "fault";
  byId("left-over").hidden = card.faults.every(({ column }) => column);
  for (const line of all("[data-fault]", dialog)) {
    const here = card.faults.filter(({ column }) => column === line.dataset.fault);
    line.textContent = here.map(({ message }) => message).join("\n");
  }
  for (const { box, column, control } of fields) {
    const faulty = card.faults.some((fault) => fault.column === column);
    control.ariaInvalid = String(faulty);
    box.hidden = card.unused.includes(column) && !faulty && control !== document.activeElement;
    if (faulty && card.unused.includes(column) && control instanceof HTMLSelectElement) {
      if (![...control.options].some((option) => !option.value)) control.add(new Option("None", ""), 0);
    }
  }
}

for (const field of fields) {
  const { box, column } = field;
  box.addEventListener("input", () => {
    const { control } = field;
    write({ [column]: control.value });
    clearTimeout(timer);
    asked++;
    afterChoice ||= control instanceof HTMLSelectElement;
    if (control instanceof HTMLSelectElement) judge();
    else timer = setTimeout(judge, PAUSE);
  });
  box.addEventListener("click", (event) => {
    const { choice, example = choice } = closest(event, "[data-example], [data-choice]")?.dataset ?? {};
    if (!example) return;
    const joiner = box.dataset.joiner ?? "";
    const sofar = joiner ? field.control.value.trim() : "";
    const gap = !sofar ? "" : sofar.endsWith(joiner.trim()) ? " " : joiner;
    write({ [column]: sofar + gap + example });
    judge();
  });
}

/** @param {number} way */
const step = (way) => edit(open.edited, open.order[open.order.indexOf(open.place) + way], open.order);

byId("previous").addEventListener("click", () => step(-1));
byId("next").addEventListener("click", () => step(1));

byId("revert").addEventListener("click", () => {
  replace(open.before);
  afterChoice = false;
  fields[0].control.focus();
  judge();
});

byId("drop-left-over").addEventListener("click", () => {
  replace({ ...entry(), doubts: entry().doubts?.filter(({ column }) => column) });
  fields[0].control.focus();
  judge();
});

byId("duplicate").addEventListener("click", () => {
  try {
    add(open.edited, entry().cells, open.place + 1);
    fields[0].control.focus();
  } catch (error) {
    complain(error);
  }
});

byId("remove").addEventListener("click", () => {
  open.edited.change(open.edited.entries.filter((_, place) => place !== open.place && !open.users.includes(place)));
  dialog.close();
});

dialog.addEventListener("submit", (event) => {
  event.preventDefault();
  dialog.close();
});

dialog.addEventListener("close", () => {
  clearTimeout(timer);
  asked++;
});
