"""Reads people's spreadsheets into rows. It knows no game: each one says what its rows mean."""

from conjury.cardfiles.columns import COPIES, ID, SOURCE, Column, Term
from conjury.cardfiles.format import CardFormat, Definition, find_format, format_of
from conjury.cardfiles.reading import CardFile, read_sheet
from conjury.cardfiles.rows import CardSheet, Fault, Row, folded, whole

__all__ = [
    "COPIES",
    "ID",
    "SOURCE",
    "CardFile",
    "CardFormat",
    "CardSheet",
    "Column",
    "Definition",
    "Fault",
    "Row",
    "Term",
    "find_format",
    "folded",
    "format_of",
    "read_sheet",
    "whole",
]
