"""A faction is its folder and one entry in the list of expansions."""

import re
from dataclasses import replace
from importlib.resources import files

import pytest

import conjury
from conjury.engine import catalog
from conjury.engine.core.rng import seeded
from conjury.engine.player_names import PlayerNames
from conjury.games.claim import BOX
from conjury.games.claim.box import make_box
from conjury.games.claim.expansions import EXPANSIONS
from conjury.games.claim.expansions.magic.artifacts.catalog import ARTIFACTS
from conjury.games.claim.mixes import FACTIONS
from conjury.games.claim.rules.hooks import ExpansionRules
from conjury.games.claim.rules.model import BATTLE
from conjury.games.claim.rules.power import SOLVABLE, Faction, Power
from conjury.testing import check_game, choices, play
from tests.games.claim import hermits

MIX = ["goblin", "knight", "undead", "dwarf", "hermit"]
WITH_HERMITS = make_box([*EXPANSIONS, hermits.EXPANSION])


@pytest.fixture(autouse=True)
def installed(monkeypatch):
    monkeypatch.setattr(catalog, "_load_box", lambda name: WITH_HERMITS)


def battle(*hands, **arrange):
    game = conjury.load("claim", factions=MIX, artifacts=False)
    return game.start(0, {"phase": 2, "first": 0, "hands": [h.split() for h in hands], **arrange})


@pytest.mark.parametrize(("players", "others"), [(2, []), (3, ["wizard", "troll"])])
def test_a_deck_with_it_keeps_the_engines_promises(players, others):
    check_game(conjury.load("claim", players=players, factions=MIX + others), [1], every=10)


def test_its_voting_power_decides_the_game():
    state = battle("", "", score_piles=[["hermit-8", "hermit-9"], ["hermit-0"]])

    assert (state.view(0)["votes"]["hermit"], state.winners) == (1, (1,))


def test_its_side_deck_is_drawn_in_secret():
    state = battle("hermit-1 goblin-1", "goblin-2 goblin-3")
    (event,) = [event for event in play(state, "play hermit-1") if event.kind == "omen"]
    encoder, omens = conjury.rl.encoder(state.game), state.view(0)["omens"]

    assert state.view(1)["omens"] == []
    assert {state.sample(1, n).view(0)["omens"][0] for n in range(60)} == set(hermits.OMENS)
    assert {state.sample(0, n).view(0)["omens"][0] for n in range(10)} == set(omens)
    assert [encoder.observe(state, seat)[-1] for seat in (0, 1)] == [*omens, 0]
    presenter = WITH_HERMITS.presenter(state.game)
    assert presenter.narrate(event.seen_by(1), PlayerNames(["Ada", "Bo"])) == "Ada draws an omen."


def test_its_move_is_offered_at_the_table_and_bots_play_on():
    state = battle("hermit-9 goblin-3", "hermit-1 goblin-2")
    play(state, "play hermit-9", "play hermit-1")
    seen, cast = state.seen_by(0), PlayerNames.numbered(2, 0)

    offer = WITH_HERMITS.presenter(state.game).offer(seen, state.view(0), cast, frozenset())

    assert {g.moves[0] for g in offer.gestures} == choices(state) == {"play goblin-3", "omen"}
    for level in ("easy", "medium", "hard"):
        assert conjury.bot(level, 0, iterations=20).choose(seen) in state.legal_moves()


def test_a_deck_without_it_keeps_its_moves_views_and_observations():
    def public_face(box):
        game = box.open({})
        fields = [(field.name, field.start) for field in box.observer(game).fields]
        return [*map(game.move_name, range(game.move_count))], fields, game.start(0).view(0)

    assert public_face(WITH_HERMITS) == public_face(BOX)


def phase_2_with(power):
    """Two players who can deduce each other's hands, in a deck where `power` has the Hermits."""
    factions = (Faction("hermit", "Hermit", "Hermits", "", power()),)
    expansion = replace(hermits.EXPANSION, factions=factions, rules=ExpansionRules)
    box = make_box([*EXPANSIONS, expansion])
    state, rng = box.open({"factions": MIX, "artifacts": False}).start(0), seeded(0)
    while state.phase != BATTLE:
        state.apply(state.random_move(rng))
    return state


class Pickpockets(Power):
    def on_play(self, state, play):
        theirs = state.pile(state.after(play.seat))
        if state.phase == BATTLE and theirs:
            state.pile(play.seat).append(theirs.pop())


class Vouched(Power):
    def __init__(self):
        super().__init__(SOLVABLE)


@pytest.mark.parametrize(("power", "is_solved"), [(Pickpockets, False), (Vouched, True)])
def test_the_solver_proves_nothing_about_a_power_that_has_not_opted_in(power, is_solved):
    state = phase_2_with(power)

    assert (state.game.strategy().solver(state) is not None) == is_solved


@pytest.mark.parametrize(("power", "is_kept"), [(Power, True), (Vouched, False)])
def test_a_playout_keeps_its_history_for_a_power_that_has_not_opted_in(power, is_kept):
    state = phase_2_with(power)
    before = len(state.journal)

    state.game.strategy().playout(state, seeded(0))

    assert (len(state.journal) > before) == is_kept


@pytest.mark.parametrize("folder", ["rules", "bots", "table"])
def test_only_its_own_folder_names_what_an_expansion_brings(folder):
    names = [word.lower() for kind in FACTIONS for word in (kind.name, kind.plural)]
    names += ["potions?", "artifacts?", "magic", "claim_2", *(kind.id for kind in ARTIFACTS)]
    # `.ghost` is the page's own class, for anything in flight.
    pattern = re.compile(rf"(?<![a-z])(?!(?<=\.)ghost)({'|'.join(names)})(?![a-z])", re.IGNORECASE)
    suffixes = (".py", ".html", ".css", ".txt")
    sources = [f for f in files(f"conjury.games.claim.{folder}").iterdir() if f.suffix in suffixes]

    assert sources
    assert {
        f.name: found for f in sources if (found := pattern.findall(f.read_text("utf-8")))
    } == {}
