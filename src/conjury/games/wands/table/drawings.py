"""The pictures that a card file's `art` can choose."""

import re
from importlib.resources import files

_ART = (files(__package__) / "art.svg").read_text("utf-8")

# By name, as markup for the Cards page. Symbols of other shapes are parts of the table.
DRAWINGS = {
    name: f'<span class="w-art w-sample art-{name}"><svg><use href="#w-{name}"/></svg></span>'
    for name in sorted(re.findall(r'<symbol id="w-([a-z-]+)" viewBox="0 0 100 60"', _ART))
}
