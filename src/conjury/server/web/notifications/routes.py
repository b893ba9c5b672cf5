"""A profile's notifications, and the links in a mail. Opening such a link changes nothing."""

import asyncio
from functools import partial
from pathlib import Path

from fastapi import APIRouter, Request, Response
from fastapi.responses import FileResponse, JSONResponse
from sqlalchemy import Connection

from conjury.engine import Json
from conjury.server.model import new_secret
from conjury.server.notifications import push
from conjury.server.notifications.mail import is_address
from conjury.server.notifications.message import Delivery, Notification
from conjury.server.notifications.notifier import Notifier
from conjury.server.refusal import Refusal
from conjury.server.store.notifications import addresses, subscriptions
from conjury.server.web.common.context import body_of, limits_of, registry_of, store_of, text_in
from conjury.server.web.common.responses import page, with_device
from conjury.server.web.common.visitor import enrol, visitor_of

router = APIRouter()

_WORKER = Path(__file__).parents[2] / "static" / "notifications" / "worker.js"
_TRIALS_A_MINUTE = 5


def notifier_of(request: Request) -> Notifier:
    notifier: Notifier = request.app.state.notifier
    return notifier


async def profile_section(request: Request) -> Json:
    visitor = visitor_of(request)

    def read(connection: Connection) -> Json:
        devices = subscriptions.of_person(connection, visitor.person)
        return {
            "endpoint": devices.pop(visitor.device_id, {}).get("endpoint", ""),
            "other_devices": len(devices),
            "mail": addresses.of_person(connection, visitor.person),
        }

    sends_mail = registry_of(request).settings.mail is not None
    return {**await store_of(request).ask(read), "sends_mail": sends_mail}


@router.get("/service-worker.js")
async def service_worker() -> Response:
    """It is at the root, so that it may bring any open page of ours to the front."""
    return FileResponse(_WORKER)


@router.post("/me/push/key")
async def push_key(request: Request) -> Json:
    store = store_of(request)
    if not (key := await store.ask(subscriptions.private_key)):
        fresh = await asyncio.to_thread(push.new_private_key)
        key = await store.run(partial(subscriptions.offer_private_key, key=fresh))
    return {"key": await asyncio.to_thread(push.public_key_of, key)}


@router.post("/me/push")
async def subscribe(request: Request) -> Response:
    body = await body_of(request)
    keys = body["keys"] if isinstance(body.get("keys"), dict) else {}
    subscription = {
        "endpoint": text_in(body, "endpoint"),
        "keys": {name: text_in(keys, name)[:128] for name in ("p256dh", "auth")},
    }
    own_services = registry_of(request).settings.push_services
    await asyncio.to_thread(push.check_subscription, subscription, own_services)
    person, device = await enrol(request), visitor_of(request).device_id
    await store_of(request).run(lambda c: subscriptions.add(c, device, person, subscription))
    return with_device(request, JSONResponse({}))


@router.post("/me/push/trial")
async def try_push(request: Request) -> Json:
    visitor, store = visitor_of(request), store_of(request)
    devices = await store.ask(partial(subscriptions.of_person, person=visitor.person))
    if visitor.device_id not in devices:
        raise Refusal(404, "Notifications are off on this device.")
    if not await store.allows(f"push trial {visitor.person}", _TRIALS_A_MINUTE):
        raise Refusal(429, f"The limit is {_TRIALS_A_MINUTE} tests a minute.")
    trial = Notification("Notifications work", "This is how you will hear of your turn.", "/mine")
    if await notifier_of(request).push(devices[visitor.device_id], trial) is not Delivery.SENT:
        raise Refusal(502, "Your browser's push service did not take it. Turn them off and on.")
    return {}


@router.post("/me/push/stop")
async def unsubscribe(request: Request) -> Json:
    device = visitor_of(request).device_id
    await store_of(request).run(partial(subscriptions.remove_device, device=device))
    return {}


@router.post("/me/mail")
async def ask_to_confirm(request: Request) -> Response:
    address = text_in(await body_of(request), "address").strip()
    if registry_of(request).settings.mail is None:
        raise Refusal(422, "The host has not set this server up to send mail.")
    if not is_address(address):
        raise Refusal(422, "That is not an address that we can write to, like ada@example.org.")
    person, store, token = await enrol(request), store_of(request), new_secret()
    most = limits_of(request).confirmations_per_day
    await store.run(lambda connection: addresses.count_request(connection, person, address, most))
    # It has no words of the asker's, who may be a stranger to the address.
    notification = Notification(
        "Confirm your address for Conjury",
        "To hear by mail when it is your turn, open this link within a day. "
        "If you did not ask for that, do nothing, and no such mail will come.",
        f"/mail/confirm/{token}",
    )
    if await notifier_of(request).mail(address, notification) is not Delivery.SENT:
        raise Refusal(502, "The mail could not be sent. Check the address, or try again later.")
    await store.run(lambda connection: addresses.propose(connection, person, address, token))
    return with_device(request, JSONResponse({}))


@router.post("/me/mail/stop")
async def remove_address(request: Request) -> Json:
    await store_of(request).run(partial(addresses.remove, person=visitor_of(request).person))
    return {}


@router.get("/mail/confirm/{token}")
async def confirm_page(request: Request) -> Response:
    return page(request, "notifications/link.html", step="confirm")


@router.post("/mail/confirm/{token}")
async def confirm(request: Request, token: str) -> Response:
    await store_of(request).run(partial(addresses.confirm, token=token))
    return page(request, "notifications/link.html", step="confirmed")


@router.get("/mail/stop/{token}")
async def stop_page(request: Request) -> Response:
    return page(request, "notifications/link.html", step="stop")


@router.post("/mail/stop/{token}")
async def stop(request: Request, token: str) -> Response:
    """A mail program's Unsubscribe button posts here too, with no cookie."""
    await store_of(request).run(partial(addresses.stop, token=token))
    return page(request, "notifications/link.html", step="stopped")
