"""The generator must give the same numbers on every platform, compiled or not."""

import pickle
from collections import Counter
from hashlib import blake2b

import pytest

from conjury.engine import Rng
from conjury.engine.core.rng import seeded

WORD = 2**32


def textbook_sfc32(a, b, c, counter):
    while True:
        result = (a + b + counter) % WORD
        rotated = (c * 2**21) % WORD + c // 2**11
        a, b, c, counter = b ^ (b // 2**9), 9 * c % WORD, (rotated + result) % WORD, counter + 1
        yield result


def test_the_fixed_vector():
    rng = seeded(7)
    cards = list(range(10))

    words = [rng.word() for _ in range(3)]
    bounded = [rng.below(bound) for bound in (1, 6, 104, 2**31 - 1)]
    rng.shuffle(cards)

    assert words == [4085458316, 3288950757, 2693025905]
    assert bounded == [0, 3, 57, 1885231579]
    assert cards == [1, 6, 2, 3, 7, 0, 8, 9, 5, 4]
    assert rng.fork().fraction() == 0.46831606212072074


@pytest.mark.parametrize("start", [(0, 0, 0, 0), (1, 2, 3, 4), (WORD - 1,) * 4])
def test_it_is_sfc32_even_where_every_word_overflows(start):
    rng, expected = Rng(*start), textbook_sfc32(*start)

    assert [rng.word() for _ in range(1000)] == [next(expected) for _ in range(1000)]


def test_a_seed_is_hashed_into_all_128_bits():
    digest = blake2b(b"\x07", digest_size=16).digest()
    start = [int.from_bytes(digest[place : place + 4], "little") for place in (0, 4, 8, 12)]
    rng, expected = seeded(7), textbook_sfc32(*start)

    assert [rng.word() for _ in range(8)] == [next(expected) for _ in range(8)]


def test_every_bit_of_a_long_seed_counts():
    assert len({seeded(1 << bit).word() for bit in range(300)}) == 300


def test_a_bound_that_divides_the_range_badly_is_still_even():
    # Without rejection, one remainder by 3 would come up in 2 of 8 draws and the others in 3.
    rng = seeded(1)

    counts = Counter(rng.below(3 * 2**29) % 3 for _ in range(9000))

    assert all(2800 < count < 3200 for count in counts.values())


def test_every_order_of_a_shuffle_is_as_likely():
    rng, counts = seeded(2), Counter()
    for _ in range(6000):
        cards = [0, 1, 2]
        rng.shuffle(cards)
        counts[tuple(cards)] += 1

    assert len(counts) == 6
    assert all(900 < count < 1100 for count in counts.values())


def test_copies_repeat_the_original_and_a_fork_does_not():
    rng = seeded(3)
    copy, pickled, fork = rng.copy(), pickle.loads(pickle.dumps(rng)), rng.copy().fork()

    assert rng.word() == copy.word() == pickled.word() != fork.word()
