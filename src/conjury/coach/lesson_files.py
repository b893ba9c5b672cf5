"""Reads the lessons of a game, from `lessons.toml` in its package and in its subfolders."""

import tomllib
from functools import cache
from importlib.resources import files
from pathlib import Path

from conjury.coach.lesson import Lesson, LessonStep
from conjury.engine import Json
from conjury.engine.catalog import find_box
from conjury.engine.errors import OptionError
from conjury.engine.wording import unknown

FILE_NAME = "lessons.toml"


def lessons(game: str) -> tuple[Lesson, ...]:
    """A game's lessons, in the order in which to take them. It may have none."""
    return _lessons_in(game, find_box(game).package)


def find_lesson(game: str, name: object) -> Lesson:
    known = {lesson.id: lesson for lesson in lessons(game)}
    if not isinstance(name, str) or name not in known:
        raise OptionError(unknown(name, f"a lesson of {find_box(game).title}", known))
    return known[name]


@cache
def _lessons_in(game: str, package: str) -> tuple[Lesson, ...]:
    found = Path(str(files(package))).rglob(FILE_NAME) if package else ()
    outermost_first = sorted(found, key=lambda file: file.parent.parts)
    texts = (file.read_text("utf-8-sig") for file in outermost_first)
    return tuple(lesson for text in texts for lesson in read_lessons(game, text))


def read_lessons(game: str, text: str) -> tuple[Lesson, ...]:
    """The lessons in the text of such a file, which docs/coach.md describes."""
    where = f"The {FILE_NAME} of {game}"
    try:
        return tuple(_lesson(game, entry) for entry in tomllib.loads(text)["lesson"])
    except KeyError as error:
        raise OptionError(f"{where} lacks the key {error}.") from error
    except (TypeError, ValueError, AttributeError) as error:
        raise OptionError(f"{where} is faulty: {error}.") from error


def _lesson(game: str, entry: Json) -> Lesson:
    given = {"seed": 0, "seat": 0, "arrange": {}, "options": {}, "opening": (), **entry}
    steps = tuple(map(_step, given.pop("step")))
    if not steps or not all(step.moves for step in steps):
        raise ValueError(f"the lesson {given['id']} needs steps, each with a move")
    read: Json = {
        "names": tuple(given["names"]),
        "options": {**given["options"], "players": len(given["names"])},
        "opening": tuple(given["opening"]),
        "closing": _prose(given["closing"]),
    }
    return Lesson(game=game, steps=steps, **given | read)


def _step(entry: Json) -> LessonStep:
    read: Json = {
        "say": _prose(entry["say"]),
        "otherwise": _prose(entry["otherwise"]),
        "moves": tuple(entry["moves"]),
        "then": tuple(entry.get("then", ())),
        "wrong": tuple((move, _prose(reply)) for move, reply in entry.get("wrong", {}).items()),
    }
    return LessonStep(**entry | read)


def _prose(text: str) -> str:
    """One paragraph, however the file wraps it."""
    return " ".join(text.split())
