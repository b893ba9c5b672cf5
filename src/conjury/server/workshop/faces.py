"""Any card of any set as a face."""

from collections.abc import Mapping

from markupsafe import Markup

from conjury.cardfiles import ID, SOURCE, whole
from conjury.cardfiles.design import Design, size_step
from conjury.engine.box import Box
from conjury.server.web.common.game_files import game_file
from conjury.server.web.common.templates import render


def design_of(box: Box, card: object | None, cells: Mapping[str, str]) -> Design:
    """A row with a fault, or of a game that draws no faces, is shown by its cells."""
    if card is not None and box.card_design is not None:
        return box.card_design(card)
    filled = {column: text for column, text in cells.items() if text}
    copies = whole(filled.pop("copies", "0" if "copies" in cells else "1")) or 0
    title = filled.pop("name", "") or filled.pop("id", "") or " ".join(list(filled.values())[:3])
    told = [column for column in filled if column not in (ID.name, SOURCE.name)]
    text = "\n".join(f"{column.capitalize()}: {filled[column]}" for column in told)
    return Design(title=title or "Empty card", text=text, group="Cards", copies=copies)


def face(box: Box, design: Design, plain: bool = False) -> Markup:
    """10em by 14em. A plain face is only words, black on white."""
    if design.variables and not plain and game_file(box.name, "table/print.html"):
        return Markup(render(f"{box.name}/print.html", design=design, **design.variables))
    size = size_step(f"{design.title * 3}{design.text}", 140, 270, 460)
    return Markup(render("workshop/plain-face.html", design=design, size=size))
