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

/** The names of the ticked `data-pref` boxes. */
export function prefs() {
  return recall("prefs").split(" ").filter(Boolean);
}

/**
 * @param {string} name
 * @param {boolean} ticked
 */
export function setPref(name, ticked) {
  const others = prefs().filter((other) => other !== name);
  remember("prefs", (ticked ? [...others, name] : others).join(" "));
}
