"""The colours and emblems of factions."""

import math
import re
from importlib.resources import files
from itertools import combinations, product

import conjury
from conjury.engine.core.rng import seeded
from conjury.games.claim import BOX
from conjury.games.claim.mixes import FACTIONS, MAGIC, random_mix
from conjury.games.claim.table.looks import COLOURS, SPARE_EMBLEMS, colours_apart
from conjury.server.web.common.game_files import game_art

STYLES = (files("conjury.games.claim.table") / "colours.css").read_text("utf-8")
TINTS = dict(re.findall(r"\.t-(\w+) { --tint: #(\w{6}); }", STYLES))
PLAINLY_APART = 0.1  # in Oklab, where about 0.02 can just be noticed


def dot(row, column):
    return sum(a * b for a, b in zip(row, column, strict=True))


def oklab(colour):
    srgb = [value / 255 for value in bytes.fromhex(TINTS[colour])]
    linear = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in srgb]
    to_cones = (0.4122, 0.5363, 0.0514), (0.2119, 0.6807, 0.1074), (0.0883, 0.2817, 0.63)
    cones = [dot(row, linear) ** (1 / 3) for row in to_cones]
    to_lab = (0.2105, 0.7936, -0.0041), (1.978, -2.4286, 0.4506), (0.0259, 0.7828, -0.8087)
    return [dot(row, cones) for row in to_lab]


def are_apart(colours):
    pairs = combinations(map(oklab, colours), 2)
    return all(math.dist(*pair) >= PLAINLY_APART for pair in pairs)


def test_every_colour_and_spare_emblem_is_drawn():
    assert set(TINTS) == set(COLOURS)
    assert all(game_art("claim").count(f'id="c-{emblem}"') == 1 for emblem in SPARE_EMBLEMS)


def test_two_factions_keep_their_colours_just_when_those_are_apart():
    for wishes in product(COLOURS, repeat=2):
        given = tuple(colours_apart(dict(zip("ab", wishes, strict=True))).values())

        assert are_apart(given), wishes
        assert (given == wishes) == are_apart(wishes), wishes


def test_no_mix_has_two_colours_alike():
    own, rng = {faction.id: faction.colour for faction in FACTIONS}, seeded(0)
    decks = [{id: own[id] for id in random_mix(4, rng)} for _ in range(200)]

    for wishes in [*decks, *(dict.fromkeys("abcdefgh", colour) for colour in COLOURS)]:
        assert are_apart(colours_apart(wishes).values()), wishes


def test_the_usual_deck_keeps_its_own_colours():
    colours = BOX.presenter(conjury.load("claim", players=4)).faces.colours

    assert colours == {faction.id: faction.colour for faction in FACTIONS if faction.id in MAGIC}
