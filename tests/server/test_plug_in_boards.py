"""A plug-in's board, written as one template before boards had regions, renders as it did."""

import re

import pytest

from conjury.engine import catalog
from conjury.engine.player_names import PlayerNames
from conjury.server.tables.loaded_games import load_new_game
from conjury.server.web.board.renderer import renderer_of
from tests.examples.ferry import SOURCE
from tests.server.deltas import check_deltas

PRESENTER = """
from dataclasses import dataclass, replace
from conjury.engine.presenter import Presenter

@dataclass
class Shore:
    name: str

class BargePresenter(Presenter):
    regions = ("north", "south")

    def scene(self, view, cast, event):
        return {"region": Shore(self.regions[0])}

BOX = replace(BOX, presenter=BargePresenter)
"""
BOARD = """\
<h2>{{ plate(0) }} {{ region.name }} {{ me }} {{ event.kind if event }}</h2>
{{ view_part("shore", region, presenter.regions) }}
{% for crate in view.hand %}{{ part("crate", crate) }}{% endfor %}
{% set last = part("crate", 7) %}
<p>{{ last|striptags }} {{ last|length }} {{ last|replace("Crate", "Box") }} {{ last ~ "<" }}</p>
<p>{{ "Crate" in last }} {{ last.upper()[:7] }} {{ last == part("crate", 7) ~ "" }} \
{{ last[:7] }}</p>
<p>{{ "<" + last }} {{ [last, last]|join("&") }} {{ last|trim }}</p>
"""
PARTS = """\
{% macro crate(presenter, weight) %}
<button data-thing="hand:{{ weight }}" data-tip="Load it, and hope that the barge stays afloat.">\
Crate {{ weight }}</button>
{%- endmacro %}
{% macro shore(presenter, shore, all) %}{{ shore.items()|list }} {{ all + ["west"] }}{% endmacro %}
"""
EVERY_VARIABLE = """\
{{ view.seat }} {{ me }} {{ cast.is_you(1) }} {{ cast.who(0) }} {{ event.kind }} {{ game.name }} \
{{ presenter.regions[1] }} {{ plate(1)|striptags }} {{ part("crate", 2)|striptags }} \
{{ view_part("crate", 3)|striptags }} {{ counted(2, "crate") }} {{ listed(["a", "b"]) }} \
{{ percent(0.5) }} {% include "raft/included.html" %}"""
EXTRA = """{{ game.name }} {{ presenter.regions[0] }} {{ part("crate", 4)|striptags }}"""


@pytest.fixture
def install(tmp_path, monkeypatch):
    """Installs Ferry under another name, with these templates."""

    def install(name, **templates):
        package, about = tmp_path / f"conjury_{name}", tmp_path / f"conjury_{name}-1.dist-info"
        (package / "table").mkdir(parents=True)
        about.mkdir()
        ferry = (SOURCE / "conjury_ferry" / "__init__.py").read_text("utf-8")
        source = ferry.replace('"ferry"', f'"{name}"') + PRESENTER
        (package / "__init__.py").write_text(source, "utf-8")
        for stem, text in templates.items():
            (package / "table" / f"{stem}.html").write_text(text)
        (about / "METADATA").write_text(f"Name: conjury-{name}\nVersion: 1\n")
        (about / "entry_points.txt").write_text(f"[conjury.games]\n{name} = conjury_{name}:BOX")
        monkeypatch.syspath_prepend(tmp_path)
        catalog._entry_points.cache_clear()
        return load_new_game(name, {})

    yield install
    catalog._entry_points.cache_clear()


def test_it_renders_as_the_release_did_and_its_pages_stay_true(install, request):
    barge = install("barge", board=BOARD, parts=PARTS)
    view, cast = barge.game.start(1).view(0), PlayerNames(["A<a", "Bo"], 0)
    released = request.config.rootpath / "tests" / "fixtures" / "boards" / "barge.html"

    assert str(renderer_of(barge).board(view, cast)) == released.read_text("utf-8")
    check_deltas(barge, every=1)


def test_every_variable_in_the_manual_reaches_the_board_the_aid_and_the_gallery(install, request):
    raft = install(
        "raft", board=EVERY_VARIABLE, included="{{ me }}", parts=PARTS, aid=EXTRA, gallery=EXTRA
    )
    renderer, view = renderer_of(raft), raft.game.start(1).view(1)
    page = (request.config.rootpath / "docs" / "boards.md").read_text("utf-8")
    section = page.partition("## Template variables")[2].partition("\n## ")[0]
    first_cells = " ".join(re.findall(r"^\| (`.*?) \|", section, re.M))

    board = renderer.board(view, PlayerNames(["Ada", "Bo"], 1), {"kind": "load"})

    assert str(board) == "1 1 True Ada load raft south Bo Crate 2 Crate 3 2 crates a and b 50% 1"
    assert renderer.extra("aid.html") == renderer.extra("gallery.html") == "raft north Crate 4"
    assert set(re.findall(r"`(\w+)", first_cells)) == set(re.findall(r"{{ (\w+)", EVERY_VARIABLE))
