/** A table's page: joins the socket to the stage, the player's turn and the panels around them. */

import { unpackShow } from "../board/fragments.js";
import { openDialog, startFrame } from "../board/frame.js";
import { addToLog, setPrompt } from "../board/log.js";
import { Stage, tickPrefs } from "../board/stage.js";
import { byId, closest, toast } from "../common/dom.js";
import { prefs } from "../common/storage.js";
import { settleChat, showChat, startChat } from "./chat.js";
import { Connection } from "./connection.js";
import { fillName, startControls } from "./controls.js";
import { clearSide, removeCurtain, setBlank } from "./curtain.js";
import { ignoreRepeats } from "./repeats.js";
import { rematchAddress, showResult } from "./result.js";
import { showBadges, showBanner, shownSeat, showRoom } from "./room.js";
import { NOT_CONNECTED, Turn } from "./turn.js";

/** @typedef {import("../board/messages.js").Show} Show */

const watch = new URLSearchParams(location.search).has("watch");
const path = `/t/${byId("stage").dataset.table}`;

let arrived = false;
let hiding = false; // the player has asked for their side to be hidden
let drawnSeat = -1;

ignoreRepeats();
const turn = new Turn(request);
const stage = new Stage(afterDraw, atRest, addToLog);
const connection = new Connection(`${path}/socket`, hello, receive, lose);

/** A private link carries its token in the fragment, which no server or proxy logs. */
function hello() {
  return { prefs: prefs(), watch, arriving: !arrived, token: location.hash.slice(1) };
}

/** @param {object} message */
function request(message) {
  const sent = connection.send(message);
  if (!sent) toast(NOT_CONNECTED);
  return sent;
}

/** @param {import("../board/messages.js").Message} message */
function receive(message) {
  switch (message.type) {
    case "show":
      return take(message);
    case "room":
      return showRoom(message.room);
    case "chat":
      return showChat(message.lines, Boolean(message.fresh));
    case "said":
      return settleChat(true);
    case "hints":
      return turn.takeHints(message);
    case "notice":
      return toast(message.text);
    case "refused":
      if (message.stale) return; // another tab was quicker, and the new position has been sent
      settleChat(false);
      turn.askAgain();
      return toast(message.text);
    case "link":
      byId("link-qr").innerHTML = message.qr;
      /** @type {HTMLInputElement} */ (byId("link-text")).value = message.link;
      return openDialog("link");
    case "go":
      return location.assign(message.url);
    case "closed":
      // Signed out, barred or removed: the hand must go, and the server's page says why.
      if (arrived && [401, 403, 404].includes(message.status)) location.reload();
  }
}

/** @param {string} why */
function lose(why) {
  turn.begin(null);
  showBanner(why);
  setPrompt("Reconnecting…");
  if (settleChat(false)) toast("Your message may not have been sent. It is still in the box.");
}

/** @param {Show} show */
function take(show) {
  unpackShow(show);
  if (!turn.latest && location.hash) history.replaceState(null, "", path + location.search);
  arrived = true;
  removeCurtain();
  if ((shownSeat() ?? show.room.seat) !== show.room.seat) toast(""); // it may name a card
  showRoom(show.room);
  turn.begin(show);
  // A side that goes with no move of its own, as when its seat moves away, goes at once.
  if (show.fresh && !show.frames.length) stage.hurry();
  stage.add(show);
}

/** @param {Show} show */
function atRest(show) {
  const seat = show.room.seat ?? -1;
  if (seat !== drawnSeat && drawnSeat >= 0) clearSide();
  drawnSeat = seat;
  hiding &&= seat >= 0 && show.room.mayHide;
  setBlank(hiding);
  showResult(show.result);
  if (watch && rematchAddress()) location.assign(`${rematchAddress()}?watch`);
  if (!turn.isOpen(show)) return;
  if (!show.offer) setPrompt(show.status);
  turn.ask(show);
}

function afterDraw() {
  showBadges();
  fillName();
}

/** @type {Record<string, (button: HTMLElement) => void>} */
const buttons = {
  hint: () => turn.askForHints(),
  "keep-passing": (button) => {
    const on = button.ariaPressed !== "true";
    const sent = request({ type: "keep-passing", seat: shownSeat(), on });
    if (sent && on) toast("You pass every chance to answer until your turn.");
  },
  "curtain-raise": () => request({ type: "raise-curtain", seat: turn.latest?.curtain?.seat }),
  "curtain-pass": () => turn.choose(turn.latest?.curtain?.decline ?? []),
  "hide-side": () => {
    hiding = true;
    toast("");
    setBlank(true);
    connection.send({ type: "lower-curtain" });
  },
  "take-back": (button) => {
    stage.hurry();
    request({ type: "take-back", seat: Number(button.dataset.seat), ply: turn.latest?.ply });
  },
};

addEventListener("click", (event) => {
  const button = closest(event, "button");
  if (button) buttons[button.id]?.(button);
});
addEventListener("hashchange", () => {
  const { token } = hello();
  if (token && connection.send({ type: "claim", token })) history.replaceState(null, "", path);
});

tickPrefs();
startFrame(stage);
startControls(request);
startChat(request);
