"""Where a PostgreSQL database is. Its password is never shown."""

from conjury.engine.errors import OptionError
from conjury.engine.extras import require

_SCHEMES = ("postgresql://", "postgres://")


class PostgresUrl:
    """`parts` are libpq's connection parameters."""

    def __init__(self, url: str) -> None:
        if not url.startswith(_SCHEMES):
            raise _malformed()
        # libpq would take the rest of such a password for the host, and quote that in its errors.
        login, _, _ = url.partition("://")[2].rpartition("@")
        if "@" in login or "/" in login:
            raise _malformed()
        require("postgres", "PostgreSQL", "psycopg")
        from psycopg import ProgrammingError
        from psycopg.conninfo import conninfo_to_dict

        try:
            self.parts = conninfo_to_dict(url)
        except (ProgrammingError, UnicodeError):
            raise _malformed() from None  # its own words quote the URL
        if not str(self.parts.get("port", "")).replace(",", "0").zfill(1).isdecimal():
            raise _malformed()  # a user and password with no host

    def __repr__(self) -> str:
        name, host, port = (self.parts.get(part) for part in ("dbname", "host", "port"))
        where = f" at {host}{f':{port}' if port else ''}" if host else ""
        return f"PostgreSQL's database{f' {name}' if name else ''}{where}"


def _malformed() -> OptionError:
    return OptionError(
        "The database's URL must be like postgresql://USER:PASSWORD@HOST:5432/NAME. "
        "Within a part, write @ as %40, / as %2F and % as %25."
    )
