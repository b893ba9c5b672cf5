/** The set-up page. The server judges every mix, so this knows no game's rules. */

import { all, byId, closest } from "./dom.js";
import { recall, remember } from "./memory.js";

const form = /** @type {HTMLFormElement} */ (byId("setup"));
const path = `/games/${form.dataset.game}`;

/** @type {Record<string, unknown>} What the person has set. The rest follows the game's defaults. */
let chosen = {};
/** @type {number | null} */
let preset = null;
let checks = 0;

/**
 * @param {string} selector
 * @param {ParentNode} root
 */
const inputs = (selector, root = form) => /** @type {HTMLInputElement[]} */ (all(selector, root));
const field = (/** @type {string} */ name) => new FormData(form).get(name);
const players = () => Number(field("players"));

function seats() {
  const rows = all("[data-seat]", form).map((row) => {
    const [kind, name] = inputs("select, input", row);
    row.hidden = Number(row.dataset.seat) >= players();
    name.hidden = kind.value !== "human";
    return { kind: kind.value, name: name.value };
  });
  return rows.slice(0, players());
}

/** @param {HTMLElement} control */
function read(control) {
  if (!(control instanceof HTMLInputElement)) return inputs(":checked", control).map((box) => box.value);
  if (control.type === "checkbox") return control.checked;
  return control.value === "" ? null : Number(control.value);
}

/** @param {Record<string, unknown>} options */
function write(options) {
  for (const control of all("[data-option]", form)) {
    const value = options[control.dataset.option ?? ""];
    if (Array.isArray(value)) {
      for (const box of inputs("input", control)) box.checked = value.includes(box.value);
    } else if (control instanceof HTMLInputElement) {
      if (control.type === "checkbox") control.checked = Boolean(value);
      else control.value = String(value);
    }
  }
}

/** The card file as base64, so that the server sees its bytes and can tell their encoding. */
async function upload() {
  const file = field("upload");
  if (!(file instanceof File) || !file.name) return null;
  if (!file.size) throw new Error(`${file.name} is empty.`);
  if (file.size > Number(form.dataset.mostBytes)) throw new Error(`${file.name} is too large.`);
  const bytes = new Uint8Array(await file.arrayBuffer());
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}

/**
 * @param {string} route
 * @param {object} body
 */
async function post(route, body) {
  const request = { method: "POST", body: JSON.stringify({ ...body, upload: await upload() }) };
  const response = await fetch(`${path}/${route}`, request).catch(() => {
    throw new Error("The server cannot be reached.");
  });
  const answer = await response.json();
  if (answer.detail) throw new Error(answer.detail);
  return answer;
}

/** @param {unknown} error */
function complain(error) {
  byId("problem").textContent = error instanceof Error ? error.message : "";
}

async function check() {
  seats();
  for (const button of all("[data-preset]")) {
    button.ariaPressed = String(Number(button.dataset.preset) === preset);
  }
  const mine = ++checks;
  try {
    const { options } = await post("check", { players: players(), options: chosen, preset });
    if (mine !== checks) return;
    write(options);
    complain(null);
  } catch (error) {
    if (mine === checks) complain(error);
  }
}

function shownOptions() {
  const controls = all("[data-option]", form);
  return Object.fromEntries(controls.map((control) => [control.dataset.option, read(control)]));
}

form.addEventListener("change", (event) => {
  const control = closest(event, "[data-option]");
  if (control) {
    if (preset !== null) chosen = shownOptions();
    chosen[control.dataset.option ?? ""] = read(control);
    preset = null;
  }
  if (control || closest(event, "[name=players], [name=upload]")) check();
  else seats();
});

form.addEventListener("click", (event) => {
  const button = closest(event, "[data-preset]");
  if (!button) return;
  preset = Number(button.dataset.preset);
  chosen = {};
  check();
});

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  const start = /** @type {HTMLButtonElement} */ (event.submitter);
  const rows = seats();
  remember("name", rows[0].name);
  start.disabled = true;
  try {
    const { url } = await post("tables", {
      options: preset === null ? chosen : shownOptions(),
      seats: rows.map((row) => row.kind),
      names: rows.map((row) => row.name),
      clock: Number(field("clock")) || null,
      patient: Boolean(field("patient")),
      seed: String(field("seed")).trim() || null,
      shortcuts: new FormData(form).getAll("shortcuts"),
    });
    location.assign(url);
  } catch (error) {
    complain(error);
  }
  start.disabled = false;
});

inputs("[data-seat] input")[0].value = recall("name");
// On coming back, the browser would restore fields that this script has not seen set.
form.autocomplete = "off";
