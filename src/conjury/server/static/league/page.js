/** The league's pages: dates in the reader's own time zone, and fresh challenges and open tables. */

import { all } from "../common/dom.js";

const EVERY = 5000;
const day = new Intl.DateTimeFormat("en-GB", { day: "numeric", month: "short", year: "numeric" });

for (const time of all("time")) time.textContent = day.format(new Date(String(time.getAttribute("datetime"))));
for (const label of all("[data-moment]")) label.textContent = day.format(1000 * Number(label.dataset.moment));

/** @param {HTMLElement} place */
async function refresh(place) {
  if (document.hidden) return;
  const response = await fetch("/league/waiting").catch(() => null);
  if (!response?.ok) return;
  const fresh = Object.assign(document.createElement("div"), { innerHTML: await response.text() });
  const inUse = place.querySelector(":focus-visible, :active");
  if (!inUse && fresh.innerHTML.trim() !== place.innerHTML.trim()) place.replaceChildren(...fresh.childNodes);
}

for (const place of all("#waiting")) {
  setInterval(refresh, EVERY, place);
  document.addEventListener("visibilitychange", () => refresh(place));
}
