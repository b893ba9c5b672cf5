/** Who is at the table, the clock, and the buttons that depend on them. */

import { all, byId, make, toast } from "../common/dom.js";

/** @type {import("../board/messages.js").Room | null} */
let room = null;
let received = 0;

/** The seat whose side is shown, if any. */
export const shownSeat = () => room?.seat ?? undefined;

/** @param {import("../board/messages.js").Room} latest */
export function showRoom(latest) {
  if (room?.rated && !latest.rated && latest.seated) toast(latest.rating);
  room = latest;
  received = Date.now();
  showBanner(room.trouble);
  const shown = {
    watching: !room.seated,
    "chat-form": room.seated,
    "take-back": room.mayTakeBack,
    "no-curtain": room.sharing,
    "hide-side": room.mayHide,
    "choose-side": room.mayLook.length,
    "hints-on": room.hints && room.amongPeople,
    "stand-ins": room.standIns,
    hint: room.hints && room.playing && !room.stoodIn,
    back: room.stoodIn,
    forfeits: room.rated && room.playing,
  };
  for (const [id, visible] of Object.entries(shown)) byId(id).hidden = !visible;
  for (const element of all("[data-needs]")) {
    element.hidden = !(element.dataset.needs === "seat" ? room.seat !== null : room.playing);
  }
  for (const element of all("#keep-passing")) {
    element.hidden = !room.playing || room.stoodIn;
    element.ariaPressed = String(room.passing);
  }
  setText("stand-ins", room.standIns);
  setText("bot-note", room.botNote);
  setText("rating-line", room.rating);
  for (const flag of all("#rated")) {
    Object.assign(flag, { textContent: room.rated ? "Rated" : "Unrated", hidden: false });
    flag.dataset.tip = room.rating;
  }
  showTakeBack(room);
  byId("sides-list").replaceChildren(...room.mayLook.map(lookButton));
  showBadges();
  tick();
}

/**
 * Writing the same text again would have a screen reader say it again.
 * @param {string} id
 * @param {string} text
 */
function setText(id, text) {
  if (byId(id).textContent !== text) byId(id).textContent = text;
}

/** @param {import("../board/messages.js").Room} latest */
function showTakeBack({ mayTakeBack: player, seat }) {
  if (!player) return;
  const label = seat === null ? `Take back ${player.name}'s move` : "Take back";
  byId("take-back").ariaLabel = label;
  byId("take-back").dataset.seat = String(player.seat);
  setText("take-back-label", label);
}

/** @param {import("../board/messages.js").Player} player */
function lookButton({ seat, name }) {
  const button = make("button", `I am ${name}`, "button");
  Object.assign(button.dataset, { send: "raise-curtain", seat, close: "" });
  return button;
}

export function showBadges() {
  for (const plate of all("[data-plate]")) {
    const seat = Number(plate.dataset.plate);
    const badge = room?.badges[seat] || (seat === room?.seat && !plate.closest(".lobby") && "you");
    if (badge) plate.dataset.badge = badge;
    else delete plate.dataset.badge;
  }
}

/** @param {string} text */
export function showBanner(text) {
  Object.assign(byId("banner"), { textContent: text, hidden: !text });
}

function tick() {
  if (!room) return;
  const passed = (Date.now() - received) / 1000;
  const clock = byId("clock");
  clock.hidden = room.clock === null;
  if (room.clock !== null) {
    const left = Math.max(0, Math.round(room.clock - passed));
    clock.textContent = duration(left);
    clock.classList.toggle("low", left <= 10);
  }
  const replace = byId("replace");
  replace.hidden = !room.absent || passed < room.absent.wait;
  if (room.absent) setText("replace", `Let a bot stand in for ${room.absent.name}`);
}

/** @param {number} seconds */
function duration(seconds) {
  const [minutes, hours] = [Math.floor(seconds / 60), Math.floor(seconds / 3600)];
  if (hours >= 24) return `${Math.floor(hours / 24)} d ${hours % 24} h`;
  if (hours) return `${hours} h ${minutes % 60} min`;
  return `${minutes}:${String(seconds % 60).padStart(2, "0")}`;
}

setInterval(tick, 500);
