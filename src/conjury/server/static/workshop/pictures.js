/** Designers' own pictures: choosing one in the editor, and adding those that a set lacks. */

import { all, byId, make } from "../common/dom.js";
import * as editor from "./editor.js";
import { counted } from "./gallery.js";
import { asJson, call } from "./server.js";

const MOST_TOLD = 5;
const input = (/** @type {string} */ selector) => /** @type {HTMLInputElement} */ (all(selector)[0]);
const messageOf = (/** @type {unknown} */ error) => (error instanceof Error ? error.message : "");
const baseName = (/** @type {string} */ path) => path.replace(/.*[/\\]/, "").normalize().toLowerCase();

const chooser = byId("own-pictures");
const gallery = /** @type {HTMLDetailsElement} */ (all("details", chooser)[0]);
const art = input("[data-column=art] input");
chooser.hidden = !art;

/** @type {{edited: import("./open_set.js").OpenSet, files: string[], refresh: () => Promise<unknown>}} */
let lacking;
let asked = 0;

/**
 * @param {File} file
 * @returns {Promise<string>} Its name on the server.
 */
async function upload(file) {
  const most = Number(chooser.dataset.mostBytes);
  if (file.size > most) throw new Error(`${file.name} is too large: the limit for a picture is ${most / 2 ** 20} MB.`);
  return (await (await call(`pictures?${new URLSearchParams({ file: file.name })}`, file)).json()).name;
}

/** @param {string} name */
function use(name) {
  art.value = name;
  art.dispatchEvent(new Event("input", { bubbles: true }));
}

/** @param {() => Promise<unknown>} action */
async function attempt(action) {
  byId("picture-problem").textContent = "";
  try {
    await action();
  } catch (error) {
    byId("picture-problem").textContent = messageOf(error);
    byId("picture-problem").scrollIntoView({ block: "nearest" });
  }
}

async function listOwn() {
  if (!gallery.open) return;
  /** @type {{names: string[]}} */
  const { names } = await (await call("pictures")).json();
  all("ul", gallery)[0].replaceChildren(...(names.length ? names.map(ownItem) : [make("li", "You have uploaded none yet.")]));
}

/** @param {string} name */
function ownItem(name) {
  const title = name.replace(/-\w+\.\w+$/, "");
  const pick = Object.assign(make("button", ""), { type: "button", title, onclick: () => use(name) });
  pick.append(Object.assign(new Image(), { loading: "lazy", src: `/pictures/${name}`, alt: `Use ${title}` }));
  const remove = Object.assign(make("button", "Delete"), { type: "button", ariaLabel: `Delete ${title}` });
  remove.addEventListener("click", () => {
    if (!confirm(`Delete “${title}” from the server? Cards that use it lose it, in saved sets and games too.`)) return;
    attempt(() => call("pictures/remove", JSON.stringify({ name })).then(listOwn));
  });
  const item = make("li", "");
  item.append(pick, remove);
  return item;
}

/**
 * Say which `art` cells show no picture.
 * @param {import("./open_set.js").OpenSet} edited
 * @param {() => Promise<unknown>} refresh
 */
export async function showMissingPictures(edited, refresh) {
  const mine = ++asked;
  const pictured = edited.entries.filter(({ cells }) => cells.art);
  /** @type {{files: string[], troubles: string[]}} */
  const { files, troubles } = pictured.length ? await (await call("pictures/missing", asJson(pictured))).json() : { files: [], troubles: [] };
  if (mine !== asked) return;
  lacking = { edited, files, refresh };
  const some = files.slice(0, MOST_TOLD).join(", ") + (files.length > MOST_TOLD ? " and others" : "");
  const lines = files.length ? [`The set names ${counted(files.length, "picture")} that this server lacks: ${some}.`] : [];
  lines.push(...troubles.filter((trouble) => !byId("notes").textContent?.includes(trouble)).slice(0, MOST_TOLD));
  all("#missing-pictures p")[0].textContent = lines.join("\n");
  byId("missing-pictures").hidden = !lines.length;
  byId("add-pictures").hidden = !files.length;
}

/** @param {File[]} chosen Each goes to the cards that name it. One that fails changes nothing. */
async function addPictures(chosen) {
  const { edited, files, refresh } = lacking;
  const names = new Map();
  const problems = [];
  for (const file of chosen) {
    const cells = files.filter((cell) => baseName(cell) === baseName(file.name));
    try {
      if (!cells.length) throw new Error(`No card lacks a picture called ${file.name}.`);
      if (cells.length > 1 && new Set(cells.map((cell) => cell.toLowerCase())).size > 1) {
        throw new Error(`Several folders have a ${file.name}, so upload each on its own card.`);
      }
      const name = await upload(file);
      for (const cell of cells) names.set(cell, name);
    } catch (error) {
      problems.push(messageOf(error));
    }
  }
  const renamed = (/** @type {import("./server.js").Entry} */ entry) =>
    names.has(entry.cells.art) ? { ...entry, cells: { ...entry.cells, art: names.get(entry.cells.art) } } : entry;
  if (names.size) edited.change(edited.entries.map(renamed));
  await refresh().catch((error) => problems.push(messageOf(error)));
  byId("problem").textContent = problems.slice(0, MOST_TOLD).join(" ");
}

/**
 * @param {string} buttonId
 * @param {string} fileId
 * @param {(files: File[]) => Promise<unknown>} action
 */
function onChosen(buttonId, fileId, action) {
  const [button, picker] = [byId(buttonId), input(`#${fileId}`)];
  const label = button.textContent;
  button.addEventListener("click", () => button.textContent === label && picker.click());
  picker.addEventListener("change", async () => {
    const files = [...(picker.files ?? [])];
    picker.value = "";
    if (!files.length) return;
    button.textContent = "Uploading…";
    await action(files);
    button.textContent = label;
  });
}

onChosen("add-pictures", "picture-files", addPictures);

onChosen("upload-picture", "picture-file", ([file]) =>
  attempt(async () => {
    const card = editor.visit();
    const name = await upload(file);
    await listOwn();
    if (editor.dialog.open && editor.visit() === card) use(name);
    else byId("problem").textContent = byId("picture-problem").textContent = `You left that card before ${file.name} arrived. It is among your pictures.`;
  }),
);

gallery.addEventListener("toggle", () => attempt(listOwn));
editor.dialog.addEventListener("close", () => byId("picture-problem").replaceChildren());
