"""Mixes from all the boxes: which are legal, and what holds in every game of them."""

from collections import Counter

import pytest

import conjury
from conjury.engine.catalog import has_own_cards
from conjury.engine.core.rng import seeded
from conjury.engine.errors import CardFileError, OptionError
from conjury.games.claim.expansions.magic.artifacts.catalog import ARTIFACTS
from conjury.games.claim.mixes import FACTIONS, cores_of, random_mix, singles_beside, singles_of
from conjury.testing import check_game, fingerprint
from tests.games.claim.helpers import SHIPPED_CARDS

SINGLES = ["yeti", "bard", "demon", "ghost", "zombie", "satyr", "viking"]


def every_artifact(players):
    ids = [artifact.id for artifact in ARTIFACTS]
    return {"artifacts": [ids[n::players] for n in range(players)]}


@pytest.mark.parametrize("core", cores_of(FACTIONS), ids=lambda core: core[0].id)
def test_each_pair_and_each_12_card_faction_makes_a_full_deck(core):
    for players, size in ((2, 52), (4, 72)):
        mix = [*(each.id for each in core), *SINGLES[: singles_beside(core, players)]]

        assert len(conjury.load("claim", players=players, factions=mix).cards.deck) == size


@pytest.mark.parametrize(
    ("mix", "players", "message"),
    [
        (["angel", *SINGLES[:3]], 2, "12-card faction, 2 players need 4 single .* add 1 more"),
        (["angel", *SINGLES], 3, "3 players need 6 single factions.* leave out 1"),
        (
            ["angel", "eagle", *SINGLES[:4]],
            2,
            "only one pair or 12-card faction: keep Angels, or Ea",
        ),
        (["angel", "pirate", "navy", *SINGLES[:3]], 2, r"keep Pirates and Navy, or Angels\.$"),
        (["ice-queen", *SINGLES[:3]], 2, "come as a pair: add the Ice Kings"),
        (SINGLES[:3], 2, "Sun Monks and Star Monks. Or add one 12-card faction"),
        (["ice-kings"], 2, 'Did you mean "ice-king"'),
    ],
)
def test_a_bad_mix_is_met_with_its_fix(mix, players, message):
    with pytest.raises(OptionError, match=message):
        conjury.load("claim", players=players, factions=mix)


def test_the_cards_say_which_ranks_are_printed():
    rows = [line.split(",") for line in SHIPPED_CARDS.splitlines()[1:]]
    first_13 = {row["faction"] for row in conjury.load("claim").card_rows}
    later = {(row[1], row[4]) for row in rows if row[1] not in first_13}

    assert len(FACTIONS) == 52 and len(later) == 39
    assert {faction for faction, source in later if source != "reconstructed"} == {
        *("cyclops", "fire-elemental", "trickster", "ghost", "griffon", "viking")
    }


def test_a_game_lists_the_boxes_in_play_and_any_that_were_changed():
    def factions(**options):
        return {row["faction"] for row in conjury.load("claim", **options).card_rows}

    changed = SHIPPED_CARDS.replace("cyclops,9,1", "cyclops,9,2")

    assert factions(factions=["goblin", "knight", "dwarf", "undead", "satyr"]) - factions() == {
        *("satyr", "awakener")
    }
    assert factions(cards=changed) - factions() == {"cyclops"}
    assert not has_own_cards(conjury.load("claim", cards=SHIPPED_CARDS))


def test_a_card_file_without_a_box_cannot_play_its_factions():
    with pytest.raises(CardFileError, match="there are no Yetis"):
        mix = ["goblin", "knight", "dwarf", "undead", "yeti"]
        conjury.load("claim", cards=conjury.load("claim").card_rows, factions=mix)


def mixes_with_every_faction():
    """Ten decks, which between them have every faction."""
    cores, singles, rng = cores_of(FACTIONS), singles_of(FACTIONS), seeded(0)
    places = list(range(len(singles)))
    rng.shuffle(places)
    for n, core in enumerate([*cores, cores[0]]):
        players = 2 + n % 3
        own = [
            singles[places.pop(0)] for _ in range(min(len(places), singles_beside(core, players)))
        ]
        own += [each for each in singles if each not in own][
            : singles_beside(core, players) - len(own)
        ]
        yield players, [each.id for each in (*core, *own)]
    assert not places


@pytest.mark.parametrize(("players", "mix"), list(mixes_with_every_faction()), ids=str)
def test_every_faction_keeps_the_engines_promises_among_all_the_artifacts(players, mix):
    game = conjury.load("claim", players=players, factions=mix)

    check_game(game, [players], every_artifact(players), every=20)


@pytest.mark.parametrize("players", [2, 3, 4])
def test_random_mixes_end_with_every_card_accounted_for(players):
    for seed in range(50):
        rng = seeded(seed)
        mix, has_artifacts = random_mix(players, rng), seed % 2 == 0
        options = {"artifacts": has_artifacts, "prizes": players - (seed % 5 > 0)}
        game = conjury.load("claim", players=players, factions=mix, **options)
        state = game.start(seed, every_artifact(players) if has_artifacts else None)
        rows = [row for row in game.card_rows if row["faction"] in mix]
        rows += [r for r in game.card_rows if r["kind"] == "fire-phoenix" and "phoenix" in mix]
        cards = Counter(
            {f"{r['faction'] or r['kind']}-{r['value']}": int(r["copies"]) for r in rows}
        )

        while not state.is_over():
            state.apply(state.random_move(rng))

        found = Counter(name for name in state.inventory() if name in game.cards.ids)
        assert found == cards, (mix, seed)


SECRETIVE = ["sandworm", "sea-monster", "ghost", "phoenix", "seer", "demon", "awakener", "minotaur"]


@pytest.mark.parametrize("seed", range(12))
def test_what_a_view_tells_of_a_hand_is_true_of_it_and_of_every_sample(seed):
    players, rng = 2 + seed % 3, seeded(seed)
    singles = (SECRETIVE * 2)[seed % 8 :][: 4 if players == 2 else 6]
    game = conjury.load("claim", players=players, factions=["eagle", *singles])
    state, faction_of = game.start(seed, every_artifact(players)), game.cards.faction
    while not state.is_over():
        state.apply(state.random_move(rng))
        viewer = rng.pick(list(range(players)))
        for world in (state, state.sample(viewer, seed)):
            for told, player in zip(state.view(viewer)["seats"], world.seats, strict=True):
                held = {game.cards.factions[faction_of[card]].id for card in player.hand}
                assert not Counter(told["known_hand"]) - Counter(game.cards.names(player.hand))
                assert not held & set(told["lacks"])


@pytest.mark.parametrize("singles", [SECRETIVE[:3], ["ghost", "seer", "awakener"]], ids=str)
def test_a_small_game_is_sampled_into_the_very_deal_that_was_played(singles):
    factions = ["goblin", "knight", *singles]
    rows = [{"kind": "card", "faction": "goblin", "value": 0, "copies": 1}]
    rows += [{"kind": "card", "faction": "knight", "value": 0, "copies": 1}]
    rows += [
        {"kind": "card", "faction": f, "value": n, "copies": 1} for f in singles for n in (1, 2)
    ]
    game = conjury.load("claim", factions=factions, cards=rows)

    def deal_of(world):
        hands = [(player.hand, player.followers) for player in world.seats]
        return fingerprint([sorted(world.deck), sorted(world.burned), hands])

    for seed in range(10):
        state, rng = game.start(seed, {"artifacts": [["ball"], ["hourglass"]]}), seeded(seed)
        while not state.is_over():
            seen, truth = state.seen_by(seed % 2), deal_of(state)
            assert any(deal_of(seen.sample(n)) == truth for n in range(5000))
            state.apply(state.random_move(rng))
