/** A replay's page. The address always names the position and the viewpoint, so it is the link. */

import { unpackShow } from "../board/fragments.js";
import { all, byId, closest, make, toast } from "../common/dom.js";
import { isShortcut, startFrame } from "../board/frame.js";
import { Graph } from "../review/graph.js";
import { hideHints, showHints, showThinking } from "../board/hints.js";
import { announce, setPrompt } from "../board/log.js";
import { ask, causeOf } from "../common/requests.js";
import { Stage } from "../board/stage.js";
import { ReplayLog } from "./log.js";

/** @typedef {import("../board/messages.js").Scene & {at: number, status: string, toMove: number | null}} Position */

const BREATH = 450; // between the steps of autoplay
const READING_TIME = 1200; // the same, where there are only words
const ADDRESS_AFTER = 250; // browsers limit how often the address may change
const ICONS = { Play: "M5 3l12 7-12 7z", Pause: "M4 3h4v14H4zM12 3h4v14h-4z" };

const { replay, address, bots } = byId("stage").dataset;
const path = `/r/${replay}`;
const scrubber = /** @type {HTMLInputElement} */ (byId("scrubber"));
const seatList = /** @type {HTMLSelectElement} */ (byId("seat"));
const forkForm = /** @type {HTMLFormElement} */ (byId("fork-form"));
const length = Number(scrubber.max);
const transcript = document.getElementById("told");

let at = Number(scrubber.value);
/** @type {number | null} Where the frames of the next position begin, if it is to have any. */
let since = null;
let drawn = "";
let loading = false;
let playing = false;
let playTimer = 0;
let addressTimer = 0;

const replayLog = new ReplayLog(length, jump);
const stage = new Stage(showBadges, atRest, () => {});
const graphs = all(".brief-graph").map((element) => new Graph(element, length));

const isOpen = () => byId("open").ariaPressed === "true";
const viewpoint = () => `seat=${seatList.value}${isOpen() ? "&open=1" : ""}`;
const query = () => `at=${at}&${viewpoint()}`;

/**
 * @param {number} target
 * @param {boolean} animated Whether to show the moves that lead there.
 */
function go(target, animated) {
  if (animated) announce(...replayLog.between(at, target));
  since = animated ? at : null;
  at = target;
  clearTimeout(playTimer);
  hideHints();
  showPlace();
  if (transcript) tell(transcript);
  else load();
}

/** @param {number} target */
function jump(target) {
  setPlaying(false);
  go(target, false);
}

/** One request at a time, and always for the latest wish, however fast the scrubber moves. */
async function load() {
  if (loading) return;
  loading = true;
  try {
    while (drawn !== query()) {
      const [wanted, target] = [query(), at];
      const answer = await ask(`${path}/position?${wanted}${since === null ? "" : `&since=${since}`}`);
      drawn = wanted;
      stage.hurry();
      stage.add(unpackShow({ ...answer, at: target, log: [], fresh: !answer.frames.length }));
    }
  } catch (error) {
    setPlaying(false);
    toast(causeOf(error));
  }
  loading = false;
}

/** @param {Position} position */
function atRest(position) {
  if (position.at !== at) return;
  setPrompt(position.status);
  for (const button of all("#hint, #play-on")) button.toggleAttribute("disabled", position.toMove === null);
  carryOn(BREATH);
}

/** @param {HTMLElement} panel */
function tell(panel) {
  const lines = replayLog.between(replayLog.step(at, -1) - Number(at === 0), at);
  panel.replaceChildren(...lines.map((line) => make("p", line)));
  byId("prompt").textContent = "Step through the log.";
  carryOn(READING_TIME);
}

/** @param {number} pause */
function carryOn(pause) {
  clearTimeout(playTimer);
  if (at === length) setPlaying(false);
  if (playing) playTimer = setTimeout(() => go(replayLog.step(at, 1), true), Math.max(pause / stage.speed, 100));
}

/** @param {boolean} now */
function setPlaying(now) {
  playing = now;
  clearTimeout(playTimer);
  const name = now ? "Pause" : "Play";
  const button = byId("autoplay");
  button.ariaLabel = button.dataset.tip = name;
  button.querySelector("path")?.setAttribute("d", ICONS[name]);
}

function showPlace() {
  const place = `Move ${at} of ${length}`;
  Object.assign(scrubber, { value: at, ariaValueText: place });
  byId("place").textContent = place;
  for (const key of all("#first, #previous")) key.ariaDisabled = String(at === 0);
  for (const key of all("#next, #last")) key.ariaDisabled = String(at === length);
  byId("latest").textContent = replayLog.latest(at);
  for (const graph of graphs) {
    graph.element.hidden = graph.element.dataset.seat !== seatList.value;
    all("b", graph.element)[0].textContent = `${graph.read(at)}%`;
  }
  replayLog.mark(at);
  const mistake = replayLog.mistakes.find((one) => one.at === at);
  Object.assign(byId("retry"), {
    hidden: !mistake,
    href: `${path}/review/${at}`,
    textContent: mistake ? `Avoid the ${mistake.grade}` : "",
  });
  for (const link of all("#to-review")) link.setAttribute("href", `${path}/review?seat=${seatList.value}`);
  Object.assign(byId("position-link"), { value: `${address}${path}?${query()}` });
  clearTimeout(addressTimer);
  addressTimer = setTimeout(() => history.replaceState(null, "", `?${query()}`), ADDRESS_AFTER);
}

function showBadges() {
  const levels = JSON.parse(bots ?? "[]");
  for (const plate of all("[data-plate]")) {
    const level = levels[Number(plate.dataset.plate)];
    if (level) plate.dataset.badge = `${level} bot`;
  }
}

async function changeEyes() {
  const wanted = viewpoint();
  try {
    const told = await ask(`${path}/log?${wanted}`);
    if (wanted !== viewpoint()) return;
    replayLog.write(told);
    go(at, false);
  } catch (error) {
    toast(causeOf(error));
  }
}

async function suggest() {
  setPlaying(false);
  stage.hurry();
  const asked = query();
  showThinking();
  try {
    const { hints, seat } = await ask(`${path}/hints`, { at });
    if (asked !== query() || byId("hints").hidden) return;
    // Their clicks mean things on the mover's side of the table.
    const pointless = String(seat) === seatList.value ? {} : { clicks: [] };
    showHints(hints.map((/** @type {object} */ hint) => ({ ...hint, ...pointless })));
  } catch (error) {
    hideHints();
    toast(causeOf(error));
  }
}

/** @type {Record<string, () => void>} */
const commands = {
  first: () => jump(0),
  last: () => jump(length),
  previous: () => jump(replayLog.step(at, -1)),
  next: () => {
    setPlaying(false);
    go(replayLog.step(at, 1), true);
  },
  autoplay: () => {
    setPlaying(!playing);
    if (playing) go(at === length ? 0 : replayLog.step(at, 1), at < length);
  },
  open: () => {
    byId("open").ariaPressed = String(!isOpen());
    changeEyes();
  },
  hint: suggest,
  "play-on": () => {
    setPlaying(false);
    forkForm.seat.value = seatList.value;
  },
};

/** @type {Record<string, () => void>} */
const keys = {
  Home: commands.first,
  End: commands.last,
  ArrowLeft: commands.previous,
  ArrowRight: commands.next,
  PageUp: () => jump(replayLog.leap(at, -1)),
  PageDown: () => jump(replayLog.leap(at, 1)),
  " ": commands.autoplay,
  f: () => {
    seatList.selectedIndex = (seatList.selectedIndex + 1) % seatList.length;
    changeEyes();
  },
};

addEventListener("click", (event) => commands[closest(event, "button")?.id ?? ""]?.());
addEventListener("keydown", (event) => {
  const command = keys[event.key] ?? keys[event.key.toLowerCase()];
  const presses = event.key === " " && closest(event, "button, summary, input[type=checkbox]");
  if (!command || presses || !isShortcut(event)) return;
  event.preventDefault();
  command();
});
scrubber.addEventListener("input", () => jump(Number(scrubber.value)));
seatList.addEventListener("change", changeEyes);
for (const graph of graphs) graph.plot.addEventListener("click", (event) => jump(graph.under(event)));

forkForm.addEventListener("submit", async (event) => {
  event.preventDefault();
  const start = /** @type {HTMLButtonElement} */ (event.submitter);
  start.disabled = true;
  try {
    const wish = { at, seat: Number(forkForm.seat.value), level: forkForm.level.value };
    location.assign((await ask(`${path}/tables`, wish)).url);
  } catch (error) {
    byId("fork-problem").textContent = causeOf(error);
  }
  start.disabled = false;
});

startFrame(stage);
changeEyes();
