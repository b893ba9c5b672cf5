"""A program written against any release still finds what it used."""

import json
import subprocess
import sys
from importlib import import_module

import pytest

import conjury
from conjury.moved import MOVED
from tests.public.surface import CURRENT, FIXTURES, describe

RELEASED = {
    f"{path.stem}:{name}": (name, description)
    for path in sorted(set(FIXTURES.glob("*.json")) - {CURRENT})
    for name, description in json.loads(path.read_text("utf-8")).items()
}


def find(full_name):
    module, _, name = full_name.rpartition(".")
    return getattr(import_module(module), name)


def takes_every_call(new, old):
    """Whether a function with the parameters `new` takes each call that `old` did."""
    in_order = [word.rstrip("=") for word in old.partition("*")[0].split()]
    new_words, old_words = set(new.split()) - {"*"}, set(old.split()) - {"*"}
    return (
        [word.rstrip("=") for word in new.partition("*")[0].split()][: len(in_order)] == in_order
        and all(word in new_words or f"{word}=" in new_words for word in old_words)
        and all(word[-1] == "=" or word[0] == "*" for word in new_words - old_words)
    )


@pytest.mark.parametrize(
    ("new", "takes"),
    [
        ("a b= * c=", True),
        ("a= b= d= * c= e=", True),
        ("b= a * c=", False),
        ("a b * c=", False),
        ("a * b= c=", False),
        ("a b=", False),
        ("a b= * c= d", False),
    ],
)
def test_a_signature_may_only_gain_optional_parameters(new, takes):
    assert takes_every_call(new, "a b= * c=") == takes


@pytest.mark.parametrize(("name", "old"), RELEASED.values(), ids=RELEASED)
def test_a_released_name_keeps_its_members_and_parameters(name, old):
    value = find(name)
    if conjury.COMPILED:  # a compiled function does not show its parameters
        assert value is not None
    elif isinstance(old, str):
        assert takes_every_call(describe(name), old), f"was ({old})"
    elif old is not None:
        new = describe(name)
        assert sorted(old.keys() - new.keys()) == []
        changed = [m for m in old if old[m] is not None and not takes_every_call(new[m], old[m])]
        assert {member: f"was ({old[member]})" for member in changed} == {}


def test_each_moved_name_is_the_very_thing_that_it_moved_to():
    assert [old for old, new in MOVED.items() if find(old) is not find(new)] == []


def test_an_old_name_imports_in_a_new_process_and_a_wrong_one_fails_as_usual():
    code = "from conjury.engine.words import Cast; from conjury.engine.words import Crew"

    run = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)

    assert "ImportError: cannot import name 'Crew'" in run.stderr
