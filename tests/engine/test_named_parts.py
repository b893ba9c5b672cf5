"""A game from another package may keep its parts in modules of fixed names."""

import sys
from dataclasses import replace

import pytest

from conjury.engine.catalog import find_box
from conjury.engine.coaching import Coaching
from conjury.engine.named_parts import with_named_parts


@pytest.fixture
def box_with(tmp_path, monkeypatch):
    def make(modules, **fields):
        for name, code in {
            "__init__": "",
            "core/__init__": "",
            "table/__init__": "",
            **modules,
        }.items():
            path = tmp_path / "plug_in" / f"{name}.py"
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(code)
        monkeypatch.syspath_prepend(tmp_path)
        parts = dict.fromkeys(["observer", "survey", "card_format", "card_design"])
        parts |= {"coaching": Coaching(), **fields}
        return with_named_parts(replace(find_box("wands"), package="plug_in", **parts))

    yield make
    for name in [name for name in sys.modules if name.partition(".")[0] == "plug_in"]:
        del sys.modules[name]


@pytest.mark.parametrize("observation", ["observation", "core/observation"])
def test_each_module_fills_its_field(box_with, observation):
    box = box_with(
        {
            observation: "def observer(game): return f'observer of {game}'",
            "balance": "def survey(game): return f'survey of {game}'",
            "table/prints": "def design(card): return f'design of {card}'",
            "cardfile": "FORMAT = 'format'",
            "coaching": "def partners(game): return 2",
        }
    )

    assert box.observer("it") == "observer of it"
    assert box.survey("it") == "survey of it"
    assert box.card_design("it") == "design of it"
    assert box.card_format == "format"
    assert (box.coaching.partners("it"), box.coaching.explain) == (2, Coaching().explain)


def test_a_package_with_none_of_the_modules_has_no_parts(box_with):
    box = box_with({})

    assert (box.observer, box.survey, box.card_design, box.card_format) == (None,) * 4


def test_a_field_wins_over_a_module(box_with):
    assert box_with({"balance": "survey = None"}, survey=str).survey is str


def test_a_module_that_needs_a_missing_extra_does_not_stop_the_game_from_loading(box_with):
    box = box_with({"balance": "import some_extra"})

    assert box.open({}).players == 2
    with pytest.raises(ModuleNotFoundError, match="some_extra"):
        box.survey("it")
