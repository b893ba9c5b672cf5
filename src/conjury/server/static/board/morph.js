/** Changes the board in place to match new HTML, so that focus, scrolling and transitions last. */

import { all } from "../common/dom.js";

// The reader sets `open`, and `applyVars` sets `style`.
const OURS = new Set(["open", "style"]);

/**
 * @param {HTMLElement} root
 * @param {string} html
 */
export function morph(root, html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  const focused = document.activeElement;
  morphChildren(root, template.content, keyedIn(root));
  for (const element of all("[data-vars], [style]", root)) {
    if (!element.closest(".ghost")) applyVars(element);
  }
  if (focused instanceof HTMLElement && focused !== document.activeElement && focused.isConnected) {
    focused.focus({ preventScroll: true });
  }
}

/** @param {HTMLElement} root */
export function keyedIn(root) {
  return new Map(all("[data-key]", root).map((element) => [element.dataset.key ?? "", element]));
}

/** @param {Node} node */
function keyOf(node) {
  return node instanceof Element ? node.getAttribute("data-key") : null;
}

/** @param {Node} node */
function isGhost(node) {
  return node instanceof Element && node.classList.contains("ghost");
}

/**
 * @param {Node} parent
 * @param {Node} model
 * @param {Map<string, HTMLElement>} keyed Old elements that are still free to be used again.
 */
function morphChildren(parent, model, keyed) {
  const spare = [...parent.childNodes].filter((node) => keyOf(node) === null && !isGhost(node));
  const pairs = [...model.childNodes].map((wanted) => ({
    wanted,
    node: reuse(wanted, spare, keyed) ?? document.importNode(wanted, false),
  }));
  const kept = new Set(pairs.map((pair) => pair.node));
  for (const node of [...parent.childNodes]) {
    if (!kept.has(node) && !isGhost(node)) node.remove();
  }
  for (const [place, { wanted, node }] of pairs.entries()) {
    if (parent.childNodes[place] !== node) parent.insertBefore(node, parent.childNodes[place] ?? null);
    if (node instanceof Element && wanted instanceof Element) {
      copyAttributes(node, wanted);
      morphChildren(node, wanted, keyed);
    } else if (node.nodeValue !== wanted.nodeValue) {
      node.nodeValue = wanted.nodeValue;
    }
  }
}

/**
 * @param {ChildNode} wanted
 * @param {ChildNode[]} spare
 * @param {Map<string, HTMLElement>} keyed
 */
function reuse(wanted, spare, keyed) {
  const key = keyOf(wanted);
  if (key === null) {
    const place = spare.findIndex((node) => node.nodeName === wanted.nodeName);
    return place < 0 ? null : spare.splice(place, 1)[0];
  }
  const old = keyed.get(key);
  keyed.delete(key);
  return old?.nodeName === wanted.nodeName ? old : null;
}

/**
 * @param {Element} element
 * @param {Element} model
 */
function copyAttributes(element, model) {
  for (const name of element.getAttributeNames()) {
    if (!model.hasAttribute(name) && !OURS.has(name)) element.removeAttribute(name);
  }
  for (const { name, value } of model.attributes) {
    if (!OURS.has(name) && element.getAttribute(name) !== value) element.setAttribute(name, value);
  }
}

/**
 * The content security policy bars `style` attributes, but not properties set from here.
 * @param {HTMLElement} element
 */
function applyVars(element) {
  const pairs = (element.dataset.vars ?? "").split(/\s+/).filter(Boolean);
  element.style.cssText = pairs.map((pair) => `--${pair}`).join(";");
}
