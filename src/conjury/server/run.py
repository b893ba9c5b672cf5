"""Listening: the socket, the addresses to print, and a process tuned for many live tables."""

import gc
import ipaddress
import logging
import socket
import sys
from contextlib import suppress
from urllib.parse import urlsplit

import uvicorn
from fastapi import FastAPI
from websockets import http11

from conjury.engine.errors import OptionError
from conjury.engine.wording import quoted
from conjury.server.settings import Limits
from conjury.server.web.common.context import LOOPBACK_NAMES

_UNREAD_MILLISECONDS = 120_000
_LONGEST_HEADER = 256 * 1024  # a browser also sends the cookies of every other app on this host


class Address:
    """A socket that already listens, and the URLs by which it is known."""

    def __init__(self, host: str, port: int, public_url: str = "") -> None:
        public = _checked(public_url)
        try:
            family = socket.AF_INET6 if ":" in host else socket.AF_INET
            both = family == socket.AF_INET6 and socket.has_dualstack_ipv6()
            self.socket = socket.create_server(
                (host, port), family=family, backlog=2048, dualstack_ipv6=both
            )
        except (OSError, UnicodeError) as error:
            cause = str(getattr(error, "strerror", None) or error).split(" (")[0]
            raise OptionError(
                f"Cannot listen on {quoted(host)}, port {port}: {cause}. "
                "Choose another --host or --port."
            ) from error
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        if hasattr(socket, "TCP_USER_TIMEOUT"):  # or closing would wait for ever on a non-reader
            self.socket.setsockopt(
                socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, _UNREAD_MILLISECONDS
            )
        bound, port = self.socket.getsockname()[:2]
        ip = ipaddress.ip_address(bound.partition("%")[0])
        own = ("::1" if ip.version == 6 else "127.0.0.1") if ip.is_unspecified else bound
        self.own_url = _url(own, port)
        self.share_url = public
        self.hosts: frozenset[str] = frozenset()
        if ip.is_loopback:
            self.hosts = LOOPBACK_NAMES | {bound, host.lower(), urlsplit(public).hostname or bound}
        elif not public and not ip.is_unspecified:
            self.share_url = _url(bound, port)
        elif not public:
            has_ipv4 = both or family == socket.AF_INET
            self.share_url = _url(_network_address() if has_ipv4 else socket.gethostname(), port)


def _url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def _checked(public_url: str) -> str:
    url = public_url.strip().rstrip("/").lower()
    with suppress(ValueError):
        parts = urlsplit(url)
        if not url or (parts.scheme in ("http", "https") and parts.hostname and not parts.path):
            return url
    raise OptionError(
        f"--public-url must be like https://games.example.org, with no path, not {quoted(url)}."
    )


def _network_address() -> str:
    """This machine's address on its network. Connecting a UDP socket picks a route, and sends
    nothing; the address is one reserved for documentation."""
    with suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        probe.connect(("192.0.2.1", 9))
        return str(probe.getsockname()[0])
    return socket.gethostname()


def run(app: FastAPI, address: Address, limits: Limits) -> None:
    """Serve until interrupted."""
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s", level=logging.WARNING)
    logging.getLogger("conjury.cardfiles").setLevel(logging.ERROR)  # its notes are for the uploader
    http11.MAX_LINE_LENGTH = max(http11.MAX_LINE_LENGTH, _LONGEST_HEADER)
    config = uvicorn.Config(
        app,
        log_config=None,
        access_log=False,
        server_header=False,
        ws="websockets-sansio",
        # Twice the limit, so that a frame a little past it is refused in words.
        ws_max_size=2 * limits.frame_bytes,
        # Compression costs far more memory than the rest of a socket, and mixes secrets with chat.
        ws_per_message_deflate=False,
        timeout_graceful_shutdown=3,
    )
    config.load()
    _tune(limits)
    with suppress(KeyboardInterrupt):
        uvicorn.Server(config).run([address.socket])


def _tune(limits: Limits) -> None:
    # A collection stalls every table, so spare it the imports and make it rare. Even a young one
    # walks the position and boards of each table that has moved, and finds almost nothing to free.
    gc.collect()
    gc.freeze()
    gc.set_threshold(200_000, 10, 10)
    # The writer thread needs the interpreter back after each statement.
    sys.setswitchinterval(0.001)
    with suppress(ImportError, ValueError, OSError):
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = 2 * limits.sockets if hard < 0 else min(2 * limits.sockets, hard)
        if 0 <= soft < wanted:
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
