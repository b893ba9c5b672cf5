/** Turns clicks on the board into moves. It knows no game: the offer says what each click means. */

import { all, byId, closest, make, toast } from "../common/dom.js";
import { isShortcut } from "./frame.js";
import { showLit, showSubject } from "./in-view.js";
import { setPrompt } from "./log.js";

/** @typedef {import("./messages.js").Offer} Offer */
/** @typedef {import("./messages.js").Gesture} Gesture */

const thingOf = (/** @type {HTMLElement} */ element) => element.dataset.thing ?? "";

export class Gestures {
  /** What to tell someone who clicks the board with no offer, if there is more to say than that. */
  whyNotAsked = () => "";
  /** @type {Offer | null} */
  #offer = null;
  /** @type {HTMLElement[]} */
  #picked = [];
  /** @type {HTMLElement | null} */
  #lifted = null;
  #questioning = false;
  #input = "mouse";

  /**
   * @param {(moves: string[]) => void} onMoves
   * @param {() => void} [onDraw] Called whenever what is lit, and the buttons, have changed.
   */
  constructor(onMoves, onDraw) {
    this.onDraw = onDraw;
    this.onMoves = onMoves;
    addEventListener("pointerdown", (event) => (this.#input = event.pointerType), true);
    addEventListener("keydown", (event) => {
      this.#input = "keyboard";
      if (event.key === "Escape") this.#cancel();
      const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
      if (step && isShortcut(event)) focusNext(step);
    });
    byId("board").addEventListener("click", (event) => {
      const element = closest(event, "[data-thing]");
      if (element) this.#click(element);
      else if (!closest(event, "button, summary, label, input")) this.#cancel();
    });
  }

  /** @param {Offer | null} offer */
  present(offer) {
    const wasAsked = this.#offer !== null;
    this.#offer = offer;
    this.#picked = [];
    this.#lifted = null;
    this.#draw();
    if (offer) showLit();
    if (offer || wasAsked) showSubject();
  }

  /**
   * Make a gesture's moves or, if it has a question, ask that first.
   * @param {string[]} moves
   */
  make(moves) {
    const gesture = this.#offer?.gestures.find((one) => one.moves.join() === moves.join());
    if (!gesture?.question) return this.onMoves(moves);
    this.#questioning = true;
    const no = button("Cancel", "main", () => this.#cancel());
    const yes = make("button", "Yes, do it", "button danger");
    // The second half of a double click is no answer.
    yes.addEventListener("click", (event) => event.detail > 1 || this.onMoves(moves));
    byId("actions").replaceChildren(no, yes);
    setPrompt(gesture.question);
    no.focus();
  }

  #cancel() {
    if (this.#picked.length || this.#lifted || this.#questioning) this.present(this.#offer);
  }

  /**
   * The gestures that begin with clicks on these elements.
   * @param {HTMLElement[]} picked
   */
  #fitting(picked) {
    const fits = (/** @type {Gesture} */ gesture) =>
      picked.every((element, place) => gesture.clicks[place] === thingOf(element));
    return this.#offer?.gestures.filter(fits) ?? [];
  }

  /** @param {HTMLElement} element */
  #click(element) {
    if (!this.#offer) {
      toast(this.whyNotAsked() || "It is not your move just now.");
      return;
    }
    let picked = [...this.#picked, element];
    if (!this.#fitting(picked).length) {
      if (this.#picked.includes(element)) {
        this.#cancel();
        return;
      }
      picked = [element];
    }
    const fitting = this.#fitting(picked);
    if (!fitting.length) {
      const reason = this.#offer.reasons[thingOf(element)];
      if (reason) toast(reason);
    } else if (fitting.length > 1 || fitting[0].clicks.length > picked.length) {
      this.#picked = picked;
      this.#lifted = null;
      this.#draw();
      showLit();
    } else if (this.#input === "touch" && "lift" in element.dataset && this.#lifted !== element) {
      this.#picked = picked.slice(0, -1);
      this.#lifted = element;
      this.#draw();
    } else {
      this.make(fitting[0].moves);
    }
  }

  #draw() {
    this.#questioning = false;
    const offer = this.#offer;
    const depth = this.#picked.length;
    const fitting = this.#fitting(this.#picked);
    const next = new Set(fitting.map((gesture) => gesture.clicks[depth]));
    const things = all("[data-thing]", byId("board"));
    for (const element of things) this.#mark(element, next.has(thingOf(element)));
    byId("promptbar").classList.toggle("asked", offer !== null);
    if (!offer) {
      byId("actions").replaceChildren();
      return;
    }
    const onBoard = new Set(things.filter((thing) => thing.getClientRects().length).map(thingOf));
    const listed = this.#lifted
      ? this.#fitting([...this.#picked, this.#lifted]).map((one) => ({ ...one, tone: "main" }))
      : fitting.filter((gesture) => !onBoard.has(gesture.clicks[depth]));
    const buttons = listed.map(({ label, tone, moves }) => {
      const element = button(label, tone, () => this.make(moves));
      element.dataset.moves = moves.join();
      return element;
    });
    if (depth || this.#lifted) buttons.push(button("Cancel", "quiet", () => this.#cancel()));
    byId("actions").replaceChildren(...buttons);
    setPrompt(this.#prompt(offer));
    this.onDraw?.();
    if (this.#input === "keyboard") focusFirst();
  }

  /**
   * @param {HTMLElement} element
   * @param {boolean} lit
   */
  #mark(element, lit) {
    const picked = this.#picked.includes(element);
    const reason = lit || picked ? undefined : this.#offer?.reasons[thingOf(element)];
    element.classList.toggle("lit", lit);
    element.classList.toggle("picked", picked);
    element.classList.toggle("lifted", element === this.#lifted);
    element.classList.toggle("barred", Boolean(reason));
    element.ariaDisabled = lit || picked || this.#fitting([element]).length ? null : "true";
    if (reason) element.dataset.reason = reason;
    else delete element.dataset.reason;
  }

  /** @param {Offer} offer */
  #prompt(offer) {
    const last = this.#picked.at(-1);
    if (this.#lifted) return "Tap it again to play it. A long press explains it.";
    return (last && offer.followUps[thingOf(last)]) || offer.prompt;
  }
}

/**
 * @param {string} label
 * @param {string} tone
 * @param {() => void} action
 */
function button(label, tone, action) {
  const element = make("button", label, `button ${tone}`);
  element.addEventListener("click", action);
  return element;
}

function choices() {
  return all("#board .lit, #actions button").filter((choice) => choice.getClientRects().length);
}

/** Bring the keyboard to the next choice, unless it is on one already or busy elsewhere. */
function focusFirst() {
  const focused = /** @type {HTMLElement} */ (document.activeElement);
  const adrift = focused === document.body || focused.matches("[data-thing], #board, #hint");
  if (adrift && !choices().includes(focused)) choices()[0]?.focus();
}

/** @param {number} step */
function focusNext(step) {
  const row = choices();
  const place = row.indexOf(/** @type {HTMLElement} */ (document.activeElement));
  row.at(place < 0 ? Math.min(step, 0) : (place + step) % row.length)?.focus();
}
