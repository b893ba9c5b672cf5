"""Random numbers that are the same on every platform, compiled or not."""

from __future__ import annotations

from hashlib import blake2b
from struct import unpack
from typing import Any, Final, cast, final

from mypy_extensions import i64, mypyc_attr

from conjury.engine.checks import whole_number

_WORD: Final = 0xFFFFFFFF


@final
@mypyc_attr(acyclic=True)
class Rng:
    """Chris Doty-Humphrey's sfc32, with 128 bits of state.

    Each word is masked to 32 bits inside an `i64`. No sum or shift here may pass 63 bits: the
    compiled build would wrap where Python's integers grow, and the two would deal differently.
    """

    def __init__(self, a: i64, b: i64, c: i64, count: i64) -> None:
        self.a = a
        self.b = b
        self.c = c
        self.count = count

    def word(self) -> i64:
        """32 random bits."""
        b = self.b
        c = self.c
        count = self.count
        result: i64 = (self.a + b + count) & _WORD
        self.count = (count + 1) & _WORD
        self.a = b ^ (b >> 9)
        self.b = (c + (c << 3)) & _WORD
        self.c = (((c << 21) | (c >> 11)) + result) & _WORD
        return result

    def below(self, bound: i64) -> i64:
        """A number from 0 to `bound` - 1, each exactly as likely. `bound` is under 2**31."""
        product: i64 = self.word() * bound
        if (product & _WORD) < bound:
            uneven: i64 = (_WORD + 1 - bound) % bound
            while (product & _WORD) < uneven:
                product = self.word() * bound
        return product >> 32

    def fraction(self) -> float:
        """A number from 0 up to, but never, 1."""
        return float(self.word()) / 4294967296.0

    def pick(self, items: list[int]) -> int:
        return items[self.below(len(items))]

    def shuffle(self, items: list[int]) -> None:
        boxed = cast("list[object]", items)  # moved as they are, not unpacked and packed again
        last: i64 = len(items) - 1
        while last > 0:
            other = self.below(last + 1)
            boxed[last], boxed[other] = boxed[other], boxed[last]
            last -= 1

    def copy(self) -> Rng:
        return Rng(self.a, self.b, self.c, self.count)

    def fork(self) -> Rng:
        """A new generator drawn from this one."""
        return Rng(self.word(), self.word(), self.word(), self.word())

    def __reduce__(self) -> tuple[Any, ...]:
        # Unlike `serializable`, this spares compiled code a check at each use of a word.
        return Rng, (self.a, self.b, self.c, self.count)


def seeded(seed: object) -> Rng:
    """The generator for a seed of any size. Hashing keeps neighbouring seeds unrelated."""
    # The usual seed skips the call into uncompiled code.
    number = seed if type(seed) is int and seed >= 0 else whole_number(seed, "The seed", 0)
    digest = blake2b(number.to_bytes(number.bit_length() // 8 + 1, "little"), digest_size=16)
    a, b, c, count = unpack("<4I", digest.digest())
    return Rng(a, b, c, count)


def blank() -> Rng:
    """What stands in for the generator wherever its true state would be a secret."""
    return Rng(0, 0, 0, 0)
