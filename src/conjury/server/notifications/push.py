"""Web Push. Its libraries are large, so they are imported only once someone subscribes."""

import json
import re
from base64 import urlsafe_b64encode
from collections.abc import Sequence
from dataclasses import asdict
from typing import Any
from urllib.parse import urlsplit

from conjury.engine import ConjuryError, Json
from conjury.engine.wording import quoted
from conjury.server.notifications.message import Delivery, Notification
from conjury.server.refusal import Refusal

# A browser names the address that we post to, so only these are trusted: Chrome's and Android's,
# Firefox's, Safari's and Edge's.
_KNOWN_SERVICES = re.compile(
    r"https://(fcm\.googleapis\.com"
    r"|([a-z0-9-]+\.)+(push\.services\.mozilla\.com|push\.apple\.com|notify\.windows\.com))"
)
_ENDPOINT = re.compile(r"(https?://[a-z0-9.:-]+)/[!-~]{0,2000}")
_KEPT_SECONDS = 24 * 3600  # by the service, for a device that is switched off


def is_push_service(endpoint: str, own_services: Sequence[str]) -> bool:
    found = _ENDPOINT.fullmatch(endpoint)
    return found is not None and bool(
        found[1] in own_services or _KNOWN_SERVICES.fullmatch(found[1])
    )


def origin_of(service: str) -> str:
    found = _ENDPOINT.fullmatch(f"{service.lower()}/")
    if found is None:
        raise ConjuryError(
            f"--push-service takes an origin like https://push.example.org, not {quoted(service)}."
        )
    return found[1]


def check_subscription(subscription: Json, own_services: Sequence[str]) -> None:
    from pywebpush import WebPusher, WebPushException

    if not is_push_service(subscription["endpoint"], own_services):
        raise Refusal(422, "This browser uses a push service that the server does not know.")
    try:
        WebPusher(subscription).encode(b"trial")
    except (ValueError, IndexError, WebPushException):
        raise Refusal(422, "The keys of that subscription are not valid.") from None


def new_private_key() -> str:
    """The server's VAPID key, by which the services know that a push is ours."""
    from py_vapid import Vapid

    vapid = Vapid()
    vapid.generate_keys()
    return str(vapid.private_pem().decode())


def public_key_of(private_key: str) -> str:
    from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
    from py_vapid import Vapid

    key = Vapid.from_pem(private_key.encode()).public_key
    point = key.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
    return urlsafe_b64encode(point).decode().rstrip("=")


async def send_push(
    subscription: Json, notification: Notification, private_key: str, site: str
) -> Delivery:
    from aiohttp import ClientConnectorError, ClientError, ClientSession, TraceConfig
    from py_vapid import Vapid
    from pywebpush import WebPushException, webpush_async

    async def refuse_redirect(*_: Any) -> None:
        raise ClientError("A redirect could lead anywhere.")

    tracing = TraceConfig()
    tracing.on_request_redirect.append(refuse_redirect)
    host = urlsplit(site).hostname or ""
    try:
        async with ClientSession(trace_configs=[tracing]) as session:
            await webpush_async(
                subscription,
                json.dumps(asdict(notification)),
                Vapid.from_pem(private_key.encode()),
                {"sub": f"https://{host if '.' in host else 'localhost'}"},
                ttl=_KEPT_SECONDS,
                aiohttp_session=session,
            )
    except WebPushException as error:
        status = error.response.status
        if status in (404, 410):
            return Delivery.ADDRESS_GONE
        return Delivery.TRY_LATER if status == 429 or status >= 500 else Delivery.FAILED
    except ClientConnectorError:
        return Delivery.TRY_LATER
    except ClientError:
        return Delivery.FAILED
    return Delivery.SENT
