"""A board is a tree of fragments of HTML, so that one that has not changed costs nothing more.

A fragment's text holds a mark, `<#id>`, in place of each fragment inside it, and `<@name>` in place
of a region. Escaping keeps users' text from ever forming a mark. `static/board/fragments.js` puts
the tree together again.
"""

import re
from collections.abc import Callable, Hashable, Iterable, Sequence
from contextvars import ContextVar
from hashlib import blake2b

from markupsafe import Markup

_MARK = re.compile(r"<#([0-9a-f]{12})>")
_INLINE_BELOW = 100  # characters: so short a text is cheaper to repeat than to keep track of
_OVERHEAD = 500  # the bytes of a cached fragment's objects, beside its text

# The fragments that the one being rendered has printed so far.
_printed: ContextVar[list["Fragment"] | None] = ContextVar("printed", default=None)


class Fragment:
    """Its id depends on its HTML alone, so an id tells nothing about any other seat or table."""

    __slots__ = ("children", "id", "mark", "text")

    def __init__(self, text: str, children: Sequence["Fragment"] = ()) -> None:
        self.text = text
        self.children = children
        self.id = blake2b(text.encode(), digest_size=6).hexdigest()
        self.mark = f"<#{self.id}>" if children or len(text) >= _INLINE_BELOW else ""

    @classmethod
    def rendered(cls, render: Callable[..., str], *arguments: object) -> "Fragment":
        children: list[Fragment] = []
        outer = _printed.set(children)
        try:
            return cls(render(*arguments), children)
        finally:
            _printed.reset(outer)

    @classmethod
    def of_pieces(cls, pieces: Iterable[str]) -> "Fragment":
        texts, children = [], []
        for piece in pieces:
            if len(piece) < _INLINE_BELOW:
                texts.append(piece)
            else:
                children.append(child := cls(piece))
                texts.append(child.mark)
        return cls("".join(texts), children)

    def __html__(self) -> str:
        """What a template prints: a mark inside another fragment, and elsewhere the HTML."""
        siblings = _printed.get()
        if siblings is None or not self.mark:
            return str(self) if self.children else self.text
        siblings.append(self)
        return self.mark

    def __str__(self) -> Markup:
        inside = {child.id: child for child in self.children}
        return Markup(_MARK.sub(lambda mark: str(inside[mark[1]]), self.text))


class FragmentCache:
    """Keeps what was used lately, in about `most_bytes`. Threads may share it.

    It has two generations, and the older is dropped whole, so that a hit is one look-up in `young`.
    """

    def __init__(self, most_bytes: int) -> None:
        self.young: dict[Hashable, Fragment] = {}
        self._old: dict[Hashable, Fragment] = {}
        self._half = most_bytes // 2
        self._size = 0

    def fill(
        self, key: Hashable, key_bytes: int, render: Callable[..., str], *arguments: object
    ) -> Fragment:
        """The fragment for a key that `young` lacks."""
        fragment = self._old.pop(key, None)
        if fragment is None:
            fragment = Fragment.rendered(render, *arguments)
        self._size += _OVERHEAD + key_bytes + len(fragment.text)
        if self._size > self._half:
            self._old, self.young, self._size = self.young, {}, 0
        self.young[key] = fragment
        return fragment
