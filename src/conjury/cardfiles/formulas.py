"""Keeping text that looks like a formula from being run by a spreadsheet."""

import re

_SIGN = r"[=+\-@＝＋－＠]"
# Apostrophes already there count too, so that taking one off always undoes putting one on.
_FORMULA = re.compile(rf"'*{_SIGN}")
_GUARDED = re.compile(rf"'+{_SIGN}")
_NEGATIVE = re.compile(r"-[1-9][0-9]{0,8}")


def guarded(cell: str) -> str:
    return f"'{cell}" if _FORMULA.match(cell) and not _NEGATIVE.fullmatch(cell) else cell


def unguarded(cell: str) -> str:
    return cell.lstrip()[1:] if _GUARDED.match(cell.lstrip()) else cell
