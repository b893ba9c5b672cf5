/** The Balance panel: it starts runs, and finds the results that belong to the open set. */

import { byId, closest } from "../../common/dom.js";
import { causeOf } from "../../common/requests.js";
import { settings } from "../server.js";
import { showFixes, withEdits } from "./fixes.js";
import { askWhatIsFree } from "./freeing.js";
import { showMeasured, showOnFaces } from "./measured.js";
import { homeOf, requestFor, showPlan } from "./plan.js";
import { showProgress } from "./progress.js";
import { finishRun, isCutOff, removeRun, resultOf, runs, startRun, underWay, watchRuns } from "./runs.js";

/**
 * @typedef {import("./runs.js").Run} Run
 * @typedef {import("./fixes.js").Fixes} Fixes
 * @typedef {import("../server.js").Review} Review
 * @typedef {import("../open_set.js").OpenSet} OpenSet
 */

/** @type {{edited: OpenSet, entries: import("../server.js").Entry[], digest?: string} | null} What the gallery shows. */
let open = null;
let trouble = "";
let isBusy = false;
/** @type {string | undefined} */
let awaited;

/**
 * The finished runs of the open set, the latest first: of its cards as they are or were saved, or under its name.
 * @param {Run["kind"]} [kind]
 */
function ownRuns(kind) {
  if (!open) return [];
  const [digests, home] = [[open.digest, open.edited.stored.digest].slice(0, open.edited.source.file ? 1 : 2), homeOf(open.edited.source)];
  const isOwn = (/** @type {Run} */ run) => run.game === settings.game && (digests.includes(run.digest) || run.source === home);
  return runs.filter((run) => isOwn(run) && (kind ? run.kind === kind && run.status === "done" : run.status === "failed"));
}

function measurement() {
  const own = ownRuns("measure");
  return own.find(({ digest }) => digest === open?.digest) ?? own[0];
}

/** The latest search. Its fixes count as applied whenever the set has the cards that they make. */
function search() {
  const [run] = ownRuns("fix");
  const result = /** @type {Fixes | undefined} */ (run && resultOf(run));
  if (!result) return null;
  /** @type {import("./fixes.js").Standing} */
  const standing = run.digest === open?.digest ? "offered" : result.digest_after === open?.digest ? "applied" : "stale";
  return { id: run.id, result, standing };
}

function show() {
  const [run, measured] = [underWay(), measurement()];
  const result = /** @type {import("./measured.js").Measured | undefined} */ (measured && resultOf(measured));
  showProgress(run, isCutOff);
  showMeasured(result ? { id: measured.id, result, isStale: measured.digest !== open?.digest } : null);
  showFixes(search());
  for (const id of ["measure", "suggest"]) byId(id).ariaDisabled = String(Boolean(run));
  const ended = runs.find(({ id, status }) => id === awaited && status === "done");
  if (ended || run) byId("balance-news").textContent = run ? "" : `The ${ended?.kind === "fix" ? "search" : "measurement"} is done.`;
  awaited = run?.id;
  const problem = trouble || (ownRuns().find(({ digest }) => digest === open?.digest)?.detail ?? "");
  if (byId("balance-problem").textContent !== problem) byId("balance-problem").textContent = problem;
}

/**
 * One at a time, so that a double tap acts once.
 * @param {() => unknown} action
 */
async function attempt(action) {
  if (isBusy) return;
  [isBusy, trouble] = [true, ""];
  try {
    await action();
  } catch (error) {
    trouble = causeOf(error);
  }
  isBusy = false;
  show();
}

/**
 * The page calls this once it has drawn a set's cards.
 * @param {OpenSet} edited
 * @param {Review} judged
 */
export function showBalance(edited, { digest }) {
  if (open?.edited !== edited || open.digest !== digest) trouble = "";
  open = { edited, entries: edited.entries, digest };
  showPlan(edited);
  show();
  showOnFaces();
}

/**
 * @param {(deed: string) => Promise<Review | null>} soundReview Nothing, if the set has faults.
 * @param {() => Promise<unknown>} refresh
 */
export function startBalance(soundReview, refresh) {
  /** @param {"old" | "new"} side */
  async function edit(side) {
    const found = search();
    const isCurrent = open?.entries === open?.edited.entries && found?.standing === (side === "new" ? "offered" : "applied");
    if (open && found && isCurrent) open.edited.change(withEdits(open.entries, found.result.edits, side));
    await refresh();
  }

  /** @param {Run["kind"]} kind */
  async function clear(kind) {
    for (const run of ownRuns(kind)) await removeRun(run);
    byId("measure").focus();
  }

  /** @type {Record<string, (run?: Run) => unknown>} By a button's id or action. Each is given the run under way. */
  const actions = {
    measure: async (run) => !run && (await soundReview("measure")) && open && startRun(await requestFor(open.edited, "measure")),
    suggest: async (run) => {
      const judged = !run && (await soundReview("search"));
      if (judged && open) await askWhatIsFree(open.edited, judged.cards);
    },
    "finish-run": (run) => run?.done && finishRun(run),
    "cancel-run": (run) => run && removeRun(run).then(() => byId("measure").focus()),
    apply: () => edit("new"),
    revert: () => edit("old"),
    "clear-measured": () => clear("measure"),
    "clear-fix": () => clear("fix"),
  };
  byId("balance").addEventListener("click", (event) => {
    const button = closest(event, "button");
    const action = actions[button?.dataset.action ?? button?.id ?? ""];
    // Apply and Undo take each other's place, so the second half of a double tap would undo the first.
    if (action && open && event.detail < 2) attempt(() => action(underWay()));
  });
  watchRuns(show);
}
