"""A program that imports the server once, and forks a `conjury` command for each line of input.

A line is JSON: the command's arguments, and a file for its output. The answer is its process id.
Every deal and every bot's chance come from one number, CONJURY_TEST_LUCK, so that a test meets the
same games in each run.
"""

import asyncio
import gc
import json
import os
import secrets
import signal
import sys
from importlib import import_module

SLOW_IMPORTS = (
    "conjury.cli",
    "conjury.server.app",
    "conjury.server.run",
    "alembic.command",
    "conjury.server.store.postgres.servers",
    "sqlalchemy.dialects.postgresql.psycopg",
    "uvicorn.loops.auto",
    "uvicorn.protocols.http.auto",
    "uvicorn.protocols.websockets.websockets_sansio_impl",
    "uvloop",
)


def fix_luck():
    luck = 2**127 + int(os.environ.get("CONJURY_TEST_LUCK", "0"))
    secrets.randbits = lambda _: luck


def share_the_processor():
    """At their low priority, the workers would starve beside other tests and their browsers."""
    from conjury.server.jobs import NICENESS

    NICENESS.update(dict.fromkeys(NICENESS, 0))


def load_the_games_and_templates():
    """Each server would otherwise spend more time on this than on its test."""
    from conjury import game_names
    from conjury.server.tables.loaded_games import load_new_game
    from conjury.server.web.common.game_files import game_styles, subfolder_paths
    from conjury.server.web.common.templates import environment

    templates = environment.loader.loaders[0].list_templates()
    for name in game_names():
        load_new_game(name, {})
        game_styles(name)
        paths = subfolder_paths(name, ".html")
        templates += [f"{name}/{path.removeprefix('table/')}" for path in paths]
    for template in templates:
        environment.get_template(template)


def think_in_this_process():
    """Starting workers takes most of a short-lived server's processor time."""
    from conjury.server.jobs import JobQueue

    JobQueue._run = lambda self, job, seconds: asyncio.to_thread(job)


def become(arguments, output, workers):
    from conjury.cli import main

    if not workers:
        think_in_this_process()
    signal.signal(signal.SIGCHLD, signal.SIG_DFL)
    with open(os.devnull, "rb") as nothing, open(output, "ab") as log:
        for source, stream in ((nothing, sys.stdin), (log, sys.stdout), (log, sys.stderr)):
            os.dup2(source.fileno(), stream.fileno())
    main(arguments)


def fork_on_request():
    for name in SLOW_IMPORTS:
        import_module(name)
    load_the_games_and_templates()
    fix_luck()
    share_the_processor()
    gc.freeze()
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)  # so that a killed server leaves no zombie
    for line in sys.stdin:
        if not (pid := os.fork()):
            become(**json.loads(line))
            return
        print(pid, flush=True)


if __name__ == "__main__":
    fork_on_request()
