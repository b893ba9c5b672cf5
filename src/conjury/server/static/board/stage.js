/** Shows what the server sends in order: each frame for its time, then the position at rest. */

import { all, byId } from "../common/dom.js";
import { prefs } from "../common/storage.js";
import { morph } from "./morph.js";
import { withMotion } from "./motion.js";

const GLIDE = 420;
const CALM_BACKLOG = 12; // seconds of frames; past this the show speeds up to catch up

/** @template {import("./messages.js").Scene} Show */
export class Stage {
  speed = 1;
  /** @type {Show[]} */
  #queue = [];
  #busy = false;
  #hurried = false;
  #wake = () => {};

  /**
   * @param {() => void} onDraw Called after each render of the board.
   * @param {(show: Show) => void} onRest Called when there is nothing more to show.
   * @param {(lines: import("./messages.js").Line[], fresh: boolean) => void} onLines
   */
  constructor(onDraw, onRest, onLines) {
    this.onLines = onLines;
    this.onDraw = onDraw;
    this.onRest = onRest;
  }

  /** @param {Show} show */
  add(show) {
    this.#queue.push(show);
    if (!this.#busy) this.#run();
  }

  /** Skip the frames that wait. */
  hurry() {
    this.#hurried = this.#busy;
    this.#wake();
  }

  async #run() {
    this.#busy = true;
    let last;
    try {
      for (let show = this.#queue.shift(); show; show = this.#queue.shift()) {
        for (const frame of show.frames) await this.#play(frame);
        this.onLines(show.log, show.fresh);
        last = show;
      }
    } finally {
      this.#busy = this.#hurried = false;
      setTelling(false);
    }
    if (last) {
      this.#draw(last.board, last.fresh ? 0 : GLIDE / this.speed);
      this.onRest(last);
    }
  }

  /** @param {import("./messages.js").Frame} frame */
  async #play(frame) {
    this.onLines(frame.log, false);
    const waiting = this.#queue.flatMap((show) => show.frames);
    const backlog = waiting.reduce((sum, { pace }) => sum + pace, 0) / this.speed;
    const time = (1000 * frame.pace) / this.speed / Math.max(1, backlog / CALM_BACKLOG);
    if (this.#hurried || document.hidden || time < 10) return;
    this.#draw(frame.board, Math.min(time, GLIDE / this.speed));
    setTelling(true);
    const caption = frame.log.at(-1);
    if (caption) byId("prompt").textContent = caption[0];
    await new Promise((resolve) => {
      this.#wake = () => resolve(null);
      setTimeout(resolve, time);
    });
  }

  /**
   * @param {string} html
   * @param {number} glide
   */
  #draw(html, glide) {
    const board = byId("board");
    withMotion(board, document.hidden ? 0 : glide, () => morph(board, html));
    tickPrefs();
    this.onDraw();
  }
}

/** @param {boolean} telling */
function setTelling(telling) {
  byId("promptbar").classList.toggle("telling", telling);
  for (const button of all("#hurry")) button.hidden = !telling;
}

export function tickPrefs() {
  const ticked = prefs();
  for (const box of /** @type {HTMLInputElement[]} */ (all("input[data-pref]"))) {
    box.checked = ticked.includes(box.dataset.pref ?? "");
  }
}
