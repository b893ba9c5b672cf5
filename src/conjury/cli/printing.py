"""What `conjury cards print` makes of its arguments."""

from collections.abc import Iterable
from pathlib import Path

from conjury.cardfiles import CardFile, CardSheet, Row, format_of
from conjury.cardfiles.design import Design
from conjury.cardfiles.looks import ART
from conjury.cli.output import check_ending
from conjury.engine import Json
from conjury.engine.box import Box
from conjury.engine.errors import CardFileError
from conjury.engine.wording import counted
from conjury.server.workshop.pictures import pictures_in
from conjury.server.workshop.printing import DECK_SHEETS, HTML, IMAGES, PDF, PRINT_FORMATS
from conjury.server.workshop.printing.order import PrintOrder


def ending_of(output: Path | None) -> str:
    if output is None or output.suffix.lower() == ".htm":
        return HTML
    if output.name.lower().endswith(DECK_SHEETS):
        return DECK_SHEETS
    return check_ending("--output", output, PRINT_FORMATS)


def chosen_set(box: Box, file: CardFile | None, given: Json) -> tuple[CardSheet, Json]:
    """The set, and the given options as the game settles them. With none, it need not play."""
    sheet = format_of(box).open(file)
    if not given:
        return sheet, {}
    game = box.open({**given, "cards": sheet if file else None})
    settled = {name: value for name, value in game.options.items() if name in given}
    return sheet if file else format_of(box).open(game.card_rows), settled


def own_pictures(file: CardFile, rows: Iterable[Row]) -> tuple[dict[str, bytes], list[str]]:
    """They lie beside the card file, or in the working folder if it has no path."""
    source = file.source
    folder = source.expanduser().parent if isinstance(source, Path) else Path()
    return pictures_in(folder, rows)


def checked_pictures(
    file: CardFile, sheet: CardSheet, designs: Iterable[Design]
) -> dict[str, bytes]:
    """Only those that these designs show, so that a card which is not printed needs none."""
    shown = {design.looks.get(ART) for design in designs}
    pictures, faults = own_pictures(file, (r for r in sheet.rows if r.cells.get(ART) in shown))
    if faults:
        raise CardFileError(*faults)
    return pictures


def summary(order: PrintOrder, ending: str, output: Path | None) -> str:
    cards, where = counted(order.cards, "card"), f", in {output}" if output else ""
    if ending == IMAGES:
        return f"{cards} as images{where}. Its copies.csv says how many to print of each."
    if ending == DECK_SHEETS:
        return f"{cards} as deck sheets{where}. Its decks.csv has each custom deck's settings."
    how = "Print" if ending == PDF else "Open it in a browser, and print"
    sides = ", on both sides, flipping on the long edge" if order.backs else ""
    return f"{cards} on {counted(order.sheets, 'sheet')}{where}. {how} at 100%{sides}."
