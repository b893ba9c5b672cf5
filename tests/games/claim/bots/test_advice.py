"""The fitted rules of thumb, the prospects, and the self-play that fit them."""

import pytest

import conjury
from conjury.engine import State
from conjury.engine.core.rng import seeded
from conjury.games.claim.bots import features
from conjury.games.claim.bots.prospects import prospects
from conjury.games.claim.bots.training import SelfPlay
from conjury.games.claim.bots.weights import USUAL, model_of, read_rows, with_borrowed_rows
from conjury.games.claim.expansions import EXPANSIONS
from conjury.games.claim.mixes import CLAIM, FACTIONS
from conjury.games.claim.powers.ranks import ChangesAllCards
from conjury.games.claim.powers.votes import FewestWins
from conjury.games.claim.rules.power import Faction
from conjury.testing import choices
from scripts import fit_claim
from tests.games.claim.helpers import battle, claim


def move_of(level: str, state: State, seed: int = 0) -> str:
    bot = conjury.bot(level, seed=seed, iterations=40)
    return state.game.move_name(bot.choose(state.seen_by(state.to_move())))


@pytest.mark.parametrize("table", ["duel", "crowd"])
def test_each_folder_has_weights_for_its_own_factions(table):
    for expansion in EXPANSIONS:
        rows = read_rows(table, expansion.package)

        assert {kind.id for kind in expansion.factions} <= rows.keys()
        assert {len(row) for row in rows.values()} == {features.WIDTH}


def test_a_faction_that_was_never_fitted_gets_the_usual_weights():
    rows = read_rows("duel")

    assert model_of(rows, ["elf"], []).weights == rows[USUAL]


def test_a_designed_faction_borrows_the_weights_of_its_powers():
    rows = read_rows("duel", *(each.package for each in EXPANSIONS))
    powers = {"imp": FewestWins(), "elf": ChangesAllCards(2), "orc": ChangesAllCards(-3)}
    deck = [Faction(id, id, id, "", power) for id, power in powers.items()]

    found = with_borrowed_rows(rows, deck, FACTIONS)

    for id, like in {"imp": "cyclops", "elf": "unicorn", "orc": "mermaid"}.items():
        assert found[id] == pytest.approx(rows[like])


def written_rows(root):
    return {
        file.relative_to(root).as_posix(): [line.split() for line in file.read_text().splitlines()]
        for file in root.glob("**/claim/**/weights.txt")
    }


def shapes(files):
    return {name: [(*row[:2], len(row)) for row in rows] for name, rows in files.items()}


def test_the_fitter_writes_each_folders_rows_as_they_are_shipped(tmp_path, monkeypatch):
    monkeypatch.setattr(fit_claim, "DEALS_A_GAME", 2)

    fit_claim.main(["--rounds", "2", "--output", str(tmp_path)])

    written, shipped = written_rows(tmp_path), written_rows(fit_claim.OUTPUT)
    assert shapes(written) == shapes(shipped)
    duel = {row[1]: row[2:] for rows in written.values() for row in rows if row[0] == "duel"}
    assert set(duel["magic"]) != {"0"}
    assert duel["wizard"] != duel[USUAL]


def test_the_fitter_leaves_alone_the_folders_that_are_not_named(tmp_path, monkeypatch):
    monkeypatch.setattr(fit_claim, "DEALS_A_GAME", 2)

    fit_claim.main(["mercenaries", "--rounds", "1", "--output", str(tmp_path)])

    [(name, [duel, _])] = written_rows(tmp_path).items()
    assert name.endswith("mercenaries/weights.txt")
    assert [int(cell) / 100 for cell in duel[2:]] != read_rows("duel")[USUAL]


@pytest.mark.parametrize(
    ("prize", "card"), [("doppelganger-9", "knight-8"), ("goblin-0", "knight-2")]
)
def test_medium_wins_a_good_prize_and_ducks_a_bad_one(prize, card):
    state = claim("knight-5 dwarf-1", "knight-2 knight-8", deck=prize)
    state.play("play knight-5")

    assert move_of("medium", state) == f"play {card}"


def test_easy_varies_its_cards_but_wastes_no_artifact():
    state = claim("knight-5 goblin-1 dwarf-4", "knight-2 knight-8 undead-1", artifacts=("sword",))

    moves = {move_of("easy", state, seed) for seed in range(30)}

    assert len(moves) > 1
    assert "use sword" in choices(state) - moves


def test_higher_followers_have_the_better_prospects():
    state = battle(
        "knight-9 undead-9 goblin-9 doppelganger-8", "knight-2 undead-1 goblin-0 goblin-1"
    )
    strategy = state.game.strategy()

    ours, theirs = prospects(strategy.values, strategy.model, strategy.advice, state)

    assert ours > 0.7
    assert ours + theirs == pytest.approx(1)


@pytest.mark.parametrize("level", ["easy", "medium", "hard"])
@pytest.mark.parametrize(("players", "moves"), [(2, 3), (3, 40)])
def test_a_move_does_not_change_when_only_hidden_cards_do(level, players, moves):
    game = conjury.load(
        "claim", players=players, factions=CLAIM[: 2 * players + 1], artifacts=False
    )
    state, rng = game.start(1), seeded(1)
    while moves > 0 or len(state.current_moves()) == 1:
        state.apply(rng.pick(state.current_moves()))
        moves -= 1

    assert move_of(level, state) == move_of(level, state.sample(state.to_move(), 7))


def test_self_play_teaches_that_high_followers_are_good():
    game = conjury.load("claim", factions=CLAIM[:5], artifacts=False)
    self_play = SelfPlay(game.strategy(), [0.0] * (7 * features.WIDTH), seeded(0))

    for seed in range(15):
        self_play.learn_from(game.start(seed))

    assert sum(self_play.model.slopes[features.HEIGHTS :: features.WIDTH]) > 0
