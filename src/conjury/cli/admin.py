"""`conjury admin`: the host's tools. They work beside a running server, which hears at once.

The server's modules are slow to import, so each command imports what it needs.
"""

import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from conjury.cli.screen import Screen
from conjury.cli.storage import DatabaseOption, DataOption, place_of
from conjury.engine.errors import OptionError
from conjury.engine.wording import counted, quoted

if TYPE_CHECKING:
    from sqlalchemy import Connection

app = typer.Typer(no_args_is_help=True, help="The host's tools: people, tables and a passphrase.")

Who = Annotated[str, typer.Argument(metavar="PERSON", help="Their name, or their id.")]
PublicUrl = Annotated[str, typer.Option(help="The server's address, to print a link as well.")]


@contextmanager
def writing(data: Path | None, database: str | None) -> Iterator["Connection"]:
    """One transaction."""
    from conjury.server.store.places import open_existing

    with (
        closing(open_existing(place_of(data, database))) as opened,
        opened.explained("Cannot write to the database"),
        opened.writing() as connection,
    ):
        yield connection


@app.command()
def host(
    revoke: Annotated[
        bool, typer.Option("--revoke", help="Take the tools away from every device.")
    ] = False,
    public_url: PublicUrl = "",
    data: DataOption = None,
    database: DatabaseOption = None,
) -> None:
    """Print a code that opens the host's page on one device."""
    from conjury.server.store.people import codes, moderation

    if revoke:
        with writing(data, database) as connection:
            count = moderation.dismiss_hosts(connection)
        Screen().say(f"Took the host's tools away from {counted(count, 'device')}.")
        return
    with writing(data, database) as connection:
        code = codes.issue(connection, codes.CodeKind.HOST, None)
    _hand_out(code, public_url, "It works once, within an hour.")


@app.command()
def passphrase(
    remove: Annotated[bool, typer.Option("--remove", help="Let anyone in again.")] = False,
    ask_everyone: Annotated[
        bool, typer.Option("--ask-everyone", help="Those who are in must type the new one too.")
    ] = False,
    data: DataOption = None,
    database: DatabaseOption = None,
) -> None:
    """Set the passphrase that keeps strangers out. It is asked for, or read from standard input."""
    from conjury.server.store.people import moderation
    from conjury.server.store.people.passphrase import hashed

    if remove and ask_everyone:
        raise OptionError("With --remove there is no passphrase to ask everyone for.")
    stored = None if remove else hashed(_typed_passphrase())
    with writing(data, database) as connection:
        moderation.set_passphrase(connection, stored, ask_everyone)
    Screen().say(
        "Anyone who can reach the server may come in." if remove else "The passphrase is set."
    )


@app.command()
def rename(
    person: Who, name: str, data: DataOption = None, database: DatabaseOption = None
) -> None:
    """Rename a person, also on their seats and in the chat."""
    from conjury.server.settings import Limits
    from conjury.server.store.people import moderation, profiles
    from conjury.server.tables.text import one_line

    name = one_line(name, "A name", Limits.name_length)
    with writing(data, database) as connection:
        moderation.rename(connection, profiles.called(connection, person), name)
    Screen().say(f"{quoted(person)} is now called {quoted(name)}.")


@app.command()
def bar(person: Who, data: DataOption = None, database: DatabaseOption = None) -> None:
    """Shut a person out. Their games stay."""
    from conjury.server.store.people import moderation, profiles

    with writing(data, database) as connection:
        moderation.set_barred(connection, profiles.called(connection, person), True)
    Screen().say(f"{quoted(person)} is barred. To keep a new browser out, set a new passphrase.")


@app.command()
def unbar(person: Who, data: DataOption = None, database: DatabaseOption = None) -> None:
    """Let a barred person back in."""
    from conjury.server.store.people import moderation, profiles

    with writing(data, database) as connection:
        moderation.set_barred(connection, profiles.called(connection, person), False)
    Screen().say(f"{quoted(person)} may come in.")


@app.command()
def give_back(
    person: Who,
    sign_out: Annotated[
        bool, typer.Option("--sign-out", help="Also end their devices, codes and mail.")
    ] = False,
    public_url: PublicUrl = "",
    data: DataOption = None,
    database: DatabaseOption = None,
) -> None:
    """Print a code that gives someone their profile back."""
    from conjury.server.store.people import moderation, profiles

    with writing(data, database) as connection:
        code = moderation.give_back(connection, profiles.called(connection, person), sign_out)
    _hand_out(code, public_url, "It works once, within 3 days. Whoever has it gets the profile.")


@app.command()
def remove_table(
    ids: Annotated[list[str], typer.Argument(metavar="ID...")],
    data: DataOption = None,
    database: DatabaseOption = None,
) -> None:
    """Remove tables, with their moves, chat and reviews."""
    from conjury.server.store import removal

    with writing(data, database) as connection:
        for table_id in set(ids):
            removal.remove_table(connection, table_id)
    Screen().say(f"Removed {counted(len(set(ids)), 'table')}.")


@app.command()
def remove_chat(
    ids: Annotated[list[int], typer.Argument(metavar="ID...", min=0, max=2**31 - 1)],
    data: DataOption = None,
    database: DatabaseOption = None,
) -> None:
    """Remove lines of chat."""
    from conjury.server.store import removal

    with writing(data, database) as connection:
        for line in set(ids):
            removal.remove_chat_line(connection, line)
    Screen().say(f"Removed {counted(len(set(ids)), 'line')}.")


@app.command()
def remove_picture(
    names: Annotated[list[str], typer.Argument(metavar="NAME...")],
    data: DataOption = None,
    database: DatabaseOption = None,
) -> None:
    """Remove pictures that were uploaded for cards."""
    from conjury.server.store import pictures

    with writing(data, database) as connection:
        for name in set(names):
            pictures.delete(connection, name)
    Screen().say(f"Removed {counted(len(set(names)), 'picture')}.")


@app.command()
def remove_upload(
    ids: Annotated[list[str], typer.Argument(metavar="ID...")],
    data: DataOption = None,
    database: DatabaseOption = None,
) -> None:
    """Remove uploaded records."""
    from conjury.server.store import uploads

    with writing(data, database) as connection:
        for upload_id in set(ids):
            uploads.delete(connection, upload_id)
    Screen().say(f"Removed {counted(len(set(ids)), 'upload')}.")


@app.command()
def remove_set(
    game: str, name: str, data: DataOption = None, database: DatabaseOption = None
) -> None:
    """Remove a saved card set, with all its versions."""
    from conjury.server.store import saved_sets

    with writing(data, database) as connection:
        saved_sets.delete(connection, game, name)
    Screen().say(f"Removed {quoted(name)}.")


def _typed_passphrase() -> str:
    """Never an argument, which the shell would keep and other users could list."""
    if not sys.stdin.isatty():
        return sys.stdin.readline()
    return str(typer.prompt("Passphrase", hide_input=True, confirmation_prompt=True))


def _hand_out(code: str, public_url: str, terms: str) -> None:
    if public_url:
        Screen().say(f"Open this link: {public_url.rstrip('/')}/join#{code}", terms)
    else:
        Screen().say(f"Open /join at the server's address, and type this code: {code}", terms)
