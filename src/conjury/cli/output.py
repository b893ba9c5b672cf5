"""What the commands that write a file have in common."""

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
