from contextlib import closing

from playwright.sync_api import expect

from tests.browser.driving import PHONE
from tests.server.clients import until
from tests.server.notifications.stand_ins import PushService
from tests.server.running import Server

# A browser under test has no push service, so it hands out the stand-in's subscription.
PUSH_MANAGER = """made => {
  const subscription = { ...made, toJSON: () => made, unsubscribe: () => delete localStorage.on };
  Object.defineProperty(Notification, "permission", { value: "granted" });
  Notification.requestPermission = async () => "granted";
  PushManager.prototype.getSubscription = async () => (localStorage.on ? subscription : null);
  PushManager.prototype.subscribe = async () => (localStorage.on = 1) && subscription;
}"""


def test_notifications_are_turned_on_tried_and_turned_off(visit, tmp_path):
    page = visit(PHONE)
    with (
        closing(PushService()) as push,
        Server(tmp_path / "data", "--push-service", push.origin) as server,
    ):
        inbox = push.inbox()
        page.add_init_script(f"({PUSH_MANAGER})({inbox.subscription})")
        page.goto(f"{server.url}/me")

        page.get_by_role("button", name="Turn on notifications").dblclick()
        expect(page.locator("#push-state")).to_have_text("Notifications are on.")
        page.reload()
        page.get_by_role("button", name="Send a test").click()
        (notice,) = until(lambda: inbox.received)

        (worker,) = page.context.service_workers
        shown = worker.evaluate(
            """notice => new Promise((shown) => {
              registration.showNotification = async (title, { body }) => shown([title, body]);
              dispatchEvent(new PushEvent("push", { data: JSON.stringify(notice) }));
            })""",
            notice,
        )
        assert shown == [notice["title"], notice["text"]]

        expect(page.locator("#notifications")).not_to_have_attribute("aria-busy", "true")
        page.get_by_role("button", name="Turn off").click()
        expect(page.locator("#push-state")).to_have_text("Notifications are off.")
        assert page.request.post(f"{server.url}/me/push/trial").status == 404
