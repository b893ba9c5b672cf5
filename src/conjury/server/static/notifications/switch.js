/** Turns Web Push on and off for this browser. */

import { byId } from "../common/dom.js";
import { ask, causeOf } from "../common/requests.js";

const section = byId("notifications");
let stored = section.dataset.endpoint; // what the server has for this device

/** Why this browser cannot be notified, if it cannot. */
function obstacle() {
  if (!isSecureContext) return "Browsers allow notifications only over HTTPS, which this server lacks.";
  if (!("PushManager" in window && "serviceWorker" in navigator)) {
    return "This browser has no notifications. On an iPhone or iPad, choose Share, then Add to Home Screen, and turn them on there.";
  }
  return Notification.permission === "denied" ? "Notifications from this site are blocked in your browser’s settings." : "";
}

async function subscription() {
  const worker = await navigator.serviceWorker.getRegistration();
  return worker?.pushManager.getSubscription();
}

async function show() {
  const why = obstacle();
  const isOn = !why && Boolean(stored) && (await subscription())?.endpoint === stored;
  byId("push-state").textContent = why || `Notifications are ${isOn ? "on" : "off"}.`;
  byId("push-on").hidden = isOn || Boolean(why);
  byId("push-off").hidden = byId("push-trial").hidden = !isOn;
}

async function turnOn() {
  if ((await Notification.requestPermission()) !== "granted") return; // first: Safari needs the tap
  await navigator.serviceWorker.register("/service-worker.js");
  const { pushManager } = await navigator.serviceWorker.ready;
  const { key } = await ask("/me/push/key", {});
  await (await pushManager.getSubscription())?.unsubscribe(); // it may be for another key
  const made = await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: key });
  await ask("/me/push", made.toJSON());
  stored = made.endpoint;
}

async function turnOff() {
  await ask("/me/push/stop", {});
  stored = "";
  await (await subscription())?.unsubscribe();
}

/** @type {Record<string, () => Promise<unknown>>} */
const actions = { "push-on": turnOn, "push-off": turnOff, "push-trial": () => ask("/me/push/trial", {}) };

for (const [id, action] of Object.entries(actions)) {
  byId(id).addEventListener("click", async () => {
    if (section.ariaBusy) return;
    section.ariaBusy = "true";
    const problem = await action().then(() => "", causeOf);
    Object.assign(byId("push-problem"), { textContent: problem, hidden: !problem });
    await show();
    section.ariaBusy = null;
    if (byId(id).hidden) byId(id === "push-on" ? "push-off" : "push-on").focus();
  });
}

show();
