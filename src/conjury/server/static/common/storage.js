/** What this browser remembers. Storage may be switched off, and then a page forgets on leaving. */

/** @type {Map<string, string>} */
const fallback = new Map();

/** @param {string} key */
export function recall(key) {
  try {
    return localStorage.getItem(`conjury.${key}`) ?? "";
  } catch {
    return fallback.get(key) ?? "";
  }
}

/**
 * @param {string} key
 * @param {string} value
 */
export function remember(key, value) {
  try {
    localStorage.setItem(`conjury.${key}`, value);
  } catch {
    fallback.set(key, value);
  }
}

const TABLE_PREFS = `prefs${location.pathname}`;

const namesIn = (/** @type {string} */ key) => recall(key).split(" ").filter(Boolean);

/** The names of the ticked `data-pref` boxes. */
export function prefs() {
  // A browser may hold "no-curtain" for every table, where it would show hands unasked.
  return [...namesIn("prefs").filter((name) => name !== "no-curtain"), ...namesIn(TABLE_PREFS)];
}

/** @param {HTMLInputElement} box */
export function keepPref(box) {
  const key = "thisTable" in box.dataset ? TABLE_PREFS : "prefs";
  const others = namesIn(key).filter((other) => other !== box.dataset.pref);
  remember(key, (box.checked ? [...others, box.dataset.pref] : others).join(" "));
}
