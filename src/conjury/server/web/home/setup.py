"""Starting a table from a browser: the set-up page, and the quick game."""

import asyncio
import base64
import re
from urllib.parse import parse_qs

from fastapi import APIRouter, Request, Response
from fastapi.responses import JSONResponse, RedirectResponse

from conjury.bots import LEVELS
from conjury.cardfiles import CardFile, find_format
from conjury.engine import ConjuryError, Json
from conjury.engine.box import Box
from conjury.engine.checks import whole_number
from conjury.engine.core.rng import seeded
from conjury.engine.errors import OptionError
from conjury.engine.options import Edition
from conjury.server.agents import check_bot
from conjury.server.store import saved_sets
from conjury.server.store.league import history
from conjury.server.tables.loaded_games import load_new_game
from conjury.server.tables.plan import HUMAN, as_given, loaded_for
from conjury.server.tables.text import one_line
from conjury.server.web.common.bodies import read_bytes
from conjury.server.web.common.context import (
    agents_of,
    body_of,
    limits_of,
    store_of,
)
from conjury.server.web.common.responses import (
    box_of,
    open_table,
    page,
    plan_for,
    with_device,
    with_saved_cards,
)
from conjury.server.web.common.visitor import visitor_of
from conjury.server.web.home import choices
from conjury.server.web.league import challenging

router = APIRouter()

_FORM_ONLY = ("upload", "preset", "preset_seed", "not_owned")
_DAY = 86400


@router.get("/games/{name}")
async def setup(request: Request) -> Response:
    box, person = box_of(request), visitor_of(request).person
    edition = {Edition.name: request.query_params.get(Edition.name)} if box.edition else {}
    return page(
        request,
        "home/setup.html",
        box=box,
        loaded=load_new_game(box.name, box.for_people(edition)),
        levels=(*LEVELS, *agents_of(request).names(box.name)),
        has_card_files=find_format(box) is not None,
        saved=await store_of(request).ask(lambda c: saved_sets.names(c, box.name)),
        members=[m for m in await store_of(request).ask(history.members) if m.id != person],
        against=request.query_params.get("against"),
        listed=request.query_params.get("listed") is not None,
        chosen_set=request.query_params.get("cards"),
    )


@router.post("/games/{name}/check")
async def check_setup(request: Request) -> Response:
    """The options as they would stand. A mix that the game refuses is an answer, not a failure."""
    box, form = box_of(request), await body_of(request)
    notes: list[str] = []
    try:
        players = box.players.check(form.get("players"))
        options = await _with_cards(request, box, _options(box, form, players, notes), players)
    except ConjuryError as error:
        return JSONResponse({"detail": _with_labels(box, error), "added": {}, "mend": None})
    return JSONResponse(await asyncio.to_thread(_judged, box, form, options, players, notes))


def _judged(box: Box, form: Json, options: Json, players: int, notes: list[str]) -> Json:
    added = choices.added_choices(box, options)
    try:
        loaded = loaded_for(box.name, options | choices.drawn(box, form, options), players)
    except ConjuryError as error:
        mend = choices.mend(box, form, options)
        return {"detail": _with_labels(box, error), "added": added, "mend": mend}
    return {
        "options": loaded.game.options,
        "notes": list(dict.fromkeys(notes)),  # the file is read more than once
        "caution": loaded.presenter.caution,
        "master_note": loaded.master_note,
        "added": added,
        "mend": None,
        "rules_query": choices.rules_query(box, loaded.game.options),
    }


@router.post("/games/{name}/tables")
async def create_table(request: Request) -> Response:
    box, form = box_of(request), await body_of(request)
    wish, seats = {key: form[key] for key in form if key not in _FORM_ONLY}, form.get("seats")
    try:
        if isinstance(seats, list):
            players = box.players.check(len(seats))
            options = await _with_cards(request, box, _options(box, form, players, []), players)
            wish["options"] = options | await asyncio.to_thread(choices.drawn, box, form, options)
            wish.setdefault("server_passes", _waiting_is_slow(form, seats))
        seated, challenged = await challenging.with_members_seated(request, wish)
        plan = await plan_for(request, {**seated, "game": box.name})
    except OptionError as error:
        raise OptionError(_with_labels(box, error)) from error
    if challenged:
        url = await challenging.challenge(request, plan, challenged, _own_name(request, wish))
    else:
        url = await open_table(request, plan, _own_name(request, wish))
    return with_device(request, JSONResponse({"url": url}, 201))


@router.post("/games/{name}/quick")
async def quick_game(request: Request) -> Response:
    box, limits = box_of(request), limits_of(request)
    bots = box.players.check(box.players.default) - 1
    level = check_bot(
        request.query_params.get("level", "medium"), agents_of(request).names(box.name)
    )
    form = parse_qs((await read_bytes(request, limits.body_bytes)).decode(errors="replace"))
    name = (visitor_of(request).name or form.get("name", [""])[0])[: limits.name_length]
    wish = {"game": box.name, "seats": [HUMAN] + [level] * bots, "names": [name] + [None] * bots}
    plan = await plan_for(request, {**wish, "options": box.for_people({})})
    url = await open_table(request, plan, _own_name(request, wish))
    return with_device(request, RedirectResponse(url, 303))


def _own_name(request: Request, wish: Json) -> str:
    """What was typed for the first person's seat of a table that has been planned."""
    typed = zip(wish["seats"], wish.get("names") or (), strict=False)
    name = next((name for kind, name in typed if kind == HUMAN), None)
    return one_line(name or "", "A name", limits_of(request).name_length)


def _options(box: Box, form: Json, players: int, notes: list[str]) -> Json:
    """What the person set, over the preset for this many players. The rest is left to the game.

    `notes` is filled when an uploaded card file is read.
    """
    options: object = form.get("options", {})
    if not isinstance(options, dict):
        raise OptionError('"options" must be an object.')
    if form.get("preset") is not None:
        preset = box.presets[whole_number(form["preset"], "The preset", 0, len(box.presets) - 1)]
        rng = seeded(whole_number(form.get("preset_seed", 0), "The preset's seed", 0))
        options = preset.options(players, rng) | options
    given = box.for_people(options)
    if not form.get("upload"):
        return given
    try:
        content = base64.b64decode(form["upload"], validate=True)
    except (ValueError, TypeError) as error:
        raise OptionError("The card file did not arrive whole. Choose it again.") from error
    return {
        **given,
        "cards": CardFile(content, on_note=notes.append) if box.card_format else content,
    }


async def _with_cards(request: Request, box: Box, options: Json, players: int) -> Json:
    """The options as the game itself takes them, so that it can draw from their card file."""
    whole = await with_saved_cards(request, box.name, options)
    assert isinstance(whole, dict)
    return as_given(whole, players)


def _waiting_is_slow(form: Json, seats: list[object]) -> bool:
    """Whether a pass would cost a hand-over of the device, or hours. setup.js shows the same."""
    clock = form.get("clock")
    over_days = form.get("patient") is True or (isinstance(clock, int) and clock >= _DAY)
    return over_days or seats.count(HUMAN) > 1


def _with_labels(box: Box, error: ConjuryError) -> str:
    """An error says "the option life", as a program knows it. The page calls it by its label."""
    labels = {option.name: f"“{option.label}”" for option in box.options}
    return re.sub(
        r"\b[Tt]he option (\w+)", lambda found: labels.get(found[1], found[0]), str(error)
    )
