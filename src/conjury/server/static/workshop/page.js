/** The Cards page: it opens a set, shows it, and wires up its buttons. */

import { all, byId, closest, make } from "../common/dom.js";
import { showBalance, startBalance } from "./balance/panel.js";
import { isDefinition } from "./definitions.js";
import { anyStranded, drafted, draftOf, keepDraft, onOtherTab, queryOf, sourceOf } from "./drafts.js";
import * as editor from "./editor.js";
import { copiesIn, counted, faultsIn, showCards, showFaults, shownPlaces } from "./gallery.js";
import { sets, showChoices, versions } from "./picker.js";
import { showMissingPictures } from "./pictures.js";
import { askToPrint } from "./printing.js";
import { askToSave, onSavedElsewhere } from "./saving.js";
import { asJson, deleteSet, fileOf, readFile, review, settings } from "./server.js";
import { OpenSet } from "./open_set.js";

const downloading = /** @type {HTMLDialogElement} */ (byId("downloading"));
const field = (/** @type {string} */ selector) => /** @type {HTMLInputElement} */ (all(selector)[0]);

/** @type {OpenSet} */
let edited;
/** @type {{edited: OpenSet, entries: import("./server.js").Entry[]} | null} What the gallery shows. */
let shown = null;
let openings = 0;
/** @type {{file: File, source?: import("./drafts.js").Source, rows?: string} | null} The last upload, to read again in another encoding. */
let uploaded = null;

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
const onClick = (id, action) => byId(id).addEventListener("click", () => edited && attempt(action));

/**
 * @param {import("./drafts.js").Source} source
 * @param {string[]} notes
 */
async function open(source, notes = []) {
  const mine = ++openings;
  const opened = await OpenSet.open(source).catch((error) => {
    if (edited) showChoices(edited);
    throw error;
  });
  if (mine !== openings) return;
  edited = opened;
  history.replaceState(null, "", location.pathname + `?${queryOf(edited.source)}`.replace(/\?$/, ""));
  field("#search").value = "";
  if (!source.file || source.file !== uploaded?.source?.file) byId("encoding-field").hidden = true;
  const origin = settings.editions.filter(({ name }) => name === edited.source.edition).map(({ help }) => help);
  byId("notes").replaceChildren(...[...origin, ...notes].map((note) => make("li", note)));
  await refresh();
}

function standing() {
  if (anyStranded()) return "This browser cannot keep drafts: save or download before you leave";
  if (edited.unsaved) return "Not saved yet, but kept in this browser";
  if (edited.source.file) return "";
  return edited.source.set ? `Saved as version ${edited.source.version}` : "Unchanged";
}

async function refresh() {
  const now = { edited, entries: edited.entries };
  showChoices(edited);
  field("#undo").disabled = !edited.past.length;
  byId("delete-set").hidden = !edited.stored.mine;
  byId("discard").hidden = !edited.unsaved;
  const judged = await review(now.entries);
  if (now.edited !== edited || now.entries !== edited.entries) return judged;
  shown = now;
  showCards(judged.cards, now.entries, edited.original);
  showFaults(judged, now.entries);
  showBalance(edited, judged);
  const faults = faultsIn(judged);
  const size = faults ? counted(faults, "fault") : counted(copiesIn(judged.cards), "card");
  byId("standing").replaceChildren(make("b", size, faults ? "fault" : ""), " ", make("span", standing()));
  await showMissingPictures(edited, refresh);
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

/**
 * @param {File} file
 * @param {string} encoding
 */
async function upload(file, encoding = "") {
  if (uploaded?.file !== file) uploaded = { file };
  field("#encoding").value = encoding;
  byId("encoding-field").hidden = /\.(xls[xmb]?|ods)$/i.test(file.name);
  const { entries, notes } = await readFile(file, encoding);
  const misread = uploaded.source;
  if (misread && asJson(draftOf(misread) ?? []) === uploaded.rows) keepDraft(misread, null);
  // A file of the same name may have been changed here since, and those changes must stay.
  let source = { file: file.name };
  for (let n = 2; draftOf(source) && asJson(draftOf(source) ?? []) !== asJson(entries); n++) {
    source = { file: `${file.name} (${n})` };
  }
  keepDraft(source, entries);
  uploaded = { file, source, rows: asJson(entries) };
  await open(source, notes);
}

/** @param {import("./drafts.js").Source} source */
function play({ set, edition }) {
  const query = set ? new URLSearchParams({ cards: set }) : edition && new URLSearchParams({ edition });
  location.assign(`/games/${settings.game}${query ? `?${query}` : ""}`);
}

startBalance(soundReview, refresh);
onClick("upload", () => byId("file").click());
onClick("add", () => editor.add(edited, settings.newRow, edited.entries.length));
if (settings.definition) onClick("define", () => editor.define(edited));

onClick("undo", () => {
  edited.undo();
  return refresh();
});

onClick("discard", () => {
  if (edited.source.file && !confirm(`Remove ${edited.source.file}, and your changes to it, from this browser?`)) return;
  edited.change(edited.original);
  byId("add").focus();
  return edited.source.file ? open({}) : refresh();
});

onClick("delete-set", async () => {
  const { set = "" } = edited.source;
  if (!confirm(`Delete “${set}”, with all its versions and your unsaved changes? Games that use it keep their cards.`)) return;
  await deleteSet(set);
  for (const draft of drafted()) if (draft.set === set) keepDraft(draft, null);
  await open({}, [`“${set}” has been deleted.`]);
  sets.focus();
});

onClick("download", () => {
  byId("with-pictures").hidden = !document.querySelector("#gallery .own-picture");
  if (!edited.entries.some(({ doubts }) => doubts?.length)) return downloading.showModal();
  byId("faults").focus();
  throw new Error("Some cells of the uploaded file are left over, cut or spoilt, and a download would lose them. Mend those faults first.");
});

function fileName() {
  const { set, file } = edited.source;
  return set ?? file?.replace(/\.\w+( \(\d+\))?$/, "") ?? `${settings.game}-cards`;
}

/** @param {string} format */
async function download(format) {
  const href = URL.createObjectURL(await fileOf(edited.entries, format));
  Object.assign(document.createElement("a"), { href, download: `${fileName()}.${format}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

downloading.addEventListener("submit", ({ submitter }) => attempt(() => download(submitter?.dataset.format ?? "xlsx")));

onClick("print", async () => {
  const judged = await soundReview("print");
  if (!judged) return;
  const found = new Set(shownPlaces());
  if (!found.size) throw new Error("No card fits the search, so there is nothing to print.");
  const remark = found.size < judged.cards.length ? "These are the cards that the search finds." : "";
  await askToPrint(edited.entries.filter((entry, place) => found.has(place) || isDefinition(entry)), fileName(), remark);
});

onClick("save", async () => {
  const judged = await soundReview("save");
  if (judged) await askToSave(edited, judged.warnings, "Save", ({ name }) => attempt(() => open({ set: name })));
});

onClick("play", async () => {
  if (edited.offered) return play(edited.source);
  const judged = await soundReview("play");
  if (judged) await askToSave(edited, judged.warnings, "Save and play", ({ name }) => play({ set: name }));
});

for (const select of [sets, versions]) {
  select.addEventListener("change", () => attempt(() => open(sourceOf(select.value))));
}

field("#file").addEventListener("change", async () => {
  const [file] = field("#file").files ?? [];
  if (file) await attempt(() => upload(file));
  field("#file").value = "";
});

field("#encoding").addEventListener("change", () => attempt(() => uploaded && upload(uploaded.file, field("#encoding").value)));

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
  const current = shown?.edited === edited && shown.entries.length === edited.entries.length;
  attempt(() => (current ? editor.edit(edited, Number(place), shownPlaces()) : refresh()));
});

editor.dialog.addEventListener("close", async () => {
  await attempt(refresh);
  if (document.querySelector("dialog[open]") || !document.activeElement?.matches("body, #add, #define")) return;
  (all(`.tile[data-place="${editor.lastPlace()}"]:not([hidden])`)[0] ?? byId("undo")).focus();
});

onOtherTab((query) => {
  if (!edited || query !== queryOf(edited.source)) return;
  edited.reload();
  if (editor.dialog.open) editor.dialog.close();
  else attempt(refresh);
});

onSavedElsewhere((query, name) => {
  if (!edited || query !== queryOf(edited.source)) return;
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  attempt(() => open({ set: name }, [`Another tab saved these cards as “${name}”.`]));
});

attempt(() =>
  open(sourceOf(location.search)).catch(async (error) => {
    await open({});
    throw error;
  }),
);
