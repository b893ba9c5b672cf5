/** The Cards page: it opens a set, shows it, and wires up its buttons. */

import { all, byId, closest, make } from "../common/dom.js";
import { anyStranded, draftOf, keepDraft, onOtherTab, queryOf, sourceOf } from "./drafts.js";
import * as editor from "./editor.js";
import { copiesIn, counted, faultsIn, showCards, showFaults, shownPlaces } from "./gallery.js";
import { sets, showChoices, versions } from "./picker.js";
import { askToSave } from "./saving.js";
import { asJson, csvOf, readFile, review, settings } from "./server.js";
import { Work } from "./work.js";

const CARDS_ON_A_SHEET = 9;
const printing = /** @type {HTMLDialogElement} */ (byId("printing"));
const field = (/** @type {string} */ selector) => /** @type {HTMLInputElement} */ (all(selector)[0]);

/** @type {Work} */
let work;
/** @type {{work: Work, entries: import("./server.js").Entry[]} | null} What the gallery shows. */
let shown = null;
let openings = 0;

/**
 * Run something that may fail, and say why it did.
 * @param {() => unknown} action
 */
async function attempt(action) {
  byId("problem").textContent = "";
  try {
    await action();
  } catch (error) {
    byId("problem").textContent = error instanceof Error ? error.message : "";
    byId("problem").scrollIntoView({ block: "nearest" });
  }
}

/**
 * @param {string} id
 * @param {() => unknown} action
 */
const onClick = (id, action) => byId(id).addEventListener("click", () => work && attempt(action));

/**
 * @param {import("./drafts.js").Source} source
 * @param {string[]} notes
 */
async function open(source, notes = []) {
  const mine = ++openings;
  const opened = await Work.open(source).catch((error) => {
    if (work) showChoices(work);
    throw error;
  });
  if (mine !== openings) return;
  work = opened;
  history.replaceState(null, "", location.pathname + `?${queryOf(work.source)}`.replace(/\?$/, ""));
  field("#search").value = "";
  byId("notes").replaceChildren(...notes.map((note) => make("li", note)));
  await refresh();
}

function standing() {
  if (anyStranded()) return "This browser cannot keep drafts: save or download before you leave";
  if (work.unsaved) return "Not saved yet, but kept in this browser";
  if (work.source.file) return "";
  return work.source.set ? `Saved as version ${work.source.version}` : "Unchanged";
}

async function refresh() {
  const now = { work, entries: work.entries };
  showChoices(work);
  field("#undo").disabled = !work.past.length;
  byId("discard").hidden = !work.unsaved;
  const judged = await review(now.entries);
  if (now.work !== work || now.entries !== work.entries) return judged;
  shown = now;
  showCards(judged.cards, now.entries, work.original);
  showFaults(judged, now.entries);
  const faults = faultsIn(judged);
  const size = faults ? counted(faults, "fault") : counted(copiesIn(judged.cards), "card");
  byId("standing").replaceChildren(make("b", size, faults ? "fault" : ""), " ", make("span", standing()));
  return judged;
}

/** @param {string} deed */
async function soundReview(deed) {
  const judged = await refresh();
  if (!faultsIn(judged)) return judged;
  byId("faults-title").append(`, before you can ${deed} the set`);
  byId("faults").focus();
  return null;
}

/** @param {File} file */
async function upload(file) {
  const { entries, notes } = await readFile(file);
  // A file of the same name may have been changed here since, and those changes must stay.
  let source = { file: file.name };
  for (let n = 2; draftOf(source) && asJson(draftOf(source) ?? []) !== asJson(entries); n++) {
    source = { file: `${file.name} (${n})` };
  }
  keepDraft(source, entries);
  await open(source, notes);
}

/** @param {string} [name] */
function play(name) {
  location.assign(`/games/${settings.game}${name ? `?${new URLSearchParams({ cards: name })}` : ""}`);
}

onClick("upload", () => byId("file").click());
onClick("add", () => editor.add(work, settings.newRow, work.entries.length));

onClick("undo", () => {
  work.undo();
  return refresh();
});

onClick("discard", () => {
  if (work.source.file && !confirm(`Remove ${work.source.file}, and your changes to it, from this browser?`)) return;
  work.change(work.original);
  byId("add").focus();
  return work.source.file ? open({}) : refresh();
});

onClick("download", async () => {
  const { set, file } = work.source;
  const name = set ?? file?.replace(/\.\w+( \(\d+\))?$/, "") ?? `${settings.game}-cards`;
  const href = URL.createObjectURL(await csvOf(work.entries));
  Object.assign(document.createElement("a"), { href, download: `${name}.csv` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
});

onClick("print", async () => {
  const cards = (await soundReview("print"))?.cards;
  if (!cards) return;
  const sheets = counted(Math.ceil(copiesIn(cards) / CARDS_ON_A_SHEET), "sheet");
  byId("printing-size").textContent = `${counted(copiesIn(cards), "card")} at poker size, 63 × 88 mm, on ${sheets}.`;
  field("#printing [name=set]").value = asJson(work.entries);
  printing.showModal();
});

onClick("save", async () => {
  const judged = await soundReview("save");
  if (judged) askToSave(work, judged.warnings, "Save", ({ name }) => attempt(() => open({ set: name })));
});

onClick("play", async () => {
  if (work.offered) return play(work.source.set);
  const judged = await soundReview("play");
  if (judged) askToSave(work, judged.warnings, "Save and play", ({ name }) => play(name));
});

for (const select of [sets, versions]) {
  select.addEventListener("change", () => attempt(() => open(sourceOf(select.value))));
}

field("#file").addEventListener("change", async () => {
  const [file] = field("#file").files ?? [];
  if (file) await attempt(() => upload(file));
  field("#file").value = "";
});

addEventListener("dragover", (event) => {
  if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
});

addEventListener("drop", (event) => {
  const [file] = event.dataTransfer?.files ?? [];
  if (!file) return;
  event.preventDefault();
  if (!document.querySelector("dialog[open]")) attempt(() => upload(file));
});

addEventListener("click", (event) => {
  /** @type {HTMLDialogElement | null | undefined} */ (closest(event, "[data-close]")?.closest("dialog"))?.close();
  const place = closest(event, "[data-place]")?.dataset.place;
  if (!place) return;
  // Places in a gallery that lags behind the set may be those of other cards by now.
  const current = shown?.work === work && shown.entries.length === work.entries.length;
  attempt(() => (current ? editor.edit(work, Number(place), shownPlaces()) : refresh()));
});

printing.addEventListener("submit", () => printing.close());

editor.dialog.addEventListener("close", async () => {
  await attempt(refresh);
  if (document.querySelector("dialog[open]") || !document.activeElement?.matches("body, #add")) return;
  (all(`.tile[data-place="${editor.lastPlace()}"]:not([hidden])`)[0] ?? byId("undo")).focus();
});

onOtherTab((query) => {
  if (!work || query !== queryOf(work.source)) return;
  work.reload();
  if (editor.dialog.open) editor.dialog.close();
  else attempt(refresh);
});

if (/-(US|CA|MX|PH)$/.test(navigator.language)) field("#printing [name=paper]").value = "letter";

attempt(() =>
  open(sourceOf(location.search)).catch(async (error) => {
    await open({});
    throw error;
  }),
);
