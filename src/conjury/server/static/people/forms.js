/**
 * A form with `data-ask="PATH"` posts its fields there as JSON, and shows a refusal under itself.
 * An answer's `html` goes into the element that `data-into` names, and its `url` is opened.
 * After any other answer the page is loaded again.
 */

import { copyBeside } from "../common/copy.js";
import { byId, closest, make } from "../common/dom.js";
import { ask, causeOf } from "../common/requests.js";

/**
 * @param {HTMLFormElement} form
 * @param {HTMLElement | null} [button]
 */
export async function send(form, button) {
  if (form.ariaBusy) return;
  form.ariaBusy = "true";
  if (form.nextElementSibling?.matches("[role=alert]")) form.nextElementSibling.remove();
  try {
    const answer = await ask(String(form.dataset.ask), Object.fromEntries(new FormData(form, button)));
    if (answer.url) return location.replace(answer.url);
    if (!form.dataset.into) return location.reload();
    show(byId(form.dataset.into), answer.html);
  } catch (error) {
    const problem = make("p", causeOf(error), "problem");
    problem.setAttribute("role", "alert");
    form.after(problem);
  }
  form.ariaBusy = null;
}

/**
 * @param {HTMLElement} place
 * @param {string} html
 */
function show(place, html) {
  place.innerHTML = html;
  /** @type {HTMLElement | null} */ (place.querySelector("[tabindex]"))?.focus({ preventScroll: true });
  place.scrollIntoView({ block: "nearest" });
}

addEventListener("submit", (event) => {
  const form = event.target;
  if (!(form instanceof HTMLFormElement) || !form.dataset.ask || event.defaultPrevented) return;
  event.preventDefault();
  send(form, event.submitter);
});

addEventListener("click", (event) => {
  const button = closest(event, "[data-copy]");
  if (button) copyBeside(button);
});

// A page that the Back button brings back would still wait for its last answer.
addEventListener("pageshow", (event) => event.persisted && location.reload());
