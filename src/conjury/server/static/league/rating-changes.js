/** The result's line on ratings. They move just after the game ends, so it asks for them itself. */

import { ask } from "../common/requests.js";

/** @type {Map<string, string>} So that a panel that is drawn again does not flicker. */
const known = new Map();

class RatingChanges extends HTMLElement {
  async connectedCallback() {
    const url = String(this.getAttribute("src"));
    const html = known.get(url) ?? (await ask(url).catch(() => ({}))).html;
    if (!html) return;
    known.set(url, html);
    this.innerHTML = html;
  }
}

customElements.define("rating-changes", RatingChanges);
