/** The chat: its lines, how many are unread, and a draft that stays until the server has it. */

import { append } from "../board/log.js";
import { byId, make, toast } from "../common/dom.js";
import { recall, remember } from "../common/storage.js";

const LAST_READ = `chat${location.pathname}`;
const PREVIEW = 80;
const field = /** @type {HTMLInputElement} */ (byId("chat-text"));

/** @type {string[]} What the players have said, as against the table's own news. */
let spoken = [];
let read = 0;
/** @type {string | null} */
let sending = null;

/**
 * @param {import("../board/messages.js").ChatLine[]} lines
 * @param {boolean} fresh The chat so far.
 */
export function showChat(lines, fresh) {
  const items = lines.map(([seat, name, text]) => {
    const item = make("p", text, seat === null ? "news" : "");
    if (seat !== null) item.prepend(make("bdi", name));
    return item;
  });
  append(byId("chat"), items, fresh);
  const said = lines.filter(([seat]) => seat !== null).map(([, name, text]) => `${name}: ${text}`);
  spoken = fresh ? said : [...spoken, ...said];
  if (fresh) read = readEarlier();
  const last = said.at(-1);
  if (last && !fresh && !isInSight()) toast(last.length > PREVIEW ? `${last.slice(0, PREVIEW)}…` : last);
  showUnread();
}

/** The server sends only the latest lines, so a count alone may point at the wrong one. */
function readEarlier() {
  const [count, last] = JSON.parse(recall(LAST_READ) || "[0]");
  return spoken[count - 1] === last ? count : spoken.lastIndexOf(last) + 1;
}

const isInSight = () => Boolean(byId("chat").offsetParent);

function showUnread() {
  if (isInSight() && read < spoken.length) {
    read = spoken.length;
    remember(LAST_READ, JSON.stringify([read, spoken.at(-1)]));
  }
  const unread = spoken.length - read;
  byId("side-name").textContent = unread ? "Chat" : "Log";
  Object.assign(byId("unread"), { textContent: unread, hidden: !unread });
}

/** @param {(message: object) => boolean} request */
export function startChat(request) {
  byId("chat-form").addEventListener("submit", (event) => {
    event.preventDefault();
    const text = field.value;
    if (text.trim() && text !== sending && request({ type: "chat", text })) sending = text;
  });
  new ResizeObserver(showUnread).observe(byId("chat"));
}

/**
 * The server has saved the message under way, or has not. Whether there was one.
 * @param {boolean} saved
 */
export function settleChat(saved) {
  const text = sending;
  sending = null;
  if (saved && text && field.value.startsWith(text)) field.value = field.value.slice(text.length);
  return text !== null;
}
