"""Making calamine tell what it keeps quiet about.

It reads a failed formula as an empty cell and 50% as 0.5, and knows no merged cells in ods. So in a
copy of the workbook each such cell is replaced by a text, a mark, which it reads like any other.
The cards' values never come from that copy.
"""

import re
from collections.abc import Collection, Mapping
from enum import StrEnum
from functools import partial


class CellMark(StrEnum):
    ERROR = "error"  # the detail is what the cell shows
    NO_VALUE = "no-value"
    FORMATTED = "formatted"  # a percentage, a sum of money or a fraction
    DATE = "date"
    MERGED = "merged"  # the detail is the number of rows


_MARK = re.compile(rf"\ue000({'|'.join(CellMark)}):(.*)")
_ATTRIBUTES = r"""(\s(?:[^>"'/]|"[^"]*"|'[^']*')*+)?"""
_XLSX_CELL = re.compile(rf"<(\w+:|)c{_ATTRIBUTES}>(.*?)</\1c>", re.S)
_ODS_CELL = re.compile(rf"<table:table-cell{_ATTRIBUTES}(?:/>|>(.*?)</table:table-cell>)", re.S)
_BUILT_IN_FORMATS = {"5", "6", "7", "8", "9", "10", "12", "13", "42", "44"}
_SIGN_IN_FORMAT = re.compile(r"[%€£¥]|\$(?!-)|\?/")  # "[$-409]" only names a language


def mark_in(cell: str) -> tuple[str, str] | None:
    match = _MARK.fullmatch(cell)
    return (match[1], match[2]) if match else None


def with_marks(parts: Mapping[str, bytes]) -> dict[str, bytes] | None:
    """The parts of an xlsx or ods file, by name. Other formats cannot be marked."""
    texts = {name: part.decode(errors="surrogateescape") for name, part in parts.items()}
    sheets = [name for name, text in texts.items() if "sheetData" in text]
    if sheets:
        never_calculated = any(re.search('fullCalcOnLoad="(1|true)"', t) for t in texts.values())
        styles = next((text for text in texts.values() if "cellXfs" in text), "")
        mark = partial(_xlsx_cell, _formatted_styles(styles), never_calculated)
        texts |= {name: _XLSX_CELL.sub(mark, texts[name]) for name in sheets}
    elif "content.xml" in texts:
        texts["content.xml"] = _ODS_CELL.sub(_ods_cell, texts["content.xml"])
    else:
        return None
    return {name: text.encode(errors="surrogateescape") for name, text in texts.items()}


def _attributes(tag: str | None) -> dict[str, str]:
    return {name: value for name, _, value in re.findall(r"""(\S+)=(["'])(.*?)\2""", tag or "")}


def _formatted_styles(styles: str) -> set[str]:
    formats = _BUILT_IN_FORMATS | {
        custom.get("numFmtId")
        for custom in map(_attributes, re.findall(f"numFmt{_ATTRIBUTES}/?>", styles))
        if _SIGN_IN_FORMAT.search(custom.get("formatCode", ""))
    }
    tags = re.findall(rf"<(?:\w+:)?xf{_ATTRIBUTES}/?>", styles.partition("cellXfs")[2])
    return {str(n) for n, tag in enumerate(tags) if _attributes(tag).get("numFmtId") in formats}


def _xlsx_cell(formatted: Collection[str], never_calculated: bool, cell: re.Match[str]) -> str:
    prefix, told, inside = cell[1], _attributes(cell[2]), cell[3]
    kind, saved = told.get("t", "n"), re.search(f"<{prefix}v(?: [^>]*|/)?>([^<]*)", inside)
    value = saved[1].strip() if saved else ""
    # A library that writes formulas saves nothing or 0 as their value, and asks for calculation.
    lacks_value = value == "0" and never_calculated if value else not (saved and kind == "str")
    if kind == "e":
        mark = f"{CellMark.ERROR}:{value}"
    elif lacks_value and re.search(rf"<{prefix}f\b", inside):
        mark = f"{CellMark.NO_VALUE}:"
    elif kind == "n" and value and told.get("s") in formatted:
        mark = f"{CellMark.FORMATTED}:"
    else:
        return cell[0]
    place = f' r="{told["r"]}"' if "r" in told else ""
    return f'<{prefix}c{place} t="str"><{prefix}v>\ue000{mark}</{prefix}v></{prefix}c>'


def _ods_cell(cell: re.Match[str]) -> str:
    told, shown = _attributes(cell[1]), re.sub('<[^>]*>|"', "", cell[2] or "").strip()
    is_formula = "table:formula" in told
    if is_formula and ("error" in told.values() or shown.startswith(("#", "Err:"))):
        mark = f"{CellMark.ERROR}:{shown}"
    elif is_formula and not cell[2] and not any("value" in name for name in told):
        mark = f"{CellMark.NO_VALUE}:"
    elif shown and (rows := told.get("table:number-rows-spanned", "1")) != "1":
        mark = f"{CellMark.MERGED}:{rows}"
    elif told.get("office:value-type") in ("percentage", "currency"):
        mark = f"{CellMark.FORMATTED}:"
    else:
        return cell[0]
    width = told.get("table:number-columns-repeated", "1")
    value = f'office:value-type="string" office:string-value="\ue000{mark}"'
    return f'<table:table-cell table:number-columns-repeated="{width}" {value}/>'
