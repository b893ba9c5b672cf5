/** A link has its code in the fragment. Opening it only asks what the code would do. */

import { send } from "./forms.js";

const form = /** @type {HTMLFormElement} */ (document.querySelector("#join form"));

if (location.hash) {
  // The code stays in the address, for a chat app's "Open in browser".
  /** @type {HTMLInputElement} */ (form.elements.namedItem("code")).value = location.hash.slice(1);
  send(form);
}
addEventListener("hashchange", () => location.reload());
