/** Who is at the table, the clock, chat, and the buttons that depend on them. */

import { all, byId, make } from "../common/dom.js";
import { append } from "../board/log.js";

/** @type {import("../board/messages.js").Room | null} */
let room = null;
let received = 0;

/** @param {import("../board/messages.js").Room} latest */
export function showRoom(latest) {
  room = latest;
  received = Date.now();
  showBanner(room.trouble);
  const shown = {
    watching: !room.seated,
    "chat-form": room.seated,
    "take-back": room.mayTakeBack,
    "no-curtain": room.sharing,
    "hints-on": room.hints && room.amongPeople,
    hint: room.hints && room.playing && !room.stoodIn,
    back: room.stoodIn,
  };
  for (const [id, visible] of Object.entries(shown)) byId(id).hidden = !visible;
  for (const element of all("[data-needs]")) {
    element.hidden = !(element.dataset.needs === "seat" ? room.seat !== null : room.playing);
  }
  for (const element of all("#keep-passing")) element.hidden = !room.playing || room.stoodIn;
  showBadges();
  tick();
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

/**
 * @param {[seat: number | null, name: string, text: string][]} lines
 * @param {boolean} fresh
 */
export function showChat(lines, fresh) {
  const items = lines.map(([seat, name, text]) => {
    const item = make("p", text, seat === null ? "news" : "");
    if (seat !== null) item.prepend(make("bdi", name));
    return item;
  });
  append(byId("chat"), items, fresh);
  if (!fresh && !byId("chat").offsetParent) byId("unread").hidden = false;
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
  if (room.absent) replace.textContent = `Let a bot stand in for ${room.absent.name}`;
}

/** @param {number} seconds */
function duration(seconds) {
  const minutes = Math.floor(seconds / 60);
  if (minutes >= 60) return `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
  return `${minutes}:${String(seconds % 60).padStart(2, "0")}`;
}

setInterval(tick, 500);
