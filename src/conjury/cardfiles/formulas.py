"""Text that a spreadsheet would take for a formula, or for the error of one."""

import re

from conjury.engine.wording import quoted

_SIGN = r"[=+\-@＝＋－＠]"
_ERROR = (  # in English, and the commonest in the other languages of Europe
    r"#(?:[¿¡]?(?:NAME|NOM|NOMBRE|NOME|NAAM|NAZWA|ИМЯ|VALUE|WERT|VALEUR|VALOR|VALORE|WAARDE|ЗНАЧ"
    r"|REF|BEZUG|RIF|DIV/0|NUM|ZAHL|NULL|SPILL|CALC|ERROR)[?!]|N/A|N/D|NV)$|Err:5\d\d$"
)
# Apostrophes already there count too, so that taking one off always undoes putting one on.
_FORMULA = re.compile(rf"'*(?:{_SIGN}|{_ERROR})")
_NEGATIVE = re.compile(r"-[1-9][0-9]{0,8}")


def guarded(cell: str) -> str:
    """With the apostrophe that keeps it text."""
    return f"'{cell}" if _FORMULA.match(cell) and not _NEGATIVE.fullmatch(cell) else cell


def unguarded(cell: str) -> str:
    text = cell.strip()
    return text[1:] if text.startswith("'") and _FORMULA.match(text) else cell


def is_error(cell: str) -> bool:
    return bool(re.match(_ERROR, cell.strip()))


def failed_formula(shown: str) -> str:
    return (
        f"the cell is a formula that gives {quoted(shown.strip())}. "
        "If it is meant as text, put an apostrophe before it."
    )
