/** For plain forms on any page: a question before a removal, and your name in a quick game. */

import { recall } from "./storage.js";

addEventListener("submit", ({ target: form, submitter }) => {
  if (!(form instanceof HTMLFormElement)) return;
  if (!(submitter?.getAttribute("formaction") ?? form.action).match(/\/quick(\?|$)/)) return;
  const name = form.querySelector("input[name=name]") ?? form.appendChild(document.createElement("input"));
  Object.assign(name, { type: "hidden", name: "name", value: recall("name") });
});

addEventListener("submit", (event) => {
  const question = event.submitter?.dataset.confirmRemoval;
  if (question && !confirm(question)) event.preventDefault();
});
