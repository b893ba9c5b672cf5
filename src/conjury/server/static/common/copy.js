/** The button beside a link. */

/**
 * The clipboard API exists only over HTTPS, and a home network has none.
 * @param {HTMLElement} button
 */
export async function copyBeside(button) {
  const field = /** @type {HTMLInputElement} */ (button.previousElementSibling);
  field.select();
  const copied =
    document.execCommand("copy") ||
    (await navigator.clipboard?.writeText(field.value).then(
      () => true,
      () => false,
    ));
  button.textContent = copied ? "Copied" : "Copy it by hand";
  setTimeout(() => (button.textContent = "Copy"), 2000);
}
