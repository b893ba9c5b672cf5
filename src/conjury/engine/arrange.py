"""Checked reading of `arrange`, the dict that fixes part of a deal."""

from collections.abc import Mapping, Sequence

from conjury.engine.checks import whole_number
from conjury.engine.errors import OptionError
from conjury.engine.wording import quoted, unknown


class Arrangement:
    """Hands out the parts of `arrange`, or says which is wrong. A missing key gives `None`."""

    def __init__(self, given: object, where: str = "arrange") -> None:
        if not isinstance(given, Mapping):
            raise OptionError(f"{where} must be a dict, not {quoted(given)}.")
        self._given = given
        self._where = where

    def allow(self, *keys: str) -> None:
        for key in self._given:
            if key not in keys:
                raise OptionError(unknown(key, f"a key of {self._where}", keys))

    def number(self, key: str, low: int, high: int) -> int | None:
        value = self._given.get(key)
        return None if value is None else whole_number(value, self._label(key), low, high)

    def numbers(self, key: str, length: int, low: int, high: int) -> list[int] | None:
        items = self._items(key, length)
        if items is None:
            return None
        return [whole_number(item, f"Each of {self._label(key)}", low, high) for item in items]

    def items(self, key: str, length: int | None = None) -> list[object] | None:
        """A list whose entries the game checks itself."""
        return self._items(key, length)

    def parts(self, key: str, length: int) -> "list[Arrangement] | None":
        """A list of dicts, such as one for each seat."""
        items = self._items(key, length)
        if items is None:
            return None
        return [Arrangement(item, f"{self._label(key)}[{n}]") for n, item in enumerate(items)]

    def cards(self, key: str, pool: list[int], ids: Sequence[str]) -> list[int] | None:
        """The named cards, taken out of `pool`. A card is its place in `ids`."""
        names = self._items(key, None)
        return None if names is None else self._take(names, key, pool, ids)

    def card_lists(
        self, key: str, length: int, pool: list[int], ids: Sequence[str], partial: bool = False
    ) -> list[list[int]] | None:
        """`cards`, for a list of lists, such as the hands. If `partial`, some may be left out."""
        lists = self._items(key, None)
        if partial and lists is not None and len(lists) <= length:
            lists = [[] if names is None else names for names in lists]
            lists += [[]] * (length - len(lists))
        else:
            lists = self._items(key, length)
        if lists is None:
            return None
        label = f"Each of {self._label(key)}"
        return [self._take(_as_list(names, label), key, pool, ids) for names in lists]

    def _take(
        self, names: list[object], key: str, pool: list[int], ids: Sequence[str]
    ) -> list[int]:
        taken = []
        for name in names:
            if not isinstance(name, str) or name not in ids:
                raise OptionError(f"{self._label(key)}: {unknown(name, 'in this set', ids)}")
            card = ids.index(name)
            if card not in pool:
                raise OptionError(f"{self._label(key)}: no {quoted(name)} is left to put there.")
            pool.remove(card)
            taken.append(card)
        return taken

    def _items(self, key: str, length: int | None) -> list[object] | None:
        value = self._given.get(key)
        if value is None:
            return None
        items = _as_list(value, self._label(key))
        if length is not None and len(items) != length:
            raise OptionError(f"{self._label(key)} needs {length} entries, not {len(items)}.")
        return items

    def _label(self, key: str) -> str:
        return f"{self._where}.{key}"


def _as_list(value: object, label: str) -> list[object]:
    if not isinstance(value, list | tuple):
        raise OptionError(f"{label} must be a list, not {quoted(value)}.")
    return list(value)
