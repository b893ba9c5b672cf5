/** A review's page: waits for the review, and then reads its graph by pointer or by key. */

import { all, byId } from "../common/dom.js";
import { Graph } from "./graph.js";
import { ask, causeOf } from "../common/requests.js";

const POLL = 600;
const route = `/api/replays/${byId("review").dataset.replay}/review`;

async function wait() {
  const bar = /** @type {HTMLProgressElement} */ (byId("progress"));
  complain("");
  try {
    let now = await ask(route, {});
    while (now.status === "waiting" || now.status === "running") {
      if (now.total) bar.value = now.done / now.total;
      byId("status").textContent = progressOf(now);
      await new Promise((resolve) => setTimeout(resolve, POLL));
      // A server that restarts takes the review up again, so its silence is no failure.
      now = await ask(route).catch((error) => ({ ...now, trouble: causeOf(error) }));
    }
    if (now.status === "done") location.reload();
    else complain(now.detail ?? "The review was stopped.");
  } catch (error) {
    complain(causeOf(error));
  }
}

/** @param {{ahead: number, done: number, total: number, trouble?: string}} now */
function progressOf({ ahead, done, total, trouble }) {
  if (trouble) return `${trouble} Trying again…`;
  if (ahead) return `Waiting for ${ahead === 1 ? "another review" : `${ahead} other reviews`}.`;
  return total ? `${done} of ${total} decisions weighed.` : "Starting…";
}

/** @param {string} text */
function complain(text) {
  byId("problem").textContent = text;
  byId("ask-again").hidden = !text;
  for (const element of all("#progress, #status")) element.hidden = Boolean(text);
}

/** @param {HTMLElement} element */
function startGraph(element) {
  const slider = /** @type {HTMLInputElement} */ (byId("reading"));
  const link = /** @type {HTMLAnchorElement} */ (byId("to-replay"));
  const graph = new Graph(element, Number(slider.max));
  const show = (/** @type {number} */ at) => {
    const words = `${at ? `After move ${at}` : "At the deal"}: ${graph.read(at)}%.`;
    const target = new URL(link.href);
    target.searchParams.set("at", String(at));
    link.href = target.href;
    Object.assign(slider, { value: at, ariaValueText: words });
    byId("readout").textContent = words;
  };
  slider.addEventListener("input", () => show(Number(slider.value)));
  slider.addEventListener("keydown", (event) => event.key === "Enter" && link.click());
  let pointer = "";
  for (const type of /** @type {const} */ (["pointerdown", "pointermove"])) {
    element.addEventListener(type, (event) => {
      pointer = event.pointerType;
      show(graph.under(event));
    });
  }
  element.addEventListener("click", () => pointer === "mouse" && link.click());
  show(Number(slider.value));
}

for (const element of all(".graph")) startGraph(element);
if (document.getElementById("waiting")) {
  byId("ask-again").addEventListener("click", wait);
  wait();
}
