"""The Jinja environment. A game's templates are found as "GAME/name.html"."""

from pathlib import Path
from time import time

import segno
from jinja2 import ChoiceLoader, Environment, FileSystemLoader, FunctionLoader
from markupsafe import Markup

from conjury.bots import LEVELS
from conjury.coach import lessons, percent
from conjury.engine.wording import counted, listed
from conjury.server.web.common.game_files import game_art, game_template

_TEMPLATES = Path(__file__).parents[2] / "templates"
_AGES = (("day", 86400), ("hour", 3600), ("minute", 60))


def age(moment: float) -> str:
    seconds = time() - moment
    ages = (f"{counted(int(seconds // size), unit)} ago" for unit, size in _AGES if seconds >= size)
    return next(ages, "just now")


def bot_label(bot: str) -> str:
    """The host's own bots keep the names that they were given."""
    return bot.capitalize() if bot in LEVELS else bot


def qr_code(link: str) -> Markup:
    code = segno.make_qr(link, error="m")
    return Markup(code.svg_inline(omitsize=True, light="#fff", svgclass="qr", title="QR code"))


environment = Environment(
    loader=ChoiceLoader([FileSystemLoader(_TEMPLATES), FunctionLoader(game_template)]),
    autoescape=True,
    auto_reload=False,
    trim_blocks=True,
    lstrip_blocks=True,
)
environment.globals.update(
    age=age,
    bot_label=bot_label,
    now=time,
    counted=counted,
    listed=listed,
    game_art=game_art,
    qr_code=qr_code,
    lessons=lessons,
    percent=percent,
)


def render(template: str, /, **variables: object) -> str:
    return environment.get_template(template).render(variables)
