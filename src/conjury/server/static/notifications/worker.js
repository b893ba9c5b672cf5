/** The service worker. It shows what the server pushes, and caches nothing. */

/** @type {any} A worker's types cannot be loaded beside a page's. */
const worker = self;

worker.addEventListener("push", (/** @type {any} */ event) => {
  const { title, text, path } = event.data.json();
  // A table's new turn takes the place of its last.
  const options = { body: text, tag: path, renotify: true, data: path, icon: "/static/app/icon-192.png" };
  event.waitUntil(worker.registration.showNotification(title, options));
});

worker.addEventListener("notificationclick", (/** @type {any} */ event) => {
  event.notification.close();
  event.waitUntil(bringUp(new URL(event.notification.data, location.origin).href));
});

/** @param {string} url */
async function bringUp(url) {
  const pages = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
  const page = pages.find((/** @type {{ url: string }} */ each) => each.url === url);
  await (page ? page.focus() : worker.clients.openWindow(url));
}
