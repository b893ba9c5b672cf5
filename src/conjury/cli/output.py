"""What the commands that write a file have in common."""

import os
from collections.abc import Collection
from pathlib import Path

from conjury.engine.errors import OptionError
from conjury.engine.wording import listed, quoted


def check_ending(flag: str, path: str | Path, endings: Collection[str]) -> str:
    """The name's ending in lower case, which must be one of `endings`, such as `.html`.

    A name with no ending, such as /dev/stdout, promises no format, and gets the first.
    """
    ending = Path(path).suffix.lower() or next(iter(endings))
    if ending not in endings:
        raise OptionError(
            f"{flag} cannot write a {quoted(ending)} file. "
            f"Give it a name that ends in {listed(endings, 'or')}."
        )
    return ending


def check_apart(outputs: dict[str, str | None], inputs: list[tuple[str, object]]) -> None:
    """An output must not take the place of a card file, or of the other output."""
    taken = [(flag, path) for flag, path in inputs if isinstance(path, str)]
    for flag, path in outputs.items():
        if path is None:
            continue
        for other, its_path in taken:
            if _is_same_file(path, its_path):
                raise OptionError(f"{flag} and {other} both name {quoted(path)}. Choose another.")
        taken.append((flag, path))


def _is_same_file(*paths: str) -> bool:
    one, other = map(os.path.expanduser, paths)
    try:
        return os.path.samefile(one, other)
    except OSError:
        return os.path.realpath(one) == os.path.realpath(other)
