"""Reads people's spreadsheets into rows. It knows no game: each one says what its rows mean."""

from conjury.cardfiles.format import CardFormat, Column, Term, find_format, format_of
from conjury.cardfiles.sheet import Fault, Row, Sheet, read_sheet, whole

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
