"""A set that is being edited: each card's face and faults, and whether it can be played."""

from collections import defaultdict
from collections.abc import Iterable, Mapping

from conjury.cardfiles import CardFormat, CardSheet, Fault, Row, format_of
from conjury.engine import ConjuryError, Json
from conjury.engine.box import Box
from conjury.server.model import compact, digest
from conjury.server.workshop.faces import design_of, face


def uploaded_rows(sheet: CardSheet) -> Json:
    """A file's rows, faulty or not. `doubts` are faults that its cells alone would not show."""
    doubts = _by_row(sheet.faults)
    entries = [
        {"cells": row.cells, "line": row.number_in_file, "doubts": doubts[row]}
        for row in sheet.rows
    ]
    return {"entries": entries, "notes": sheet.notes}


def check_set(box: Box, rows: list[object], only: int | None = None) -> Json:
    """With `only`, just that card is drawn and no game is built, which suits each keystroke.

    `faults` bar saving. `warnings` do not: other options may well play the set.
    """
    card_format = format_of(box)
    sheet = card_format.open(rows)
    cards = card_format.read(sheet)
    faults = _by_row(sheet.faults)
    shown = [
        _card(box, card_format, row, card, faults[row])
        for number, (row, card) in enumerate(zip(sheet.rows, cards, strict=True))
        if only in (None, number)
    ]
    return {
        "cards": shown,
        "faults": [fault["message"] for fault in faults[None]],
        "warnings": _obstacles(box, sheet) if only is None and not sheet.faults else [],
        "digest": None if sheet.faults else digest_of(card_format, sheet.check()),
    }


def digest_of(card_format: CardFormat, rows: Iterable[Mapping[str, str]]) -> str:
    """The same for clean rows that play the same, so that figures can be matched to their cards."""
    names = sorted(column.name for column in card_format.columns if not column.is_cosmetic)
    return digest(compact([{name: row[name] for name in names if row.get(name)} for row in rows]))


def _card(
    box: Box, card_format: CardFormat, row: Row, card: object | None, faults: list[Json]
) -> Json:
    design = design_of(box, card, row.cells)
    return {
        "id": card_format.card_id(row.cells) if row.sound else "",
        "title": design.title,
        "text": design.text,
        "group": design.group,
        "copies": design.copies,
        "face": face(box, design),
        "faults": faults,
        "unused": list(card_format.unused(row.cells)),
    }


def _obstacles(box: Box, sheet: CardSheet) -> list[str]:
    try:
        box.open({"cards": sheet.check()})
    except ConjuryError as error:
        return [_sentence(line.removeprefix(f"{sheet.name}: ")) for line in str(error).split("\n")]
    return []


def _by_row(faults: Iterable[Fault]) -> dict[Row | None, list[Json]]:
    found: dict[Row | None, list[Json]] = defaultdict(list)
    for fault in faults:
        found[fault.row].append({"column": fault.column, "message": _sentence(fault.message)})
    return found


def _sentence(message: str) -> str:
    return message[:1].upper() + message[1:]
