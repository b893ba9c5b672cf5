"""Sheets of cards to cut out. All lengths are in millimetres."""

from dataclasses import dataclass
from pathlib import Path

from markupsafe import Markup

from conjury.cardfiles import CardSheet, format_of
from conjury.engine.box import Box
from conjury.engine.errors import CardFileError, OptionError
from conjury.engine.wording import unknown
from conjury.server.web.common.game_files import game_styles
from conjury.server.web.common.templates import render
from conjury.server.workshop.faces import design_of, face

CARD_WIDTH, CARD_HEIGHT = 63, 88
ACROSS = DOWN = 3
STYLESHEETS = ("common/fonts.css", "common/base.css", "workshop/faces.css", "workshop/sheets.css")

_STATIC = Path(__file__).parents[1] / "static"


@dataclass(frozen=True)
class Paper:
    title: str
    width: float
    height: float

    @property
    def upright_cuts(self) -> list[float]:
        return _cuts(self.width, CARD_WIDTH, ACROSS)

    @property
    def level_cuts(self) -> list[float]:
        return _cuts(self.height, CARD_HEIGHT, DOWN)


PAPERS = {"a4": Paper("A4", 210, 297), "letter": Paper("Letter", 215.9, 279.4)}


@dataclass(frozen=True)
class Printout:
    html: str
    cards: int
    sheets: int


def _cuts(paper: float, card: float, cards: int) -> list[float]:
    return [round((paper - cards * card) / 2 + n * card, 2) for n in range(cards + 1)]


def print_set(
    box: Box, sheet: CardSheet, paper: str, *, plain: bool = False, linked: bool = False
) -> Printout:
    """Every copy of every card, as one page: self-contained, unless its styles are `linked`.

    The set need not be playable, so that a few new cards can be printed by themselves.
    """
    paper = paper.strip().lower()
    if paper not in PAPERS:
        raise OptionError(unknown(paper, "a size of paper", PAPERS))
    cards = format_of(box).read(sheet)
    faces: list[Markup] = []
    for card, cells in zip(cards, sheet.check(), strict=True):
        design = design_of(box, card, cells)
        faces += [face(box, design, plain)] * design.copies
    if not faces:
        raise CardFileError(f"{sheet.name} has nothing to print: every row has 0 copies.")
    pages = [faces[at : at + ACROSS * DOWN] for at in range(0, len(faces), ACROSS * DOWN)]
    styles = [(_STATIC / name).read_text(encoding="utf-8") for name in STYLESHEETS]
    html = render(
        "workshop/sheets.html",
        box=box,
        paper=PAPERS[paper],
        paper_name=paper,
        pages=pages,
        total=len(faces),
        links=STYLESHEETS if linked else (),
        styles=Markup("\n".join([*styles, game_styles(box.name)])),
    )
    return Printout(html, len(faces), len(pages))
