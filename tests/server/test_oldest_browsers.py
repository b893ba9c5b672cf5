"""The pages need nothing that Safari 16.5, Chrome 112 or Firefox 121 lacks."""

import re
from pathlib import Path

import pytest

import conjury

SOURCE = Path(conjury.__file__).parent

# Features that would break a page, not just leave it plainer, by MDN's compatibility data.
TOO_NEW = {
    "css": r"light-dark\(|@starting-style|@scope|\bsubgrid\b|\bround\(|(rgb|hsl|lch|lab)\(from ",
    "js": r"checkVisibility|groupBy\(|withResolvers|[sS]howPopover|fromAsync|AbortSignal\.any"
    r"|\.(union|intersection|difference|isSubsetOf)\(|URL\.(canParse|parse)\(",
}


def nested_selectors(styles):
    """The selectors of rules that stand inside other style rules."""
    enclosing = []
    for head, brace in re.findall(r"([^{};]*)([{}])", re.sub(r"(?s)/\*.*?\*/", "", styles)):
        if brace == "}":
            enclosing.pop()
            continue
        if any(not outer.startswith("@") for outer in enclosing):
            yield head.strip()
        enclosing.append(head.strip())


@pytest.mark.parametrize("kind", TOO_NEW)
def test_no_file_uses_a_feature_that_is_too_new(kind):
    files = list(SOURCE.rglob(f"*.{kind}"))

    assert files
    assert [f.name for f in files if re.search(TOO_NEW[kind], f.read_text("utf-8"))] == []


def test_no_nested_rule_starts_with_an_elements_name():
    sheets = ["a { color: red; b { color: blue } }"]
    sheets += [path.read_text("utf-8") for path in SOURCE.rglob("*.css")]

    found = [rule for sheet in sheets for rule in nested_selectors(sheet) if rule[0].isalpha()]

    assert found == ["b"]
