/** The set-up page. The server judges every mix, so this knows no game's rules. */

import { all, byId, closest } from "../common/dom.js";
import { recall, remember } from "../common/storage.js";
import { ask } from "../common/requests.js";
import { notOwned, showAdded, showPicked, watchOwned } from "./picker.js";

const form = /** @type {HTMLFormElement} */ (byId("setup"));
const path = `/games/${form.dataset.game}`;

const newSeed = () => Math.floor(Math.random() * 2 ** 32);

/** @type {Record<string, unknown>} What the person has set. The rest follows the preset, or the game. */
let chosen = {};
/** @type {number | null} */
let preset = null;
let presetSeed = newSeed(); // so that a preset that draws lots gives the same mix each time it is sent
/** @type {Record<string, unknown>} What would make a refused mix legal. */
let mending = {};
/** @type {string[]} The choices in the order in which they were ticked. A mend keeps the latest. */
const ticks = [];
/** @type {Element | null} A field with keystrokes that no check has yet been told of. */
let typing = null;
let checks = 0;
let hintsChosen = false;
let passingChosen = false;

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
  const taken = rows.slice(0, players());
  const people = taken.filter(({ kind }) => kind === "human" || kind === "open" || kind.startsWith("@"));
  const [hints] = inputs("[name=hints]");
  hints.disabled = field("rating") === "strict";
  if (!hintsChosen || hints.disabled) hints.checked = people.length < 2 && !hints.disabled;
  byId("master-note").hidden = !taken.some(({ kind }) => kind === "master");
  byId("listed").hidden = !taken.some(({ kind }) => kind === "open");
  const overDays = Boolean(field("patient")) || Number(field("clock")) >= 86400;
  const shared = people.filter(({ kind }) => kind === "human").length > 1;
  if (!passingChosen) inputs("[name=server_passes]")[0].checked = overDays || shared;
  return taken;
}

/** @param {HTMLElement} control */
function read(control) {
  if (!(control instanceof HTMLInputElement)) return inputs(".choice :checked", control).map((box) => box.value);
  if (control.type === "checkbox") return control.checked;
  return control.value === "" ? null : Number(control.value);
}

/** @param {Record<string, unknown>} options */
function write(options) {
  for (const control of all("[data-option]", form)) {
    const value = options[control.dataset.option ?? ""];
    if (Array.isArray(value)) {
      for (const box of inputs(".choice input", control)) box.checked = value.includes(box.value);
    } else if (control instanceof HTMLInputElement && control !== typing) {
      if (control.type === "checkbox") control.checked = Boolean(value);
      else control.value = String(value);
    }
  }
  showPicked();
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
 * @param {{options: object} & Record<string, unknown>} body
 */
async function post(route, body) {
  const cards = { ...(field("edition") && { edition: field("edition") }), ...(field("saved") && { cards: field("saved") }) };
  const options = { ...body.options, ...cards };
  const whole = { ...body, options, preset, preset_seed: presetSeed, not_owned: notOwned() };
  return ask(`${path}/${route}`, { ...whole, upload: await upload() });
}

/** @param {unknown} error */
function complain(error) {
  byId("problem").textContent = error instanceof Error ? error.message : "";
}

/** @param {{label: string, options: Record<string, unknown>} | null} mend */
function offerMend(mend) {
  mending = mend?.options ?? {};
  byId("mend").textContent = mend?.label ?? "";
  byId("mend").hidden = !mend;
}

/** @returns {Promise<void>} */
async function check() {
  seats();
  for (const button of all("[data-preset]")) {
    button.ariaPressed = String(Number(button.dataset.preset) === preset && !Object.keys(chosen).length);
  }
  const mine = ++checks;
  byId("card-notes").textContent = byId("caution").textContent = byId("master-note").textContent = "";
  try {
    const answer = await post("check", { players: players(), options: chosen, ticks });
    if (mine !== checks) return;
    const stale = showAdded(answer.added).filter(({ dataset }) => (dataset.option ?? "") in chosen);
    for (const picker of stale) chosen[picker.dataset.option ?? ""] = read(picker);
    if (stale.length && answer.detail) return check();
    offerMend(answer.mend);
    if (answer.detail) {
      showPicked();
      throw new Error(answer.detail);
    }
    const { options, notes, caution } = answer;
    /** @type {HTMLAnchorElement} */ (byId("rules")).search = answer.rules_query;
    write(options);
    byId("card-notes").textContent = notes.join(" ");
    byId("caution").textContent = caution;
    byId("master-note").textContent = answer.master_note;
    complain(null);
  } catch (error) {
    if (mine === checks) complain(error);
  }
}

form.addEventListener("input", (event) => (typing = closest(event, "[data-option]")));
form.addEventListener("focusout", () => (typing = null));

form.addEventListener("change", (event) => {
  typing = null;
  const control = closest(event, "[data-option]");
  if (control) chosen[control.dataset.option ?? ""] = read(control);
  const tick = /** @type {HTMLInputElement | null} */ (closest(event, ".choice :checked"));
  if (tick) ticks.push(tick.value);
  showPicked();
  hintsChosen ||= Boolean(closest(event, "[name=hints]"));
  passingChosen ||= Boolean(closest(event, "[name=server_passes]"));
  // A saved set and a file are two answers to one question, and the later one stands.
  if (closest(event, "[name=saved]")) for (const file of inputs("[name=upload]")) file.value = "";
  if (closest(event, "[name=upload]")) for (const list of inputs("[name=saved]")) list.value = "";
  if (control || closest(event, "[name=players], [name=upload], [name=saved], [name=edition]")) check();
  else seats();
});

form.addEventListener("click", (event) => {
  const button = closest(event, "[data-preset]");
  if (!button) return;
  preset = Number(button.dataset.preset);
  presetSeed = newSeed();
  chosen = {};
  check();
});

byId("mend").addEventListener("click", () => {
  Object.assign(chosen, mending);
  presetSeed = newSeed();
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
      options: chosen,
      seats: rows.map((row) => row.kind),
      names: rows.map((row) => row.name),
      clock: Number(field("clock")) || null,
      hints: hintsChosen ? Boolean(field("hints")) : null,
      patient: Boolean(field("patient")),
      rating: field("rating"),
      listed: Boolean(field("listed")) && !byId("listed").hidden,
      server_passes: Boolean(field("server_passes")),
      seed: String(field("seed")).trim() || null,
      shortcuts: new FormData(form).getAll("shortcuts"),
    });
    location.assign(url);
  } catch (error) {
    complain(error);
  }
  start.disabled = false;
});

inputs("[data-seat] input")[0].value ||= recall("name");
// On coming back, the browser would restore fields that this script has not seen set.
form.autocomplete = "off";
watchOwned(check);
showPicked();
if (field("saved")) check();
else seats();

// Until now, the browser would have sent the form itself, and lost the choices.
/** @type {HTMLButtonElement} */ (form.querySelector("#start")).disabled = false;
