"""What the host of a server can set. docs/hosting.md lists the limits."""

import os
from collections.abc import Iterable
from dataclasses import dataclass, field, fields, replace
from pathlib import Path

from conjury.engine.checks import whole_number
from conjury.engine.errors import OptionError
from conjury.engine.wording import unknown
from conjury.server.agents import Agents
from conjury.server.notifications.mail import MailServer
from conjury.server.postgres_url import PostgresUrl


@dataclass(frozen=True)
class Limits:
    body_bytes: int = 1024 * 1024
    frame_bytes: int = 16 * 1024
    backlog_bytes: int = 2 * 1024 * 1024
    name_length: int = 32
    chat_length: int = 500
    chat_per_minute: int = 30
    requests_per_second: int = 1000
    messages_per_second: int = 50
    moves_at_once: int = 100
    open_tables: int = 20_000
    sockets: int = 4000
    sockets_per_table: int = 100
    bot_workers: int = min(os.cpu_count() or 1, 4)
    bot_queue: int = 200
    bot_milliseconds: int = 1000
    agent_workers: int = min(os.cpu_count() or 1, 2)
    agent_seconds: int = 30
    away_seconds: int = 60
    coach_workers: int = min(os.cpu_count() or 1, 4)
    coach_effort: int = 100
    hint_milliseconds: int = 2500
    hints_per_minute: int = 20
    hint_queue: int = 20
    review_queue: int = 20
    record_bytes: int = 32 * 1024 * 1024
    uploads: int = 5000
    uploads_per_minute: int = 30
    saved_sets: int = 500
    saved_versions: int = 5000
    pictures: int = 5000
    own_pictures: int = 500
    picture_queue: int = 8
    print_cards: int = 1000
    print_seconds: int = 300
    print_queue: int = 4
    balance_workers: int = min(os.cpu_count() or 1, 2)
    balance_queue: int = 10
    balance_games: int = 500_000
    balance_seconds: int = 900
    balance_results: int = 500
    lease_seconds: int = 4
    open_challenges: int = 20
    wrong_guesses: int = 10
    wrong_passphrases: int = 200
    notify_milliseconds: int = 2000
    notify_open_page_seconds: int = 300
    send_seconds: int = 20
    confirmations_per_day: int = 100

    def overridden(self, pairs: Iterable[str]) -> "Limits":
        """These limits, with each `NAME=NUMBER` applied."""
        names = [limit.name for limit in fields(self)]
        changes: dict[str, int] = {}
        for pair in pairs:
            name, _, text = (part.strip() for part in pair.partition("="))
            name = name.replace("-", "_")
            if name not in names:
                raise OptionError(unknown(name, "a limit", names))
            if name in changes:
                raise OptionError(f"The limit {name} is given twice.")
            number = int(text) if text.isdecimal() and len(text) < 12 else text
            changes[name] = whole_number(number, f"The limit {name}", 1)
        return replace(self, **changes)


@dataclass(frozen=True)
class Settings:
    """`share_url` is the address that friends can reach, where it is not the one in the browser.

    `hosts` are the names that the server answers to, or empty for any. `pace` scales the time that
    bots seem to take. `compile_command` runs beside the server, and installs the compiled engine.
    With a `database`, the folder `data` is not used.
    """

    data: Path
    limits: Limits = field(default_factory=Limits)
    share_url: str = ""
    hosts: frozenset[str] = frozenset()
    pace: float = 1.0
    compile_command: str = ""
    database: PostgresUrl | None = None
    passphrase: str = field(default="", repr=False)  # stored at the start, in place of any other
    mail: MailServer | None = None
    push_services: tuple[str, ...] = ()  # origins to trust, beside the browsers' own
    agents: Agents = field(default_factory=Agents)
