"""A plug-in's board, written as one template before boards had regions, renders as it did."""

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


def install_barge(site):
    package, about = site / "conjury_barge", site / "conjury_barge-1.dist-info"
    (package / "table").mkdir(parents=True)
    about.mkdir()
    ferry = (SOURCE / "conjury_ferry" / "__init__.py").read_text("utf-8")
    (package / "__init__.py").write_text(ferry.replace('"ferry"', '"barge"') + PRESENTER, "utf-8")
    (package / "table" / "board.html").write_text(BOARD)
    (package / "table" / "parts.html").write_text(PARTS)
    (about / "METADATA").write_text("Name: conjury-barge\nVersion: 1\n")
    (about / "entry_points.txt").write_text("[conjury.games]\nbarge = conjury_barge:BOX")
    return site


@pytest.fixture
def barge(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(install_barge(tmp_path))
    catalog._entry_points.cache_clear()
    yield load_new_game("barge", {})
    catalog._entry_points.cache_clear()


def test_it_renders_as_the_release_did_and_its_pages_stay_true(barge, request):
    view, cast = barge.game.start(1).view(0), PlayerNames(["A<a", "Bo"], 0)
    released = request.config.rootpath / "tests" / "fixtures" / "boards" / "barge.html"

    assert str(renderer_of(barge).board(view, cast)) == released.read_text("utf-8")
    check_deltas(barge, every=1)
