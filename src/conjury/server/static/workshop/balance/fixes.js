/** What a search for fixes found. */

import { byId, make } from "../../common/dom.js";
import { button, figureOf, holding, table } from "./parts.js";

/**
 * @typedef {import("./parts.js").Figure} Figure
 * @typedef {{place: number, title: string, column: string, old: string, new: string,
 *   before: Figure, after: Figure}} Edit
 * @typedef {{message: string, about: string, edits: Edit[], digest_after: string}} Fixes
 * @typedef {"offered" | "applied" | "stale"} Standing
 */

const panel = byId("fixes");
let shown = "";

/** @param {Edit} edit */
const cellsOf = (edit) => [
  [make("bdi", edit.title), " ", make("small", edit.column)],
  [make("del", edit.old), make("span", " becomes ", "spoken"), make("ins", edit.new)],
  figureOf(edit.before),
  figureOf(edit.after),
];

/** @param {{id: string, result: Fixes, standing: Standing} | null} now */
export function showFixes(now) {
  const key = now ? `${now.id} ${now.standing}` : "";
  if (key === shown) return;
  shown = key;
  panel.hidden = !now;
  if (!now) return;
  const { edits, message, about } = now.result;
  const standing = edits.length || now.standing === "stale" ? now.standing : "none";
  const why = ` The set has changed since this search${edits.length ? ", so its edits cannot be applied" : ""}.`;
  const hadFocus = panel.contains(document.activeElement);
  panel.replaceChildren(
    standing === "stale" ? holding("p", "stale-note", make("b", "Out of date."), why) : "",
    make("h3", !edits.length ? "No fix was found" : standing === "applied" ? "These fixes are in your set" : "Suggested fixes"),
    make("p", message.replace(/^No fix was found\. /, "")),
    edits.length ? table(["Card", "Edit", "Effect before", "Effect after"], edits.map(cellsOf)) : "",
    make("p", about, "fine"),
    holding(
      "div",
      "buttons",
      standing === "offered" ? button(edits.length > 1 ? "Apply these edits" : "Apply this edit", "apply", "button main") : "",
      standing === "applied" ? button("Undo the fixes", "revert") : "",
      button("Dismiss", "clear-fix", "button quiet"),
    ),
  );
  if (hadFocus) panel.focus({ preventScroll: true });
}

/**
 * @param {import("../server.js").Entry[]} entries
 * @param {Edit[]} edits
 * @param {"old" | "new"} side
 */
export function withEdits(entries, edits, side) {
  return entries.map((entry, place) => {
    const own = edits.filter((edit) => edit.place === place).map((edit) => [edit.column, edit[side]]);
    return own.length ? { ...entry, cells: { ...entry.cells, ...Object.fromEntries(own) } } : entry;
  });
}
