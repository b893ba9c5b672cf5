/** The strip of hints under the board, and pointing at the things that a move is made with. */

import { all, byId, make } from "../common/dom.js";
import { announce } from "./log.js";

/** @typedef {import("./messages.js").Hint} Hint */

/** @type {{clicks: string[], moves: string[]} | null} */
let pointed = null;

/**
 * Show how a gesture is made. With none, take the marks away.
 * @param {typeof pointed} gesture
 */
export function pointAt(gesture) {
  pointed = gesture;
  pointOn();
}

/** Ring the next thing to click, or else the button, and mark the later clicks faintly. */
export function pointOn() {
  for (const element of all(".hinted, .hinted-later")) element.classList.remove("hinted", "hinted-later");
  if (!pointed) return;
  const { clicks, moves } = pointed;
  const things = all("[data-thing]", byId("board")).filter((thing) => thing.getClientRects().length);
  const picked = things.filter((thing) => thing.matches(".picked")).map((thing) => thing.dataset.thing);
  const made = clicks.slice(0, picked.length).every((key) => picked.includes(key)) ? picked.length : 0;
  const [next, ...later] = clicks.slice(made).map((key) => {
    const copies = things.filter((thing) => thing.dataset.thing === key);
    return copies.find((thing) => thing.matches(".lifted")) ?? copies.find((thing) => !thing.matches(".picked"));
  });
  const button = all("#actions button").find((one) => one.dataset.moves === moves.join());
  for (const element of later) element?.classList.add("hinted-later");
  for (const element of [next, button]) element?.classList.add("hinted");
  (next ?? button)?.scrollIntoView({ block: "nearest" });
}

export function hideHints() {
  const strip = byId("hints");
  if (strip.contains(document.activeElement)) document.getElementById("hint")?.focus();
  strip.hidden = true;
  strip.replaceChildren();
  pointAt(null);
}

export function showThinking() {
  fill(make("p", "The coach is thinking…", "thinking"));
}

/**
 * @param {Hint[]} hints
 * @param {(moves: string[]) => void} [play] Without it they can only be read.
 */
export function showHints(hints, play) {
  const list = make("ol", "");
  const choose = (/** @type {number} */ place) => {
    for (const [n, item] of all("li", list).entries()) item.classList.toggle("chosen", n === place);
    pointAt(hints[place]);
  };
  for (const [place, hint] of hints.entries()) {
    const item = itemFor(hint, place, play);
    for (const type of ["pointerenter", "focusin", "click"]) {
      item.addEventListener(type, () => item.isConnected && choose(place));
    }
    list.append(item);
  }
  fill(list);
  choose(0);
  announce(...hints.map((hint) => `${hint.label}: ${hint.percent} to win. ${hint.line}`));
  if (document.activeElement?.matches(":focus-visible")) all("button", list)[0]?.focus();
}

/**
 * @param {Hint} hint
 * @param {number} place
 * @param {(moves: string[]) => void} [play]
 */
function itemFor(hint, place, play) {
  const item = make("li", "");
  const chance = make("span", "", "chance");
  const standing = place && hint.as_good ? "as good" : "to win";
  chance.append(make("b", hint.percent.replace("over ", ">").replace("under ", "<")));
  chance.append(make("small", standing));
  const words = make("span", "", "words");
  words.append(make("b", hint.label), make("small", hint.line));
  item.append(chance, words);
  if (play) {
    const button = make("button", "Play", place ? "button" : "button main");
    button.ariaLabel = `Play: ${hint.label}`;
    button.addEventListener("click", () => play(hint.moves));
    item.append(button);
  } else {
    item.tabIndex = 0;
  }
  return item;
}

/** @param {HTMLElement} content */
function fill(content) {
  const close = make("button", "✕", "button quiet");
  close.ariaLabel = "Close the hints";
  close.addEventListener("click", hideHints);
  byId("hints").replaceChildren(content, close);
  byId("hints").hidden = false;
}

addEventListener("keydown", (event) => event.key === "Escape" && hideHints());
