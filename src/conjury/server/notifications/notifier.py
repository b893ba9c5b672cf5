"""Sends a notification to a person's devices and mail address, while everything else goes on."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine
from functools import partial
from typing import Any

from sqlalchemy import Connection

from conjury.engine import Json
from conjury.server.notifications.message import Delivery, Notification
from conjury.server.notifications.push import is_push_service, send_push
from conjury.server.settings import Settings
from conjury.server.store import Store
from conjury.server.store.notifications import addresses, subscriptions
from conjury.server.store.people import profiles

log = logging.getLogger("conjury")

_RETRY_AFTER = (1, 30, 300)  # seconds
_PUSHES_AT_ONCE = 50
_MAILS_AT_ONCE = 4  # providers allow few connections
_MOST_WAITING = 5000

Send = Callable[[Notification], Awaitable[Delivery]]


async def _always() -> bool:
    return True


class Notifier:
    def __init__(self, settings: Settings, store: Store) -> None:
        self._settings = settings
        self._store = store
        self._tasks: set[asyncio.Task[None]] = set()
        self._pushes = asyncio.Semaphore(_PUSHES_AT_ONCE)
        self._mails = asyncio.Semaphore(_MAILS_AT_ONCE)

    def tell(
        self,
        person: str,
        notification: Notification,
        still_holds: Callable[[], Awaitable[bool]] = _always,
    ) -> None:
        """Returns at once. A failed delivery is tried again only while it `still_holds`."""
        self._start(self._tell(person, notification, still_holds))

    async def mail(self, address: str, notification: Notification, stop_path: str = "") -> Delivery:
        assert self._settings.mail is not None
        return await self._in_time(
            self._mails, partial(self._settings.mail.send, address, notification, stop_path)
        )

    async def push(self, subscription: Json, notification: Notification) -> Delivery:
        if not is_push_service(subscription["endpoint"], self._settings.push_services):
            return Delivery.FAILED
        key = await self._store.ask(subscriptions.private_key)
        send = partial(send_push, subscription, notification, key, self._settings.share_url)
        delivery = await self._in_time(self._pushes, send)
        if delivery is Delivery.ADDRESS_GONE:
            await self._store.run(partial(subscriptions.remove, subscription=subscription))
        return delivery

    async def close(self) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    async def _tell(
        self, person: str, notification: Notification, still_holds: Callable[[], Awaitable[bool]]
    ) -> None:
        async def deliver(channel: str) -> None:
            for pause in (0, *_RETRY_AFTER):
                await asyncio.sleep(pause)
                send = (await self._channels(person)).get(channel)  # they may have said stop
                if not (send and await still_holds()):
                    return
                if await send(notification) is not Delivery.TRY_LATER:
                    return

        for channel in await self._channels(person):
            self._start(deliver(channel))

    async def _channels(self, person: str) -> dict[str, Send]:
        """Each way to reach them, by its device or address."""

        def read(connection: Connection) -> dict[str, Send]:
            profile = profiles.by_id(connection, person)
            if profile is None or profile.barred:
                return {}
            found: dict[str, Send] = {
                device: partial(self.push, subscription)
                for device, subscription in subscriptions.of_person(connection, person).items()
            }
            own = addresses.of_person(connection, person)
            if self._settings.mail and own and own.confirmed_at:
                stop_path = f"/mail/stop/{own.stop_token}"
                found[own.address] = partial(self.mail, own.address, stop_path=stop_path)
            return found

        return await self._store.ask(read)

    async def _in_time(
        self, slots: asyncio.Semaphore, send: Callable[[], Awaitable[Delivery]]
    ) -> Delivery:
        try:
            async with slots, asyncio.timeout(self._settings.limits.send_seconds):
                return await send()
        except TimeoutError:
            log.warning("A push service or the mail server did not answer in time")
            return Delivery.FAILED

    def _start(self, work: Coroutine[Any, Any, None]) -> None:
        if len(self._tasks) >= _MOST_WAITING:
            work.close()
            log.warning("A notification was dropped, since too many are waiting")
            return
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._finished)

    def _finished(self, task: asyncio.Task[None]) -> None:
        self._tasks.remove(task)
        if not task.cancelled() and (error := task.exception()):
            log.warning("A notification was not sent (%s)", type(error).__name__)
