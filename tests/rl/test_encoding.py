import pickle
import re
from itertools import islice
from pathlib import Path

import numpy as np
import pytest

import conjury
from conjury.engine.core.observation import MOST, NO_PLACE, Places, Sheet
from conjury.engine.core.rng import seeded
from conjury.engine.errors import OptionError
from conjury.games.claim.mixes import FACTIONS, random_mix
from tests.games.wands.sorcery import SORCERY
from tests.rl.tables import TINY_SET, every_game, positions


@every_game
def test_an_observation_stays_the_same_when_only_hidden_cards_change(name):
    game = conjury.load(name, players=3)
    encoder, changed = conjury.rl.encoder(game), 0
    for number, state in enumerate(islice(positions(game, 1), 0, 120, 4)):
        seat, other = number % 3, (number + 1) % 3
        twin = state.sample(seat, number)

        assert np.array_equal(encoder.observe(twin, seat), encoder.observe(state, seat))
        assert np.array_equal(encoder.mask(twin, seat), encoder.mask(state, seat))
        changed += not np.array_equal(encoder.observe(twin, other), encoder.observe(state, other))
    assert changed, "the samples never changed what another seat holds"


@every_game
def test_a_bot_gets_from_its_perspective_what_the_environment_shows(name):
    game = conjury.load(name)
    encoder = conjury.rl.encoder(game)
    for state in islice(positions(game, 2), 20):
        for seat in range(2):
            observation, mask = encoder.see(state.seen_by(seat))

            assert np.array_equal(observation, encoder.observe(state, seat))
            assert list(np.flatnonzero(mask)) == state.seen_by(seat).legal_moves()


def test_a_game_with_no_observations_of_its_own_has_one_for_each_view():
    game = conjury.load("ferry")
    encoder = conjury.rl.encoder(game)
    seen = {
        (str(state.view(0)), encoder.observe(state, 0).tobytes())
        for seed in range(10)
        for state in positions(game, seed)
    }

    assert len(seen) == len({view for view, _ in seen}) == len({row for _, row in seen}) > 200


@every_game
def test_fields_and_names_cover_the_observation(name):
    game = conjury.load(name)
    encoder = conjury.rl.encoder(game)
    observation = encoder.observe(game.start(0), 1)

    parts = encoder.split(np.stack([observation] * 3))

    assert len(set(encoder.names())) == encoder.size == len(observation)
    assert np.array_equal(np.hstack([part[2].ravel() for part in parts.values()]), observation)
    assert parts["seat"].tolist() == [[0, 1]] * 3


def test_a_number_beyond_the_bounds_stops_at_them():
    sheet = Sheet(bytearray(6), 0, 2)

    for place, amount in [(0, MOST), (0, 5), (1, -MOST), (1, -5), (2, 300), (2, -301)]:
        sheet.add(place, amount)

    assert np.frombuffer(sheet.cells, "<i2").tolist() == [MOST, -MOST, -1]


def test_an_encoder_pickles_and_takes_a_state_of_an_equal_game():
    state = conjury.load("claim").start(0)
    encoder = conjury.rl.encoder(state.game)

    copy = pickle.loads(pickle.dumps(encoder))

    assert np.array_equal(copy.observe(state, np.int64(1)), encoder.observe(state, 1))


@pytest.mark.parametrize("options", [{"players": 3}, {"cards": TINY_SET}])
def test_a_state_of_another_game_is_refused(options):
    encoder = conjury.rl.encoder(conjury.load("wands"))

    with pytest.raises(OptionError, match="options or cards differ"):
        encoder.observe(conjury.load("wands", **options).start(0), 0)


@pytest.mark.parametrize("seat", [-1, 2, None, True, "0"])
def test_only_a_seat_has_an_observation(seat):
    game = conjury.load("wands")

    with pytest.raises(OptionError, match="The seat must be"):
        conjury.rl.encoder(game).observe(game.start(0), seat)


@pytest.mark.parametrize(
    ("name", "title", "variants"),
    [
        ("wands", "Wands", [{}, {"cards": SORCERY}]),
        ("claim", "Claim", [{}]),
        (
            "first-class",
            "First Class",
            [{"modules": pair} for pair in ("A,G", "B,G", "C,D", "D,E")],
        ),
    ],
)
def test_the_manual_lists_every_field_in_order_with_its_meaning(name, title, variants):
    page = (Path(__file__).parents[2] / "docs" / "observations.md").read_text("utf-8")
    sections = dict(re.findall(r"^## (.*)\n((?:(?!## ).*\n)*)", page, re.M))
    rows = re.findall(
        r"^\| `(\w+)` \|(.*)\| (.*) \|$", sections["Every game"] + sections[title], re.M
    )
    listed = [(field, axes.strip(), meaning) for field, axes, meaning in rows]

    for options in variants:
        fields = conjury.rl.encoder(conjury.load(name, **options)).fields
        found = [(f.name, " × ".join(axis.name for axis in f.axes), f.meaning) for f in fields]
        assert found == [row for row in listed if row[0] in {field.name for field in fields}]


def test_the_manual_names_the_fields_of_every_faction_of_claim():
    page = (Path(__file__).parents[2] / "docs" / "observations.md").read_text("utf-8")
    unseen, rng, names = {kind.id for kind in FACTIONS}, seeded(0), set()

    while unseen:
        mix = random_mix(3, rng)
        if unseen.intersection(mix):
            unseen.difference_update(mix)
            game = conjury.load("claim", players=3, factions=mix)
            names |= {field.name for field in conjury.rl.encoder(game).fields}

    assert {name for name in names if f"`{name}`" not in page} == set()


def test_a_count_carries_beyond_a_byte():
    sheet = Sheet(bytearray(6), 0, 2)

    sheet.count(1, [0] * 300 + [1])

    assert np.frombuffer(sheet.cells, "<i2").tolist() == [0, 300, 1]


@every_game
def test_the_quick_way_gives_the_same_numbers_in_arrays_that_stay_as_they_are(name):
    game = conjury.load(name)
    encoder, kept = conjury.rl.encoder(game), []
    for step, state in zip(range(40), positions(game, 0), strict=False):
        seat = step % 2
        slow = {
            "observation": encoder.observe(state, seat),
            "action_mask": encoder.mask(state, seat),
        }
        kept.append((encoder.unchecked(state, seat), slow))

    for quick, slow in kept:
        np.testing.assert_equal(quick, slow)


def test_a_sum_borrows_from_the_high_byte_and_stops_at_the_lower_bound():
    sheet = Sheet(bytearray(6), 0, 2)

    for place, start in enumerate([5, 256, -MOST]):
        sheet.put(place, start)
        sheet.add(place, -1)

    assert np.frombuffer(sheet.cells, "<i2").tolist() == [4, 255, -MOST]


@pytest.mark.parametrize("name", ["claim", "first-class"])
def test_what_an_observer_keeps_from_earlier_steps_never_shows(name):
    game = conjury.load(name, players=3)
    used = conjury.rl.encoder(game)
    for seed in range(2):
        for step, state in enumerate(positions(game, seed)):
            shown = [state, state.sample(0, step)] if step % 16 == 1 else [state]
            for each in shown:
                found = used.observe(each, 1)
                if step % 8 == 1:
                    np.testing.assert_equal(found, conjury.rl.encoder(game).observe(each, 1))


def test_a_sheet_counts_by_places_and_copies_and_pastes_a_stretch():
    sheet = Sheet(bytearray(16), 0, 2)

    sheet.count_by(1, Places([1, NO_PLACE, 0], first=-1), [-1, 0, 1, -1])
    sheet.paste(3, sheet.copy(1, 3))
    sheet.put_digits(5, 0xA03)
    sheet.put_digits(0, 0x7, least=1)

    assert np.frombuffer(sheet.cells, "<i2").tolist() == [7, 1, 2, 1, 2, 3, 0, 10]
    assert [Places([253, 254, 70_000]).of(n) for n in range(3)] == [253, 254, 70_000]
