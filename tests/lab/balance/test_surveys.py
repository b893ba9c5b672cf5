"""Each game's survey counts what happened, in any set, and notes only draws that were fair."""

from collections import Counter

import pytest

import conjury
from conjury.lab.balance.measures import survey_of
from conjury.lab.balance.playing import Lineup, play
from tests.games.first_class.test_generated_sets import generated
from tests.games.wands.situations import card_file
from tests.games.wands.wider import RESTLESS, WIDER
from tests.lab.balance.sets import JACKPOT, items, report, with_cards

CLAIM_2 = ["gnome", "giant", "dragon", "troll", "seer"]
SECRETS = ["lightning", "demon", "sandworm", "phoenix", "ghost"]
ODD_VOTES = ["pirate", "navy", "vampire", "vulturekin", "trickster", "basilisk", "sea-monster"]
SET_UPS = {
    "wands": ("wands", {}),
    "wands for 8": ("wands", {"players": 8}),
    "wands, wider words": ("wands", {"players": 3, "cards": card_file(*WIDER)}),
    "wands, rebuilt decks": ("wands", {"players": 3, "cards": RESTLESS, "max_turns": 30}),
    "claim": ("claim", {}),
    "claim 2": ("claim", {"factions": CLAIM_2}),
    "claim for 3": ("claim", {"players": 3, "prizes": 3}),
    "claim in teams": ("claim", {"players": 4}),
    "claim with secrets": ("claim", {"factions": SECRETS}),
    "claim with odd votes": ("claim", {"players": 3, "factions": ODD_VOTES}),
    "first class": ("first-class", {}),
    "first class for 4": ("first-class", {"players": 4, "modules": ["A", "B"]}),
}


def watched(game, seeds):
    """Games between random bots, each with the events of the same game played again."""
    survey, players = survey_of(game), Lineup(("random",) * game.players)
    for seed in seeds:
        events, bots = [], players.bots(seed)

        def hear(event, _, events=events):
            events.append(event)

        state = game.start(seed, listener=hear)
        while (seat := state.to_move()) is not None:
            moves = state.current_moves()
            state.apply(bots[seat].choose(state.seen_by(seat)) if moves[1:] else moves[0], hear)
        yield survey, play(game, survey, players, seed).watch, events


def named(survey, family, numbers):
    ids = {i.numbers[0]: i.id for each in survey.families if family in each.id for i in each.items}
    return Counter(ids[number] for number in numbers if number in ids)


def told(events, kind, key):
    return Counter(event.data[key] for event in events if event.kind == kind)


@pytest.mark.parametrize("set_up", SET_UPS)
def test_every_draw_comes_from_its_pool_and_nothing_is_used_that_was_not_had(set_up):
    name, options = SET_UPS[set_up]

    for survey, watch, _ in watched(conjury.load(name, **options), range(3)):
        counted = {n for family in survey.families for item in family.items for n in item.numbers}
        assert watch.draws
        assert all(Counter(draw.cards) <= Counter(draw.pool) for draw in watch.draws)
        assert Counter(n for n in watch.used if n in counted) <= Counter(watch.had)


@pytest.mark.parametrize("set_up", [name for name in SET_UPS if name.startswith("wands")])
def test_wands_counts_the_cards_that_were_drawn_and_played(set_up):
    for survey, watch, events in watched(conjury.load("wands", **SET_UPS[set_up][1]), range(5)):
        drawn = [e.secret["cards"] for e in events if e.kind in ("deal", "draw") and e.secret]
        assert named(survey, "cards", watch.had) == Counter(c for cards in drawn for c in cards)
        assert named(survey, "cards", watch.used) == told(events, "cast", "card")


def test_claim_counts_the_artifacts_that_were_used():
    for survey, watch, events in watched(conjury.load("claim"), range(5)):
        assert named(survey, "artifacts", watch.used) == told(events, "use", "artifact") != {}


def test_claim_counts_as_scored_only_the_cards_that_vote():
    game = conjury.load("claim", factions=["pterosaur", "undead", "dwarf", "dragon", "troll"])
    for survey, watch, _ in watched(game, range(3)):
        scored = named(survey, "followers", watch.used)
        ranks = {int(card.split("-")[1]) for card in scored if card.startswith("pterosaur")}
        assert ranks and max(ranks) < 7


def test_claim_reports_on_hidden_ranks_by_what_shows_of_them():
    survey = survey_of(conjury.load("claim", factions=SECRETS))

    [cards] = [family for family in survey.families if family.id == "cards"]

    odd = [item.id for item in cards.items if not item.id.startswith(("lightning", "ghost"))]
    assert {id for id in odd if not id[-1].isdigit()} == {"demon-odd", "demon-even"}
    assert len(odd) == 2 + 10 + 10


def test_first_class_counts_the_cards_that_were_taken():
    for survey, watch, events in watched(conjury.load("first-class"), range(3)):
        assert named(survey, "deck-", watch.used) == told(events, "take", "card") != {}


@pytest.mark.parametrize("set_up", SET_UPS)
def test_the_seats_shares_add_up_and_every_item_has_its_uses(set_up):
    name, options = SET_UPS[set_up]

    figures = report(name, 3, bots="random", **options).figures

    assert sum(seat.wins.value for seat in figures.seats) == pytest.approx(1, abs=1e-5)
    assert all(item.uses for family in figures.families for item in family.items)
    assert figures.seats[0].name == ("First team" if "teams" in set_up else "First player")


@pytest.mark.parametrize("seed", range(3))
def test_a_generated_set_of_first_class_gets_a_report(seed):
    game = generated(seed)

    figures = report("first-class", 2, bots="random", cards=game.card_rows, **game.options).figures

    shown = {card for deck in (1, 2, 3) for card in items(figures, f"deck-{deck}")}
    assert shown == {card.id for card in game.cards if card.deck and card.copies}


def test_a_named_card_of_first_class_goes_by_its_name_and_does_not_lend_it_to_its_kind():
    cards = with_cards("first-class", JACKPOT | {"effects": "coins 1 per route"})

    figures = report("first-class", 1, bots="random", cards=cards).figures

    jackpot = items(figures, "deck-1")["jackpot"]
    assert (jackpot.name, jackpot.text) == (
        "Jackpot",
        "Coins: 1 coin for each route card in the pile.",
    )
    assert items(figures, "kinds")["coins"].name == "Coins"


def test_a_game_from_another_package_gets_seats_length_and_scores(ferry):
    found = report("ferry", 40, workers=2)

    assert sum(seat.wins.value for seat in found.figures.seats) == pytest.approx(1, abs=1e-5)
    assert found.figures.families == []
    assert "<h1>Ferry</h1>" in found.html()
