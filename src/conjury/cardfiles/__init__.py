"""Reads people's spreadsheets into rows. It knows no game: each one says what its rows mean."""

from conjury.cardfiles.columns import COPIES, ID, SOURCE, Column, Term
from conjury.cardfiles.format import CardFormat, find_format, format_of
from conjury.cardfiles.rows import CardSheet, Fault, Row, folded, whole
from conjury.cardfiles.sheet import read_sheet

__all__ = [
    "COPIES",
    "ID",
    "SOURCE",
    "CardFormat",
    "CardSheet",
    "Column",
    "Fault",
    "Row",
    "Term",
    "find_format",
    "folded",
    "format_of",
    "read_sheet",
    "whole",
]
