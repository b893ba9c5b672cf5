"""Who made a request. The gate works it out once, from the device's cookie."""

from dataclasses import dataclass

from sqlalchemy import Connection
from starlette.requests import HTTPConnection

from conjury.server.model import digest
from conjury.server.refusal import Refusal
from conjury.server.store import Store
from conjury.server.store.people import devices, profiles
from conjury.server.store.people.devices import Device
from conjury.server.store.people.profiles import Person

DEVICE_COOKIE = "conjury_device"

# In order: each browser also claims to be those after it.
_BROWSERS = {
    "FBAN": "Facebook",
    "FB_IAB": "Facebook",
    "Instagram": "Instagram",
    "; wv)": "An app's browser",
    "Edg": "Edge",
    "SamsungBrowser": "Samsung Internet",
    "Firefox": "Firefox",
    "FxiOS": "Firefox",
    "CriOS": "Chrome",
    "Chrome": "Chrome",
    "Safari": "Safari",
    "Mobile": "An app's browser",
}
_SYSTEMS = {
    "iPhone": "iPhone",
    "iPad": "iPad",
    "Android": "Android",
    "CrOS": "ChromeOS",
    "Windows": "Windows",
    "Macintosh": "Mac",
    "Linux": "Linux",
}


@dataclass(frozen=True)
class Visitor:
    """`cookie` is a new one, not yet sent, if the browser came with none or was signed out.

    `device` and `profile` are `None` until the browser first stores something: see `enrol`.
    """

    cookie: str
    has_cookie: bool
    device: Device | None = None
    profile: Person | None = None

    @property
    def device_id(self) -> str:
        return digest(self.cookie)

    @property
    def person(self) -> str:
        """The id under which their seats and all else are stored. Pages show only the handle."""
        return self.profile.id if self.profile else self.device_id

    @property
    def name(self) -> str:
        return self.profile.name if self.profile else ""

    @property
    def is_host(self) -> bool:
        return self.device is not None and self.device.is_host


def visitor_of(connection: HTTPConnection) -> Visitor:
    visitor: Visitor = connection.state.visitor
    return visitor


def profile_of(connection: HTTPConnection) -> Person:
    profile = visitor_of(connection).profile
    if profile is None:
        raise Refusal(404, "This browser has no profile yet.")
    return profile


async def enrol(connection: HTTPConnection, name: str = "") -> str:
    """The visitor's id, to store something under. Call it first, so that they have a profile.

    `name` is what they called themselves, and is taken if they have none. An answer over HTTP must
    then pass through `with_device`, in case the cookie is new.
    """
    visitor, label = visitor_of(connection), device_label(connection)

    def write(database: Connection) -> None:
        devices.enrol(database, visitor.device_id, label)
        profiles.offer_name(database, visitor.person, name)

    if visitor.profile is None or (name and not visitor.name):
        store: Store = connection.app.state.store
        await store.run(write)
    return visitor.person


def device_label(connection: HTTPConnection) -> str:
    """Enough to tell one's own devices apart, such as "Safari on iPhone"."""
    agent = connection.headers.get("user-agent", "")
    browser = next((name for sign, name in _BROWSERS.items() if sign in agent), "A program")
    system = next((name for sign, name in _SYSTEMS.items() if sign in agent), None)
    return f"{browser} on {system}" if system else browser
