/** Asks the player for a move and sends it, or sends by itself one that needs no thought. */

import { Gestures } from "../board/gestures.js";
import { hideHints, pointOn, showHints, showThinking } from "../board/hints.js";
import { hideTip } from "../board/tips.js";
import { byId, toast } from "../common/dom.js";
import { setYourTurn } from "./alerts.js";
import { lowerCurtain } from "./curtain.js";
import { noteAction } from "./repeats.js";

/** @typedef {import("../board/messages.js").Show} Show */

export const NOT_CONNECTED = "Not connected. Try again in a moment.";

const automaticIn = (/** @type {Show} */ show) => (show.offer ?? show.curtain)?.automatic ?? [];

export class Turn {
  /** @type {Show | null} The last position sent, which the stage may not have reached yet. */
  latest = null;
  #answered = false;
  #timer = 0;
  #gestures = new Gestures((moves) => this.choose(moves), pointOn);

  /** @param {(message: object) => boolean} request */
  constructor(request) {
    this.request = request;
    this.#gestures.whyNotAsked = () => this.#whyNotAsked();
  }

  /** @param {Show | null} show A new position, or `null` when the connection is lost. */
  begin(show) {
    this.latest = show;
    this.#answered = false;
    this.#stopAsking();
    if (!show) return;
    if (show.offer?.automatic.length && !show.offer.pause) this.#send(show.offer.automatic, true);
    else if (!show.offer && !show.curtain?.asked) setYourTurn(false);
  }

  /**
   * Whether the player has yet to act in this position.
   * @param {Show} show
   */
  isOpen(show) {
    return show === this.latest && !this.#answered;
  }

  /** @param {Show} show The latest position, once the stage has shown it. */
  ask(show) {
    const moves = automaticIn(show);
    // A pass that came at once would show that it was forced.
    if (moves.length) this.#timer = setTimeout(() => this.#send(moves, true), 500 + 1500 * Math.random() ** 2);
    else setYourTurn(Boolean(show.offer ?? show.curtain?.asked));
    if (show.curtain && !moves.length) lowerCurtain(show.curtain);
    if (show.offer) this.#startAsking(show.offer);
  }

  /** After a refusal nothing is sent again by itself, so even an automatic move gets a button. */
  askAgain() {
    if (!this.#answered || !this.latest) return;
    const { offer, curtain } = this.latest;
    this.#answered = false;
    if (curtain) lowerCurtain(curtain);
    if (!offer) return;
    const carryOn = { label: "Carry on", moves: offer.automatic, clicks: [], tone: "main" };
    this.#startAsking(offer.gestures.length ? offer : { ...offer, gestures: [carryOn] });
  }

  /** @param {string[]} moves */
  choose(moves) {
    noteAction();
    this.#send(moves, false);
  }

  askForHints() {
    if (!this.latest) toast(NOT_CONNECTED);
    else if (byId("hint").ariaDisabled === "true") toast("A hint is for your own move.");
    else if (!byId("hints").hidden) hideHints();
    else if (this.request({ type: "hint", ply: this.latest.ply })) showThinking();
  }

  /** @param {Extract<import("../board/messages.js").Message, {type: "hints"}>} message */
  takeHints({ ply, hints, detail }) {
    if (ply !== this.latest?.ply || byId("hints").hidden) return;
    if (!detail) return showHints(hints, (moves) => this.#gestures.make(moves));
    hideHints();
    toast(detail);
  }

  /**
   * @param {string[]} moves
   * @param {boolean} automatic
   */
  #send(moves, automatic) {
    if (!this.latest) return toast(NOT_CONNECTED);
    if (this.#answered) return;
    this.#answered = this.request({ type: "move", ply: this.latest.ply, moves, automatic });
    hideTip();
    this.#stopAsking();
    setYourTurn(false);
  }

  /** @param {import("../board/messages.js").Offer} offer */
  #startAsking(offer) {
    this.#gestures.present(offer);
    byId("hint").ariaDisabled = "false";
  }

  #stopAsking() {
    clearTimeout(this.#timer);
    hideHints();
    this.#gestures.present(null);
    byId("hint").ariaDisabled = "true";
  }

  #whyNotAsked() {
    if (!this.latest) return NOT_CONNECTED;
    if (this.#answered) return "Your move is on its way.";
    if (this.latest.result) return "The game is over.";
    return this.latest.offer ? "Your move comes next. Wait, or skip ahead." : "";
  }
}
