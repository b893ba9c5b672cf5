/** How far the run that is under way has got. */

import { byId } from "../../common/dom.js";
import { counted } from "../gallery.js";
import { settings } from "../server.js";

const MOST_SECONDS = Number(byId("balance").dataset.mostSeconds);
const SECONDS_TO_JUDGE_SPEED = 6;
const bar = /** @type {HTMLProgressElement} */ (byId("run-bar"));

/** @param {number} seconds */
const span = (seconds) => (seconds < 90 ? counted(Math.ceil(seconds / 5) * 5, "second") : counted(Math.round(seconds / 60), "minute"));

/** @param {import("./runs.js").Run} run */
function wordsFor({ game, kind, status, ahead, done = 0, total = 0, seconds = 0, finishing }) {
  const deed = `${kind === "fix" ? "Searching for fixes" : "Measuring"}${game === settings.game ? "" : " in another game"}`;
  if (status === "waiting" && ahead) return `Waiting for a turn: ${counted(ahead, "run")} came before yours.`;
  if (status === "waiting" || !done) return `${deed}…`;
  if (finishing || done >= total) return "Writing the report…";
  const count = `${deed}: ${done.toLocaleString("en")} of ${kind === "fix" ? "up to " : ""}${total.toLocaleString("en")} games.`;
  const left = (seconds * (total - done)) / done;
  if (seconds < SECONDS_TO_JUDGE_SPEED) return count;
  if (seconds + left <= MOST_SECONDS) return `${count} About ${span(left)} left.`;
  const end = kind === "fix" ? "it will be cut off with no result: try fewer games" : "it will report on fewer games";
  return `${count} This server allows ${span(MOST_SECONDS)}, so at this speed ${end}.`;
}

/**
 * @param {import("./runs.js").Run | undefined} run
 * @param {boolean} isCutOff
 */
export function showProgress(run, isCutOff) {
  byId("run").hidden = !run;
  if (!run) return;
  byId("run-words").textContent = isCutOff ? "The server cannot be reached. Your run is kept there, and this page keeps trying." : wordsFor(run);
  bar.value = run.total ? (run.done ?? 0) / run.total : 0;
  byId("finish-run").hidden = run.kind === "fix";
  byId("finish-run").ariaDisabled = String(!run.done || Boolean(run.finishing));
}
