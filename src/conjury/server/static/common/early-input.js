/**
 * A page can be used before its modules have come. This holds back what is done to its forms in
 * that time, and repeats it once they have run. It is no module, so that it runs before any form
 * is shown.
 */

{
  const loading = new AbortController();
  const whileLoading = { capture: true, signal: loading.signal };
  /** @type {(() => void)[]} */
  const edits = [];
  let sendLatest = () => {};

  const holdEdit = (/** @type {Event} */ event) => {
    event.stopImmediatePropagation();
    const field = /** @type {HTMLInputElement} */ (event.target);
    const { checked } = field;
    edits.push(() => {
      if (field.type === "checkbox") field.checked = checked; // a module may have set its default
      field.dispatchEvent(new Event(event.type, { bubbles: true }));
    });
  };

  const holdSubmit = (/** @type {SubmitEvent} */ event) => {
    event.preventDefault();
    event.stopImmediatePropagation();
    const form = /** @type {HTMLFormElement} */ (event.target);
    sendLatest = () => form.requestSubmit(event.submitter);
  };

  /** These forms have no route of their own, and a GET would put their fields in the address. */
  const refuseUnhandled = (/** @type {SubmitEvent} */ event) => {
    const form = /** @type {HTMLFormElement} */ (event.target);
    if (event.defaultPrevented || !form.matches("[data-ask], :not([method])")) return;
    event.preventDefault();
    alert("Part of this page did not load, so nothing was sent. Reload it and try again.");
  };

  addEventListener("input", holdEdit, whileLoading);
  addEventListener("change", holdEdit, whileLoading);
  addEventListener("submit", holdSubmit, whileLoading);

  // By now every module has run or failed, so `refuseUnhandled` comes after their listeners.
  addEventListener("DOMContentLoaded", () => {
    loading.abort();
    addEventListener("submit", refuseUnhandled);
    for (const repeat of edits) repeat();
    sendLatest();
  });
}
