"""A look inside an xlsx or ods file before it is loaded.

The loader makes room for every cell up to the last one used, and copies a repeated text each time,
so a few kilobytes can ask for more memory than there is. This measures what it would need. It also
finds what the loader does not tell: formulas that have no value, and merged cells.
"""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import PurePosixPath
from xml.etree.ElementTree import Element, ParseError, TreeBuilder, XMLParser

from conjury.engine.errors import CardFileError
from conjury.engine.wording import quoted

MAX_UNPACKED = 8 * 1024 * 1024
MAX_EXTENT = 1_000_000  # cells, in the rectangles from A1 to each sheet's last value
MAX_PARTS = 1000

_ODS_CONTENT = "content.xml"
_XLSX_BOOK = "xl/workbook.xml"
_ODS_PARTS = ("mimetype", "meta-inf/manifest.xml", _ODS_CONTENT)
_XLSX_PARTS = re.compile(r"_rels/\.rels|xl/(?!drawings/|theme/|charts/|calcchain).*\.(xml|rels)")
_REFERENCE = re.compile(r"([A-Za-z]{1,3})([0-9]{1,9})")
_NO_VALUE = (
    "the cell is a formula with no value. If it is meant as text, put an apostrophe before it. "
    "If not, open the file in a spreadsheet and save it again."
)

Place = tuple[int, int]  # row and column, from 0


@dataclass
class Survey:
    """One sheet. `merges` gives the number of rows that a merged cell takes up."""

    rows: int = 0
    columns: int = 0
    characters: int = 0
    doubts: dict[Place, str] = field(default_factory=dict)
    merges: dict[Place, int] = field(default_factory=dict)

    def reach(self, rows: int, columns: int) -> None:
        self.rows, self.columns = max(self.rows, rows), max(self.columns, columns)


def inspect(content: bytes, name: str) -> tuple[bytes, dict[str, Survey]]:
    """An archive of just the parts that were measured, and the survey of each sheet by name."""
    try:
        parts = _unpack(content, name)
        lowered = {path.lower(): part for path, part in parts.items()}
        is_ods = _XLSX_BOOK not in lowered
        surveys = list(_ods_sheets(lowered) if is_ods else _xlsx_sheets(lowered))
    except (
        *(zipfile.BadZipFile, zlib.error, EOFError, OSError, NotImplementedError, RuntimeError),
        *(ParseError, LookupError, ValueError),
    ) as error:
        raise damaged(name) from error
    _check_size(surveys, name)
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for path, part in parts.items():
            archive.writestr(path, part)
    return packed.getvalue(), dict(surveys)


def damaged(name: str) -> CardFileError:
    return CardFileError(
        f"{name} is cut off, damaged or has a password. Save it again as xlsx, ods or CSV."
    )


def _unpack(content: bytes, name: str) -> dict[str, bytes]:
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        members = {m.filename.replace("\\", "/").lower(): m for m in archive.infolist()}
        if _XLSX_BOOK in members:
            wanted = [member for path, member in members.items() if _XLSX_PARTS.fullmatch(path)]
        elif _ODS_CONTENT in members and b"spreadsheet" in archive.open("mimetype").read(100):
            wanted = [members[path] for path in _ODS_PARTS]
        else:
            raise CardFileError(
                f"{name} is an archive or a document, but no xlsx or ods workbook. "
                "Save the sheet as CSV, xlsx or ods."
            )
        if sum(member.file_size for member in wanted) > MAX_UNPACKED or len(wanted) > MAX_PARTS:
            raise _too_large(name)
        if any(m.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for m in wanted):
            raise damaged(name)
        # Asking for the stated size keeps a part that lies about it from unpacking any further.
        return {m.filename.replace("\\", "/"): archive.open(m).read(m.file_size) for m in wanted}


def _too_large(name: str) -> CardFileError:
    return CardFileError(
        f"{name} is too large once unpacked: the limit is {MAX_UNPACKED >> 20} MB. "
        "Copy the cards to a workbook of their own."
    )


def _check_size(surveys: list[tuple[str, Survey]], name: str) -> None:
    if sum(survey.rows * survey.columns for _, survey in surveys) > MAX_EXTENT:
        title, survey = max(surveys, key=lambda pair: pair[1].rows * pair[1].columns)
        raise CardFileError(
            f"{name}: the sheet {quoted(title)} has values as far as row {survey.rows:,} and "
            f"column {survey.columns:,}. A workbook may span {MAX_EXTENT:,} cells, "
            "so delete what lies far from the cards."
        )
    if sum(survey.characters for _, survey in surveys) > MAX_UNPACKED:
        raise _too_large(name)


class _PlainTree(TreeBuilder):
    def doctype(self, *declaration: object) -> None:
        raise ValueError("no spreadsheet declares entities, which could expand without end")


def _parse(part: bytes) -> Element:
    parser = XMLParser(target=_PlainTree())
    parser.feed(part)
    root: Element = parser.close()
    return root


def _named(parent: Element, *tags: str) -> Iterator[Element]:
    """The elements below, whatever their namespace."""
    endings = tuple(f"}}{tag}" for tag in tags)
    return (e for e in parent.iter() if e.tag.endswith(endings) or e.tag in tags)


def _attributes(element: Element) -> dict[str, str]:
    return {key.rpartition("}")[2]: value for key, value in element.items()}


def _count(text: str) -> int:
    if not text.isdecimal():
        raise ValueError(f"{text} is no count")
    return int(text)


def _error(shown: str) -> str:
    return (
        f"the cell is a formula that gives {quoted(shown)}. "
        "If it is meant as text, put an apostrophe before it."
    )


def _xlsx_sheets(parts: dict[str, bytes]) -> Iterator[tuple[str, Survey]]:
    lengths = []
    for path, part in parts.items():
        if path.endswith("sharedstrings.xml"):
            strings = _parse(part)
            if _count(strings.get("uniqueCount", "0")) > MAX_UNPACKED:
                raise ValueError("it cannot hold so many texts")
            lengths = [sum(map(len, item.itertext())) for item in _named(strings, "si")]
    links = _parse(parts["xl/_rels/workbook.xml.rels"])
    targets = {link.get("Id"): link.get("Target", "").lower() for link in links}
    surveys: dict[str, Survey] = {}
    for sheet in map(_attributes, _named(_parse(parts[_XLSX_BOOK]), "sheet")):
        target = targets.get(sheet.get("id"), "")
        path = target if target.startswith("xl/") else str(PurePosixPath("/xl", target))[1:]
        if path not in surveys:
            surveys[path] = _xlsx_survey(_parse(parts[path]), lengths) if target else Survey()
        yield sheet["name"], surveys[path]


def _xlsx_survey(root: Element, lengths: list[int]) -> Survey:
    survey, row, column = Survey(), -1, -1
    for element in _named(root, "row", "c", "mergeCell"):
        if element.tag.endswith("row"):
            row, column = _count(element.get("r", str(row + 2))) - 1, -1
        elif element.tag.endswith("mergeCell"):
            first, _, last = element.get("ref", "").partition(":")
            survey.merges[_place(first)] = _place(last or first)[0] - _place(first)[0] + 1
        else:
            place = _place(element.attrib["r"]) if element.get("r") else (row, column + 1)
            column = place[1]
            if len(element):
                _xlsx_cell(element, place, survey, lengths)
    return survey


def _xlsx_cell(cell: Element, place: Place, survey: Survey, lengths: list[int]) -> None:
    survey.reach(place[0] + 1, place[1] + 1)
    inner = {child.tag.rpartition("}")[2]: child.text or "" for child in cell}
    kind, value = cell.get("t"), inner.get("v", "")
    if kind == "s" and value:
        survey.characters += lengths[_count(value.strip())]
    elif kind == "e":
        survey.doubts[place] = _error(value)
    elif "f" in inner and not value and not (kind == "str" and "v" in inner):
        survey.doubts[place] = _NO_VALUE


def _place(reference: str) -> Place:
    match = _REFERENCE.fullmatch(reference)
    if match is None:
        raise ValueError(f"{reference} is no cell")
    column = 0
    for letter in match[1].upper():
        column = 26 * column + ord(letter) - ord("A") + 1
    return int(match[2]) - 1, column - 1


def _ods_sheets(parts: dict[str, bytes]) -> Iterator[tuple[str, Survey]]:
    sheets: list[tuple[str, Survey]] = []
    row = height = column = 0
    tags = ("table", "table-row", "table-cell", "covered-table-cell")
    for element in _named(_parse(parts[_ODS_CONTENT]), *tags):
        told = _attributes(element)
        if element.tag.endswith("}table"):
            sheets.append((told.get("name", ""), Survey()))
            row = height = 0
        elif element.tag.endswith("row"):
            row, height, column = row + height, _count(told.get("number-rows-repeated", "1")), 0
        else:
            width = _count(told.get("number-columns-repeated", "1"))
            if len(element) or any("value" in key or key == "formula" for key in told):
                survey = sheets[-1][1]
                survey.reach(row + height, column + width)
                survey.characters += _ods_length(element) * height * width
                _ods_cell(element, told, (row, column), survey)
            column += width
    return iter(sheets)


def _ods_length(cell: Element) -> int:
    spaces = sum(_count(_attributes(run).get("c", "1")) for run in _named(cell, "s"))
    told = _attributes(cell)
    unshown = len(told.get("formula", "")) + len(told.get("string-value", ""))
    return spaces + unshown + sum(map(len, cell.itertext()))


def _ods_cell(cell: Element, told: dict[str, str], place: Place, survey: Survey) -> None:
    if "number-rows-spanned" in told:
        survey.merges[place] = _count(told["number-rows-spanned"])
    if "formula" not in told:
        return
    shown = "".join(cell.itertext()).strip()
    if "error" in cell.attrib.values() or shown.startswith(("#", "Err:")):
        survey.doubts[place] = _error(shown)
    elif not len(cell) and not any("value" in key for key in told):
        survey.doubts[place] = _NO_VALUE
