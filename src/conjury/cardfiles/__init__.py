"""Reads people's spreadsheets into rows. It knows no game: each one says what its rows mean."""

from conjury.cardfiles.sheet import Row, Sheet, read_sheet, whole

__all__ = ["Row", "Sheet", "read_sheet", "whole"]
