"""Reads people's spreadsheets into rows. It knows no game: each one says what its rows mean."""

from conjury.cardfiles.format import CardFormat, Column, Term, find_format, format_of
from conjury.cardfiles.rows import Fault, Row, Sheet, whole
from conjury.cardfiles.sheet import read_sheet

__all__ = [
    "CardFormat",
    "Column",
    "Fault",
    "Row",
    "Sheet",
    "Term",
    "find_format",
    "format_of",
    "read_sheet",
    "whole",
]
