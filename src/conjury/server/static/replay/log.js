/** A replay's log: the whole game, with the present marked and each line a way to its move. */

import { all, byId, closest, make } from "../common/dom.js";

/** @typedef {[move: number, text: string, heading: boolean]} Line */
/** @typedef {{at: number, seat: number, grade: string}} Mistake */

export class ReplayLog {
  /** @type {Line[]} */
  #lines = [];
  /** @type {Mistake[]} */
  mistakes = [];

  /**
   * @param {number} length The game's moves.
   * @param {(at: number) => void} onChoice
   */
  constructor(length, onChoice) {
    this.length = length;
    byId("log").addEventListener("click", (event) => {
      const line = closest(event, "[data-at]");
      if (line) onChoice(Number(line.dataset.at));
    });
  }

  /** @param {{lines: Line[], mistakes: Mistake[]}} told */
  write({ lines, mistakes }) {
    this.#lines = lines;
    this.mistakes = mistakes;
    const items = lines.map(([move, text, heading]) => {
      const item = make("p", text, heading ? "heading" : "");
      item.dataset.at = String(move);
      return item;
    });
    for (const { at, grade } of mistakes) {
      const badge = make("span", grade, `grade ${grade}`);
      badge.dataset.at = String(at);
      items[lines.findIndex(([move]) => move > at)]?.append(" ", badge);
    }
    byId("log").replaceChildren(...items);
  }

  /** @param {number} at */
  mark(at) {
    const log = byId("log");
    const latest = this.#lines.filter(([move]) => move <= at).at(-1)?.[0];
    const items = all(":scope > p", log);
    for (const [place, [move]] of this.#lines.entries()) {
      items[place].classList.toggle("now", move === latest);
      items[place].classList.toggle("later", move > at);
    }
    const now = all(".now", log)[0];
    if (now) log.scrollTop = now.offsetTop - log.offsetTop - log.clientHeight / 3;
  }

  /**
   * The first sentence of the last move that has any.
   * @param {number} at
   */
  latest(at) {
    const told = this.#lines.filter(([move, , heading]) => move > 0 && move <= at && !heading);
    return told.find(([move]) => move === told.at(-1)?.[0])?.[1] ?? "";
  }

  /**
   * The sentences of the moves after `since`, up to `at`.
   * @param {number} since
   * @param {number} at
   */
  between(since, at) {
    return this.#lines.filter(([move]) => move > since && move <= at).map(([, text]) => text);
  }

  /**
   * Where a step from `at` lands: just before a move that shows, or that was a mistake.
   * @param {number} at
   * @param {number} direction 1 or -1.
   */
  step(at, direction) {
    const stops = this.#lines.map(([move]) => move - 1);
    return this.#nearest([...stops, ...this.mistakes.map((mistake) => mistake.at)], at, direction);
  }

  /**
   * The same for a leap to the next heading, such as a turn.
   * @param {number} at
   * @param {number} direction
   */
  leap(at, direction) {
    const stops = this.#lines.filter(([, , heading]) => heading).map(([move]) => move);
    return stops.length ? this.#nearest(stops, at, direction) : this.step(at, direction);
  }

  /**
   * @param {number[]} stops
   * @param {number} at
   * @param {number} direction
   */
  #nearest(stops, at, direction) {
    if (direction > 0) return stops.reduce((a, b) => (b > at ? Math.min(a, b) : a), this.length);
    return stops.reduce((a, b) => (b < at ? Math.max(a, b) : a), 0);
  }
}
