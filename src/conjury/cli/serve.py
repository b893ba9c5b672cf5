"""`conjury serve`: the table."""

import webbrowser
from pathlib import Path
from threading import Thread
from typing import Annotated

import typer

from conjury import COMPILED
from conjury.cli.storage import DatabaseOption, DataOption, place_of


def serve(
    host: Annotated[
        str, typer.Option(help="Where to listen. 0.0.0.0 lets friends on your network in.")
    ] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free port.")] = 8000,
    data: DataOption = None,
    database: DatabaseOption = None,
    public_url: Annotated[
        str, typer.Option(help="The address that people type, if a proxy stands in front.")
    ] = "",
    passphrase: Annotated[
        str,
        typer.Option(
            envvar="CONJURY_PASSPHRASE",
            help="Keeps strangers out, also after later starts without it.",
        ),
    ] = "",
    smtp: Annotated[
        str,
        typer.Option(
            envvar="CONJURY_SMTP",
            metavar="URL",
            help="A mail server for notifications: smtp://USER:PASSWORD@HOST:587.",
        ),
    ] = "",
    mail_from: Annotated[
        str, typer.Option(envvar="CONJURY_MAIL_FROM", help="The address that mail comes from.")
    ] = "",
    push_service: Annotated[
        list[str] | None,
        typer.Option(metavar="ORIGIN", help="Trust one more push service. Repeatable."),
    ] = None,
    limit: Annotated[
        list[str] | None, typer.Option(metavar="NAME=NUMBER", help="Change a limit. Repeatable.")
    ] = None,
    bot_pace: Annotated[
        float, typer.Option(min=0, max=10, help="Scales the time that bots take over a move.")
    ] = 1.0,
    bot: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME=module:factory",
            help="Offer your own bot at the tables. GAME/NAME is for one game. Repeatable.",
        ),
    ] = None,
    open_browser: Annotated[bool, typer.Option("--open", help="Open a browser on it.")] = False,
    compile_with: Annotated[  # for `make play`
        str, typer.Option(hidden=True, help="A command that installs the compiled engine.")
    ] = "",
) -> None:
    """Serve the table, for a browser."""
    # The web libraries are slow to import, and no other command needs them.
    from conjury.server.agents import Agents
    from conjury.server.app import create_app
    from conjury.server.notifications.mail import MailServer
    from conjury.server.notifications.push import origin_of
    from conjury.server.run import Address, run
    from conjury.server.settings import Limits, Settings

    limits = Limits().overridden(limit or [])
    agents = Agents.of(bot or [])
    agents.check(limits.agent_seconds)
    place = place_of(data, database)
    folder, url = (place, None) if isinstance(place, Path) else (Path(), place)
    address = Address(host, port, public_url)
    command = "" if COMPILED else compile_with
    settings = Settings(
        folder,
        limits,
        address.share_url,
        address.hosts,
        bot_pace,
        compile_command=command,
        database=url,
        passphrase=passphrase,
        mail=MailServer.of(smtp, mail_from, address.share_url) if smtp else None,
        push_services=tuple(map(origin_of, push_service or ())),
        agents=agents,
    )
    app = create_app(settings)
    typer.echo(f"The table is open at {address.own_url}")
    if address.share_url:
        typer.echo(f"Share this address with friends: {address.share_url}")
    typer.echo(f"Games are kept in {place}. Ctrl-C stops the server.")
    if open_browser:
        Thread(target=_open, args=[address.own_url], daemon=True).start()
    run(app, address, limits)


def _open(url: str) -> None:
    try:
        browser = webbrowser.get()
    except webbrowser.Error:
        return
    if type(browser) not in (
        webbrowser.GenericBrowser,
        webbrowser.Elinks,
    ):  # these take the terminal
        browser.open(url)
