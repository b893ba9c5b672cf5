"""Any card of any set as a face, and as a back."""

from collections.abc import Mapping
from dataclasses import replace

from markupsafe import Markup

from conjury.cardfiles import ID, SOURCE, format_of, whole
from conjury.cardfiles.design import Back, Design, size_step
from conjury.cardfiles.looks import ART, drawings_in, look_of
from conjury.engine.box import Box
from conjury.server.web.common.game_files import game_file
from conjury.server.web.common.templates import render


def design_of(box: Box, card: object | None, cells: Mapping[str, str]) -> Design:
    """A row with a fault, or of a game that draws no faces, is shown by its cells."""
    cosmetic = [column.name for column in format_of(box).columns if column.is_cosmetic]
    looks = {column: cells[column] for column in cosmetic if column in cells}
    if card is not None and box.card_design is not None:
        design = box.card_design(card)
        return replace(design, looks={**design.looks, **looks})
    filled = {column: text for column, text in cells.items() if text and column not in looks}
    copies = whole(filled.pop("copies", "0" if "copies" in cells else "1")) or 0
    title = filled.pop("name", "") or filled.pop("id", "") or " ".join(list(filled.values())[:3])
    told = [column for column in filled if column not in (ID.name, SOURCE.name)]
    text = "\n".join(f"{column.capitalize()}: {filled[column]}" for column in told)
    return Design(title=title or "Empty card", text=text, group="Cards", copies=copies, looks=looks)


def face(
    box: Box, design: Design, plain: bool = False, pictures: Mapping[str, str] | None = None
) -> Markup:
    """10em by 14em. A plain face is only words, black on white.

    `pictures` has markup by the `art` cell, for a page that does not get them from the server.
    """
    look = look_of(design.looks, drawings_in(format_of(box).columns))
    if pictures is not None:
        look = replace(look, picture=pictures.get(design.looks.get(ART, ""), ""))
    if design.variables and not plain and game_file(box.name, "table/print.html"):
        variables = {"design": design, "look": look, **design.variables}
        return Markup(render(f"{box.name}/print.html", **variables))
    size = size_step(f"{design.title * 3}{design.text}{look.flavour}", 140, 270, 460)
    return Markup(render("workshop/plain-face.html", design=design, look=look, size=size))


def back_face(box: Box, back: Back, plain: bool = False) -> Markup:
    if not plain and game_file(box.name, "table/back.html"):
        return Markup(render(f"{box.name}/back.html", back=back))
    return Markup(render("workshop/plain-back.html", title=box.title, back=back))
