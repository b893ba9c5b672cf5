/** A lesson, or another try at a mistake. The server judges each attempt: see `web/learn/exercises.py`. */

import { unpackShow } from "../board/fragments.js";
import { all, byId, toast } from "../common/dom.js";
import { startFrame } from "../board/frame.js";
import { Gestures } from "../board/gestures.js";
import { pointAt } from "../board/hints.js";
import { addToLog, announce, setPrompt } from "../board/log.js";
import { ask, causeOf } from "../common/requests.js";
import { Stage } from "../board/stage.js";

/**
 * @typedef {{
 *   say: string, done: boolean, progress?: number, answer: {moves: string[], clicks: string[]},
 *   show: import("../board/messages.js").Scene & {offer?: import("../board/messages.js").Offer},
 * }} Turn
 */

const MISSES_BEFORE_HELP = 3;

/** @type {string[][]} */
let made = [];
/** @type {Turn | null} */
let turn = null;
let misses = 0;
let showing = false;

const gestures = new Gestures(attempt, () => showing && pointAt(turn?.answer ?? null));
const stage = new Stage(() => {}, atRest, addToLog);

/** @param {string[] | null} moves None, to start. */
async function attempt(moves) {
  setAsked(false);
  try {
    const answer = await ask(location.pathname, { made, attempt: moves });
    byId("objection").textContent = answer.objection ?? "";
    if (answer.objection) {
      showing ||= ++misses >= MISSES_BEFORE_HELP;
      setAsked(true);
      byId("objection").scrollIntoView({ block: "nearest" });
      return;
    }
    if (moves) made.push(moves);
    turn = answer;
    misses = 0;
    showing = false;
    stage.add(unpackShow(answer.show));
  } catch (error) {
    toast(causeOf(error));
    if (turn) setAsked(true);
    else setPrompt(`${causeOf(error)} Reload the page to try again.`);
  }
}

/** @param {boolean} asked */
function setAsked(asked) {
  byId("hint").ariaDisabled = String(!asked);
  pointAt(null);
  gestures.present(asked ? (turn?.show.offer ?? null) : null);
}

function atRest() {
  if (!turn) return;
  const { say, done, progress } = turn;
  if (byId("say").textContent !== say) {
    byId("say").textContent = say;
    byId("guide").scrollTop = 0;
    byId("log").scrollTop = byId("log").scrollHeight; // the words have taken some of its room
    announce(say);
  }
  for (const bar of all("#progress")) Object.assign(bar, { value: progress });
  byId("guide").classList.toggle("done", done);
  byId("onward").hidden = !done;
  byId("hint").hidden = done;
  setAsked(!done);
  if (done) {
    setPrompt(byId("stage").dataset.done ?? "");
    all("#onward .main")[0].focus();
  }
}

byId("hint").addEventListener("click", () => {
  if (!turn || byId("hint").ariaDisabled === "true") return;
  const { answer, show } = turn;
  showing = true;
  setAsked(true);
  const right = show.offer?.gestures.find(({ moves }) => moves.join() === answer.moves.join());
  setPrompt(right ? `Try this: ${right.label}.` : "Try what is ringed.");
});

byId("again").addEventListener("click", () => {
  made = [];
  attempt(null);
});

startFrame(stage);
attempt(null);
