/** What a run is to play: the sets to compare, and the options, which this browser remembers. */

import { all, byId, make } from "../../common/dom.js";
import { recall, remember } from "../../common/storage.js";
import { drafted, draftOf, queryOf, sourceOf } from "../drafts.js";
import { counted } from "../gallery.js";
import { fetchSet, settings } from "../server.js";

/**
 * @typedef {import("../open_set.js").OpenSet} OpenSet
 * @typedef {import("../drafts.js").Source} Source
 */

const KEY = `balance.${settings.game}`;
const NOTHING = "nothing";
const MOST_VARIANTS = Number(byId("balance").dataset.mostSets) - 2;
const dialog = /** @type {HTMLDialogElement} */ (byId("balance-settings"));
const select = (/** @type {string} */ id) => /** @type {HTMLSelectElement} */ (byId(id));
const boxes = (/** @type {ParentNode} */ root) => /** @type {HTMLInputElement[]} */ (all("input", root));
const ticked = (/** @type {ParentNode} */ root) => boxes(root).filter((box) => box.checked);
const baseline = select("baseline");
const remembered = [...all("#player-counts, [data-option]"), ...["measure-games", "fix-games", "balance-bots"].map(select)];

/** @type {Map<string, string>} The name of each set that the open one can be compared with, by its query. */
let others = new Map();
/** @type {{source: string, baseline: string} | null} What was picked by hand, and for which set. */
let picked = null;
let openSource = "";

/** @param {Source} source */
function nameOf({ set, version, file, edition }) {
  if (set) return `${set} (version ${version})`;
  const shipped = settings.editions.find(({ name }) => name === edition);
  return file ?? (shipped ? `the ${shipped.label} edition` : "Conjury’s own set");
}

const capitalised = (/** @type {string} */ text) => text.replace(/^the /, "The ");

/** @param {OpenSet} edited */
function comparable({ source, stored, unsaved }) {
  /** @type {Source[]} */
  const sources = [
    ...stored.versions.map(({ version }) => ({ set: source.set, version: String(version) })),
    ...(settings.editions.length ? settings.editions.map(({ name }) => ({ edition: name })) : [{}]),
    ...stored.latest.map(({ name, version }) => ({ set: name, version: String(version) })),
    ...drafted().filter(({ file }) => file),
    source,
  ];
  const isOwn = (/** @type {Source} */ one) => queryOf(one) === queryOf(source) && (one.file || !unsaved);
  return new Map(sources.filter((one) => !isOwn(one)).map((one) => [queryOf(one), nameOf(one)]));
}

/**
 * An edited set is compared with the one that it was made from, unless another is picked.
 * @param {OpenSet} edited
 */
export function showPlan(edited) {
  const before = JSON.stringify([...others]);
  [others, openSource] = [comparable(edited), queryOf(edited.source)];
  if (JSON.stringify([...others]) !== before || !baseline.length) {
    baseline.replaceChildren(new Option("Nothing", NOTHING), ...[...others].map(([query, name]) => new Option(capitalised(name), query)));
  }
  const wish = picked?.source === openSource ? picked.baseline : openSource;
  baseline.value = others.has(wish) ? wish : NOTHING;
  describe();
}

function listVariants() {
  const before = new Set(ticked(byId("variants")).map((box) => box.value));
  const offered = baseline.value === NOTHING ? [] : [...others].filter(([query]) => query !== baseline.value);
  const labels = offered.map(([value, name]) => {
    const label = make("label", "", "choice");
    label.append(Object.assign(document.createElement("input"), { type: "checkbox", value, checked: before.has(value) }), make("bdi", capitalised(name)));
    return label;
  });
  const why = baseline.value === NOTHING ? "First pick a set to compare with." : "Save or upload more sets to have them here.";
  all("#variants .ticks")[0].replaceChildren(...(labels.length ? labels : [make("p", why, "fine")]));
}

export const playerCounts = () => ticked(byId("player-counts")).map((box) => Number(box.value));

/** @param {(string | number)[]} words */
const listed = (words) => new Intl.ListFormat("en-GB").format(words.map(String));

function describe() {
  if (!dialog.open) listVariants();
  const variants = ticked(byId("variants"));
  for (const box of boxes(byId("variants"))) box.disabled = !box.checked && variants.length >= MOST_VARIANTS;
  const choices = all("[data-option]").flatMap(ticked).map((box) => box.parentElement?.textContent ?? "");
  const parts = [
    `${listed(playerCounts())} players`,
    `${select("measure-games").selectedOptions[0].text} games`,
    `${select("balance-bots").value} bots`,
    choices.length && `with ${listed(choices)}`,
    variants.length && counted(variants.length, "more variant"),
  ];
  byId("plan").textContent = parts.filter(Boolean).join(" · ");
  byId("measure").textContent = baseline.value === NOTHING ? "Measure" : "Compare";
}

/** @param {string} query */
async function setFor(query) {
  const source = sourceOf(query);
  const rows = source.file ? (draftOf(source) ?? []).map(({ cells }) => cells) : (await fetchSet(source.set, source.version, source.edition)).rows;
  return { name: others.get(query), rows };
}

/** A saved set's runs stay with it from version to version. */
export const homeOf = (/** @type {Source} */ source) => queryOf(source.set ? { set: source.set } : source);

/**
 * @param {OpenSet} edited
 * @param {"measure" | "fix"} kind
 */
export async function requestFor({ entries, source, unsaved }, kind) {
  const variants = kind === "measure" ? ticked(byId("variants")).map((box) => box.value) : [];
  const compared = baseline.value === NOTHING ? [] : [baseline.value, ...variants];
  const own = { name: unsaved && !source.file ? "your edited set" : nameOf(source), rows: entries.map(({ cells }) => cells) };
  return {
    kind,
    source: homeOf(source),
    sets: [...(await Promise.all(compared.map(setFor))), own],
    players: playerCounts(),
    games: Number(select(`${kind}-games`).value),
    bots: select("balance-bots").value,
    include: Object.fromEntries(all("[data-option]").map((set) => [set.dataset.option, ticked(set).map((box) => box.value)])),
  };
}

function restore() {
  /** @type {Record<string, string[] | undefined>} */
  const kept = JSON.parse(recall(KEY) || "{}");
  for (const field of remembered) {
    const values = kept[field.dataset.option ?? field.id];
    if (!values) continue;
    for (const box of boxes(field)) box.checked = values.includes(box.value);
    if (field instanceof HTMLSelectElement && [...field.options].some(({ value }) => value === values[0])) field.value = values[0];
  }
}

for (const field of [...remembered, byId("variants")]) {
  field.addEventListener("change", ({ target }) => {
    if (!playerCounts().length) /** @type {HTMLInputElement} */ (target).checked = true;
    const valuesOf = (/** @type {HTMLElement} */ one) => (one instanceof HTMLSelectElement ? [one.value] : ticked(one).map((box) => box.value));
    remember(KEY, JSON.stringify(Object.fromEntries(remembered.map((one) => [one.dataset.option ?? one.id, valuesOf(one)]))));
    describe();
  });
}

baseline.addEventListener("change", () => {
  picked = { source: openSource, baseline: baseline.value };
  describe();
});

byId("balance-options").addEventListener("click", () => dialog.showModal());
restore();
