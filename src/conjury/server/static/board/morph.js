/** Changes the board in place to match new HTML, so that focus, scrolling and transitions last. */

import { all } from "../common/dom.js";
import { Idiomorph } from "../vendor/idiomorph-0.8.0/idiomorph.esm.js";

/** @type {import("../vendor/idiomorph-0.8.0/idiomorph.esm.js").ConfigCallbacks} */
const callbacks = {
  beforeNodeMorphed: (old, wanted) => !old.isEqualNode(wanted),
  beforeNodeRemoved: (old) => !old.classList?.contains("ghost"),
  beforeAttributeUpdated: (name, element) => !isSetOnThePage(name, element),
};

/**
 * @param {HTMLElement} root
 * @param {string} html
 */
export function morph(root, html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  // Idiomorph knows an element again by its id.
  for (const element of all("[data-key]", template.content)) element.id ||= `key:${element.dataset.key}`;
  const focused = document.activeElement;
  Idiomorph.morph(root, [...template.content.childNodes], { morphStyle: "innerHTML", callbacks });
  for (const element of all("[data-vars], [style]", root)) {
    if (!element.closest(".ghost")) applyVars(element);
  }
  if (focused instanceof HTMLElement && focused !== document.activeElement && focused.isConnected) {
    focused.focus({ preventScroll: true });
  }
}

/**
 * Whether the reader or `applyVars` decides an attribute, and not the server.
 * @param {string} name
 * @param {Element} element
 */
function isSetOnThePage(name, element) {
  if (name === "value") return element.matches(":read-write");
  if (name === "checked" || name === "selected") return element.matches(":enabled");
  return name === "open" || name === "style";
}

/**
 * The content security policy bars `style` attributes, but not properties set from here.
 * @param {HTMLElement} element
 */
function applyVars(element) {
  const pairs = (element.dataset.vars ?? "").split(/\s+/).filter(Boolean);
  element.style.cssText = pairs.map((pair) => `--${pair}`).join(";");
}
