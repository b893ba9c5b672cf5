"""A program that loads one workbook with calamine, and prints its sheets as JSON.

calamine makes room for every cell up to the last one used, and copies a repeated text each time,
so a few kilobytes can ask for more memory than there is. A process of its own can simply end.
"""

import datetime
import io
import json
import os
import re
import sys
import time
from contextlib import suppress
from threading import Thread
from typing import TypedDict
from zipfile import BadZipFile, ZipFile

import psutil
from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from conjury.cardfiles.workbook_marks import CellMark, mark_in, with_marks

MAX_UNPACKED = 8 * 1024 * 1024
MAX_EXTENT = 1_000_000  # cells, in the rectangles from A1 to each sheet's last value
MAX_MEMORY = 256 * 1024 * 1024
TOO_LARGE = 3  # the exit status

_CELL_DATA = re.compile(
    r"(?!.*(drawings/|theme/|charts/|calcchain)).*(\.xml|\.rels|\.bin|mimetype)"
)


class LoadedSheet(TypedDict):
    """`cells` are as text. Each of `marks` is a row, a column, a `CellMark` and its detail."""

    title: str
    visible: bool
    cells: list[list[str]]
    marks: list[tuple[int, int, str, str]]


class LoadedBook(TypedDict):
    """A book is `marked` if its format let formulas and number formats be looked at."""

    sheets: list[LoadedSheet]
    marked: bool


def load(path: str) -> LoadedBook:
    parts = _unpack(path)
    sheets = _sheets(CalamineWorkbook.from_path(path))
    marked = with_marks(parts)
    if marked is not None and marked != parts:
        copy = io.BytesIO()
        with ZipFile(copy, "w") as archive:
            for name, part in marked.items():
                archive.writestr(name, part)
        copy.seek(0)
        by_title = {sheet["title"]: sheet for sheet in sheets}
        for twin in _sheets(CalamineWorkbook.from_filelike(copy)):
            by_title.get(twin["title"], twin)["marks"] += [
                (row, column, *mark)
                for row, line in enumerate(twin["cells"])
                for column, cell in enumerate(line)
                if (mark := mark_in(cell))
            ]
    return {"sheets": sheets, "marked": marked is not None}


def _unpack(path: str) -> dict[str, bytes]:
    """The parts that cells are read from. An Excel 97-2003 file is no archive, and has none."""
    with suppress(BadZipFile), ZipFile(path) as archive:
        wanted = [m for m in archive.infolist() if _CELL_DATA.fullmatch(m.filename.lower())]
        if sum(member.file_size for member in wanted) > MAX_UNPACKED:
            os._exit(TOO_LARGE)
        return {member.filename: archive.read(member) for member in wanted}
    return {}


def _sheets(book: CalamineWorkbook) -> list[LoadedSheet]:
    sheets: list[LoadedSheet] = []
    extent = characters = 0
    for about in book.sheets_metadata:
        if about.typ != SheetTypeEnum.WorkSheet:
            continue
        sheet = book.get_sheet_by_name(about.name)
        if sheet.end is None:
            continue
        extent += (sheet.end[0] + 1) * (sheet.end[1] + 1)
        if extent > MAX_EXTENT:
            os._exit(TOO_LARGE)
        values = sheet.to_python(skip_empty_area=False)
        cells = [list(map(_text, line)) for line in values]
        characters += sum(len(cell) for line in cells for cell in line)
        if characters > MAX_UNPACKED:
            os._exit(TOO_LARGE)
        marks: list[tuple[int, int, str, str]] = [
            (row, column, CellMark.DATE, "")
            for row, line in enumerate(values)
            for column, value in enumerate(line)
            if isinstance(value, datetime.date | datetime.time | datetime.timedelta)
        ]
        for first, last in sheet.merged_cell_ranges or ():
            marks.append((*first, CellMark.MERGED, str(last[0] - first[0] + 1)))
        visible = about.visible == SheetVisibleEnum.Visible
        sheets.append({"title": about.name, "visible": visible, "cells": cells, "marks": marks})
    return sheets


def _text(value: object) -> str:
    if isinstance(value, bool):
        return str(value).upper()
    # A spreadsheet shows 15 digits, so what a formula leaves past them is not meant.
    return f"{value:.15g}" if isinstance(value, float) else str(value)


def _watch_memory() -> None:
    """Only Linux would enforce a limit set with `resource`."""
    while psutil.Process().memory_info().rss < MAX_MEMORY:
        time.sleep(0.01)
    os._exit(TOO_LARGE)


if __name__ == "__main__":
    Thread(target=_watch_memory, daemon=True).start()
    try:
        print(json.dumps(load(sys.argv[1])))
    except BaseException as error:  # calamine's panics are no `Exception`
        if "limit exceeded" in str(error):  # its own, which is a hundred times ours
            os._exit(TOO_LARGE)
        print("null")
