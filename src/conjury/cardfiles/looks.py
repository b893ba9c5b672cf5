"""The columns `flavour` and `art`, which change how a card looks and never how it plays.

No cell of theirs is a fault, because files from before them may use those titles for remarks.
"""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from conjury.cardfiles.columns import Column
from conjury.cardfiles.rows import CardSheet, folded
from conjury.engine.wording import closest, listed, quoted

FLAVOUR, ART = "flavour", "art"
MAX_FLAVOUR = 120
PICTURE_ENDINGS = (".png", ".jpg", ".jpeg", ".webp")
# What a server calls a picture that it keeps. The digits are of its content, so it never changes.
UPLOADED_NAME = re.compile(r"([a-z0-9-]{1,40})-[0-9a-f]{16}\.(jpg|webp)")
_MOST_NOTES = 8


@dataclass(frozen=True)
class CardLook:
    """`drawing` names one of the game's own, and `picture` is trusted markup for the designer's."""

    flavour: str = ""
    drawing: str = ""
    picture: str = ""


def look_columns(drawings: Mapping[str, str]) -> tuple[Column, Column]:
    """For a game's `CardFormat`. `drawings` has trusted markup for each built-in picture."""
    flavour = f"A line in italics, up to {MAX_FLAVOUR} characters. It may stay empty."
    art = "A built-in picture, or your own. Leave it empty for the usual one."
    return (
        Column(name=FLAVOUR, help=flavour, optional=True, is_cosmetic=True),
        Column(name=ART, help=art, optional=True, is_cosmetic=True, pictures=drawings),
    )


def drawings_in(columns: Sequence[Column]) -> Collection[str]:
    return next((c.pictures for c in columns if c.is_cosmetic and c.name == ART), ())


def look_of(cells: Mapping[str, str], drawings: Collection[str]) -> CardLook:
    """As a page shows it. Art that is neither built in nor uploaded leaves the usual picture."""
    flavour, art = cells.get(FLAVOUR, ""), cells.get(ART, "")
    if len(flavour) > MAX_FLAVOUR:
        flavour = f"{flavour[: MAX_FLAVOUR - 1].rstrip()}…"
    if UPLOADED_NAME.fullmatch(art):
        return CardLook(flavour, picture=f'<img class="own-picture" src="/pictures/{art}" alt="">')
    return CardLook(flavour, folded(art) if folded(art) in drawings else "")


def is_picture_file(art: str) -> bool:
    return art.lower().endswith(PICTURE_ENDINGS)


def art_trouble(art: str, drawings: Collection[str]) -> str:
    """Why a cell names no picture, or nothing if it may."""
    if not art or folded(art) in drawings or is_picture_file(art):
        return ""
    if match := closest(art, drawings):
        return f'{quoted(art)} is not a built-in picture. Did you mean "{match}"?'
    endings = listed(PICTURE_ENDINGS, "or")
    return f"{quoted(art)} is neither a built-in picture nor a file whose name ends in {endings}."


def note_what_is_not_shown(sheet: CardSheet, columns: Sequence[Column]) -> None:
    cosmetic = {column.name for column in columns if column.is_cosmetic}
    drawings, notes = drawings_in(columns), []
    for row in sheet.rows:
        if FLAVOUR in cosmetic and len(row.cells.get(FLAVOUR, "")) > MAX_FLAVOUR:
            notes.append(f"{row.place}, {FLAVOUR}: a card shows only {MAX_FLAVOUR} characters.")
        if ART in cosmetic and (trouble := art_trouble(row.cells.get(ART, ""), drawings)):
            notes.append(f"{row.place}, {ART}: {trouble} The card keeps its usual picture.")
        if len(notes) > _MOST_NOTES:
            notes[_MOST_NOTES:] = [f"{sheet.name} has more cells like those."]
            break
    sheet.notes += notes
