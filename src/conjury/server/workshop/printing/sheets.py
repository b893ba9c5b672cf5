"""Sheets of cards to cut out, as HTML. Every other format is rendered from these."""

from base64 import b64encode
from collections.abc import Mapping, Sequence
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

from markupsafe import Markup

from conjury.server.web.common.game_files import game_styles
from conjury.server.web.common.templates import render
from conjury.server.workshop.faces import back_face, face
from conjury.server.workshop.pictures import media_type
from conjury.server.workshop.printing.layout import ONE_CARD, PAPERS
from conjury.server.workshop.printing.order import PrintOrder

STYLESHEETS = ("common/fonts.css", "common/base.css", "workshop/faces.css", "workshop/sheets.css")

_STATIC = Path(__file__).parents[2] / "static"


class SheetSide(NamedTuple):
    number: int
    cards: Sequence[Markup]
    is_back: bool = False


def linked_sheets(order: PrintOrder) -> str:
    """For a server to show: its styles and pictures come from there."""
    return _page(order, _sides(order, None), links=STYLESHEETS)


def standalone_sheets(order: PrintOrder, oversized: bool = False) -> str:
    """One file that needs no other. `oversized` leaves the size of its pages to the renderer."""
    return _standalone(order, _sides(order, _picture_markup(order)), oversized)


def card_pages(order: PrintOrder) -> str:
    """A page for each design, and then for each distinct back. The order's paper is one card."""
    pictures = _picture_markup(order)
    faces = [face(order.box, design, order.plain, pictures) for design in order.designs]
    backs = dict.fromkeys(design.back for design in order.designs)
    faces += [back_face(order.box, back, order.plain) for back in backs]
    return _standalone(order, [SheetSide(0, [each]) for each in faces], oversized=True)


def _sides(order: PrintOrder, pictures: Mapping[str, str] | None) -> list[SheetSide]:
    back_of = cache(partial(back_face, order.box, plain=order.plain))
    faces, backs = [], []
    for design in order.designs:
        faces += [face(order.box, design, order.plain, pictures)] * design.copies
        backs += [back_of(design.back)] * design.copies
    sides, size = [], order.layout.cards
    for number, at in enumerate(range(0, len(faces), size), 1):
        sides.append(SheetSide(number, faces[at : at + size]))
        if order.backs:
            sides.append(SheetSide(number, backs[at : at + size], is_back=True))
    return sides


def _picture_markup(order: PrintOrder) -> dict[str, str]:
    """A picture is in the styles, so that the file holds it once however many cards show it."""
    markup = '<span class="own-picture picture-{}"></span>'
    return {art: markup.format(number) for number, art in enumerate(order.pictures)}


def _standalone(order: PrintOrder, sides: list[SheetSide], oversized: bool) -> str:
    styles = [(_STATIC / name).read_text(encoding="utf-8") for name in STYLESHEETS]
    styles.append(game_styles(order.box.name))
    for number, picture in enumerate(order.pictures.values()):
        url = f"data:{media_type(picture)};base64,{b64encode(picture).decode()}"
        styles.append(f'.picture-{number} {{ background-image: url("{url}"); }}')
    return _page(order, sides, styles=Markup("\n".join(styles)), oversized=oversized)


def _page(order: PrintOrder, sides: list[SheetSide], **variables: object) -> str:
    layout = order.layout
    return render(
        "workshop/sheets.html",
        box=order.box,
        order=order,
        layout=layout,
        sides=sides,
        paper_title="" if layout.paper == ONE_CARD else PAPERS[layout.paper],
        **variables,
    )
