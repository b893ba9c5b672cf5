/** The dialog that makes a PDF, images or sheets to print. */

import { all, byId, make } from "../common/dom.js";
import { counted } from "./gallery.js";
import { asJson, call } from "./server.js";

const dialog = /** @type {HTMLDialogElement} */ (byId("printing"));
const form = /** @type {HTMLFormElement} */ (all("form", dialog)[0]);
const inputs = (/** @type {string} */ selector) => /** @type {HTMLInputElement[]} */ (all(selector, dialog));
const [format] = inputs("#printing-format");
const [paper] = inputs("[name=paper]");
const ticks = () => inputs("#printing-groups input");

/**
 * `fitting` has the cards on a sheet of each paper, without and with bleed.
 * @type {{entries: import("./server.js").Entry[], name: string, remark: string,
 *   fitting: Record<string, number[]>, missing: string}}
 */
let job;
/** @type {AbortController | null} */
let making = null;

const formBody = () => new URLSearchParams([...new FormData(form)].map(([name, value]) => [name, String(value)]));

/**
 * @param {import("./server.js").Entry[]} entries
 * @param {string} name For the file, without its ending.
 * @param {string} remark
 */
export async function askToPrint(entries, name, remark) {
  const { groups, fitting, missing } = await (await call("print/contents", new URLSearchParams({ set: asJson(entries) }))).json();
  job = { entries, name, remark, fitting, missing };
  all("#printing-groups div")[0].replaceChildren(...groups.map(groupTick));
  byId("printing-groups").hidden = groups.length < 2;
  byId("printing-problem").textContent = missing && `${missing}\nYour browser can print the sheets meanwhile.`;
  update();
  if (!dialog.open) dialog.showModal();
}

/** @param {[string, number]} group */
function groupTick([name, cards]) {
  const tick = Object.assign(document.createElement("input"), { type: "checkbox", value: name, checked: true });
  tick.dataset.cards = String(cards);
  const label = make("label", "");
  label.append(tick, make("bdi", name), make("small", String(cards)));
  return label;
}

function update() {
  const cards = ticks().reduce((sum, tick) => sum + (tick.checked ? Number(tick.dataset.cards) : 0), 0);
  const fitting = job.fitting[paper.value][Number(inputs("[name=bleed]")[0].checked)];
  const how = {
    ".pdf": ` at 63 × 88 mm, on ${counted(Math.ceil(cards / fitting), "sheet")}`,
    ".zip": " at 300 dpi, with a list of each one's copies",
    ".tts.zip": " as deck sheets, with the settings for each",
  }[format.value];
  byId("printing-size").textContent = `${counted(cards, "card")}${how}. ${job.remark}`;
  byId("printing-all").textContent = ticks().every((tick) => tick.checked) ? "Untick all" : "Tick all";
  for (const part of all("[data-formats]", dialog)) part.hidden = !part.dataset.formats?.split(" ").includes(format.value);
  inputs("[name=set]")[0].value = asJson(job.entries, { left_out: ticks().flatMap((tick) => (tick.checked ? [] : [tick.value])) });
  inputs("#printing-open")[0].disabled = !cards;
  inputs("#printing-go")[0].disabled = !cards || !!job.missing;
  byId("printing-go").ariaDisabled = String(!!making);
  byId("printing-progress").textContent = making ? "Drawing the cards. A whole game can take a minute." : "";
}

async function download() {
  if (making) return;
  const mine = (making = new AbortController());
  const ending = format.value;
  byId("printing-problem").textContent = "";
  update();
  dialog.scrollTop = dialog.scrollHeight;
  try {
    const answer = await call(`print/file?${new URLSearchParams({ ending })}`, formBody(), mine.signal);
    const href = URL.createObjectURL(await answer.blob());
    Object.assign(document.createElement("a"), { href, download: job.name + ending }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
    dialog.close();
  } catch (error) {
    if (!mine.signal.aborted) byId("printing-problem").textContent = error instanceof Error ? error.message : "";
    dialog.scrollTop = dialog.scrollHeight;
  }
  if (making === mine) making = null;
  update();
}

byId("printing-all").addEventListener("click", () => {
  const checked = !ticks().every((tick) => tick.checked);
  for (const tick of ticks()) tick.checked = checked;
  update();
});

byId("printing-go").addEventListener("click", download);
form.addEventListener("change", update);
form.addEventListener("submit", () => dialog.close());

dialog.addEventListener("close", () => {
  making?.abort();
  making = null;
});

if (/-(US|CA|MX|PH)$/.test(navigator.language)) paper.value = "letter";
