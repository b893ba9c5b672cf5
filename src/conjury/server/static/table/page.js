/** A table's page: joins the socket, the stage and the gestures, and makes the moves that need no
 * thought. The server never passes for a person, so that no pass comes with a tell-tale speed. */

import { setYourTurn } from "./alerts.js";
import { Connection } from "./connection.js";
import { fillName, startControls } from "./controls.js";
import { unpackShow } from "../board/fragments.js";
import { all, byId, closest, toast } from "../common/dom.js";
import { openDialog, startFrame } from "../board/frame.js";
import { Gestures } from "../board/gestures.js";
import { hideHints, pointOn, showHints, showThinking } from "../board/hints.js";
import { addToLog, setPrompt } from "../board/log.js";
import { prefs } from "../common/storage.js";
import { showBadges, showBanner, showChat, showRoom } from "./room.js";
import { Stage, tickPrefs } from "../board/stage.js";
import { hideTip } from "../board/tips.js";

/** @typedef {import("../board/messages.js").Show} Show */

const DOUBLE_CLICK = 500;
const watch = new URLSearchParams(location.search).has("watch");
const path = `/t/${byId("stage").dataset.table}`;

/** @type {Show | null} The last position sent, which the stage may not have reached yet. */
let latest = null;
/** @type {Set<number>} The seats that pass until their turn. */
const passing = new Set();
let ownSeat = -1;
let answered = false;
let passTimer = 0;
let arrived = false;
let actedAt = -Infinity;

const gestures = new Gestures((moves) => move(moves, false), pointOn);
const stage = new Stage(afterDraw, atRest, addToLog);
const connection = new Connection(
  `${path}/socket`,
  () => ({ prefs: prefs(), watch, arriving: !arrived }),
  receive,
  (why) => {
    latest = null;
    clearTimeout(passTimer);
    stopAsking();
    showBanner(why);
  },
);

/** @param {import("../board/messages.js").Message} message */
function receive(message) {
  switch (message.type) {
    case "show":
      return take(message);
    case "room":
      return showRoom(message.room);
    case "chat":
      return showChat(message.lines, Boolean(message.fresh));
    case "hints":
      return takeHints(message);
    case "notice":
      return toast(message.text);
    case "refused":
      if (message.stale) return; // another tab was quicker, and the new position has been sent
      if (answered && latest) offerByHand(latest);
      return toast(message.text);
    case "link":
      byId("link-qr").innerHTML = message.qr;
      /** @type {HTMLInputElement} */ (byId("link-text")).value = message.link;
      return openDialog("link");
    case "go":
      return location.assign(message.url);
  }
}

/** @param {Show} show */
function take(show) {
  unpackShow(show);
  claimSeat();
  arrived = true;
  latest = show;
  answered = false;
  clearTimeout(passTimer);
  stopAsking();
  byId("curtain").hidden = true;
  showRoom(show.room);
  const question = show.offer ?? show.curtain;
  ownSeat = show.room.seat ?? -1;
  if (question?.ownTurn) passing.delete(question.seat);
  showPassing();
  const moves = unthinking(show);
  if (moves.length && !show.offer?.pause && !show.curtain) move(moves, true);
  else if (!question) setYourTurn(false);
  stage.add(show);
}

/**
 * The moves that the page makes for its player, if any.
 * @param {Show} show
 */
function unthinking(show) {
  const question = show.offer ?? show.curtain;
  if (show.offer?.automatic.length) return show.offer.automatic;
  return question && passing.has(question.seat) ? question.decline : [];
}

/** @param {Show} show */
function atRest(show) {
  showResult(show.result);
  if (show !== latest || answered) return;
  if (!show.offer) setPrompt(show.status);
  const moves = unthinking(show);
  if (moves.length) passTimer = setTimeout(() => move(moves, true), 500 + 1500 * Math.random() ** 2);
  else setYourTurn(Boolean(show.offer ?? show.curtain));
  if (show.curtain && !moves.length) lowerCurtain(show.curtain);
  if (show.offer) startAsking(show.offer);
}

/**
 * After a refusal nothing is sent again by itself, so even an automatic move gets a button.
 * @param {Show} show
 */
function offerByHand({ offer, curtain }) {
  answered = false;
  if (curtain) lowerCurtain(curtain);
  if (!offer) return;
  const carryOn = { label: "Carry on", moves: offer.automatic, clicks: [], tone: "main" };
  startAsking(offer.gestures.length ? offer : { ...offer, gestures: [carryOn] });
}

/**
 * @param {string[]} moves
 * @param {boolean} automatic
 */
function move(moves, automatic) {
  if (!latest || answered) return;
  clearTimeout(passTimer);
  answered = connection.send({ type: "move", ply: latest.ply, moves, automatic });
  if (!automatic) actedAt = performance.now();
  hideTip();
  stopAsking();
  setYourTurn(false);
}

/** @param {import("../board/messages.js").Offer} offer */
function startAsking(offer) {
  gestures.present(offer);
  byId("hint").ariaDisabled = "false";
}

function stopAsking() {
  hideHints();
  gestures.present(null);
  byId("hint").ariaDisabled = "true";
}

function askForHints() {
  if (!latest || byId("hint").ariaDisabled === "true") toast("A hint is for your own move.");
  else if (!byId("hints").hidden) hideHints();
  else if (connection.send({ type: "hint", ply: latest.ply })) showThinking();
}

/** @param {Extract<import("../board/messages.js").Message, {type: "hints"}>} message */
function takeHints({ ply, hints, detail }) {
  if (ply !== latest?.ply || byId("hints").hidden) return;
  if (!detail) return showHints(hints, (moves) => gestures.make(moves));
  hideHints();
  toast(detail);
}

function afterDraw() {
  showBadges();
  fillName();
}

/** @param {NonNullable<Show["curtain"]>} curtain */
function lowerCurtain(curtain) {
  byId("curtain-name").textContent = curtain.name;
  byId("curtain-pass").hidden = !curtain.decline.length;
  byId("curtain").hidden = false;
  byId("curtain-raise").focus();
}

/** @param {string | undefined} html */
function showResult(html) {
  const result = byId("result");
  result.innerHTML = html ?? "";
  result.hidden = !html;
  byId("show-result").hidden = true;
  byId("board").inert = Boolean(html);
  if (document.activeElement === document.body || byId("board").contains(document.activeElement)) {
    all("h2", result)[0]?.focus();
  }
  const rematch = result.querySelector("[data-rematch]");
  if (watch && rematch instanceof HTMLAnchorElement) location.assign(`${rematch.href}?watch`);
}

function showPassing() {
  for (const button of all("#keep-passing")) button.ariaPressed = String(passing.has(ownSeat));
}

function togglePassing() {
  if (!passing.delete(ownSeat)) passing.add(ownSeat);
  if (passing.has(ownSeat)) toast("You pass every chance to answer until your turn.");
  showPassing();
  if (latest?.offer?.decline.length && passing.has(ownSeat)) move(latest.offer.decline, true);
  else if (latest && !unthinking(latest).length) clearTimeout(passTimer);
}

/** A private link carries its token in the fragment, which no server or proxy logs. */
function claimSeat() {
  const token = location.hash.slice(1);
  if (token && connection.send({ type: "claim", token })) history.replaceState(null, "", path);
}

/** @type {Record<string, () => void>} */
const buttons = {
  hint: askForHints,
  "keep-passing": togglePassing,
  "curtain-raise": () => connection.send({ type: "raise-curtain", seat: latest?.curtain?.seat }),
  "curtain-pass": () => move(latest?.curtain?.decline ?? [], false),
  "show-result": () => showResult(latest?.result),
  "take-back": () => {
    actedAt = performance.now();
    passing.clear();
    stage.hurry();
    if (latest) connection.send({ type: "take-back", ply: latest.ply });
  },
};

// The server may answer between the two halves of a double click, which must still act once.
addEventListener(
  "click",
  (event) => {
    if (event.detail > 1 && performance.now() - actedAt < DOUBLE_CLICK) event.stopPropagation();
  },
  true,
);
addEventListener("click", (event) => {
  buttons[closest(event, "button")?.id ?? ""]?.();
  if (closest(event, "[data-dismiss]")) {
    byId("result").hidden = true;
    byId("board").inert = false;
    byId("show-result").hidden = false;
    byId("show-result").focus();
  }
});
addEventListener("hashchange", claimSeat);

tickPrefs();
startFrame(stage);
startControls(
  (message) => connection.send(message),
  () => ownSeat,
);
