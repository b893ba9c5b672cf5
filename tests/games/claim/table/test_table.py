"""What people read and click."""

import re
from importlib.resources import files

import pytest

import conjury
from conjury.engine.core.rng import seeded
from conjury.engine.player_names import PlayerNames
from conjury.engine.presenter import Moment
from conjury.games.claim import BOX
from conjury.games.claim.expansions import EXPANSIONS, magic
from conjury.games.claim.expansions.magic.artifacts.catalog import ARTIFACTS
from conjury.games.claim.mixes import FACTIONS, random_mix
from conjury.games.claim.table.looks import COLOURS
from conjury.server.tables.loaded_games import loaded_game_of
from conjury.server.web.board.renderer import renderer_of
from conjury.testing import choices, play
from tests.games.claim.helpers import battle, claim, pass_until, trick

NAMES = ["Ada", "Bo", "Cy", "Di"]
RAW_ID = re.compile(r"[a-z]+-\d|fools-crystal|\bNone\b(?! of)")


def cast(state, seat):
    return PlayerNames(NAMES[: state.game.players], seat)


def offer(state, *prefs):
    seat = state.to_move()
    presenter = BOX.presenter(state.game)
    return presenter.offer(
        state.seen_by(seat), state.view(seat), cast(state, seat), frozenset(prefs)
    )


def regions(state, seat):
    return BOX.presenter(state.game).board_regions(state.view(seat), cast(state, seat), None)


def told(state, seat, *moves):
    presenter = BOX.presenter(state.game)
    lines = [presenter.narrate(e.seen_by(seat), cast(state, seat)) for e in play(state, *moves)]
    return [line for line in lines if line]


def table_window(artifacts):
    state = battle("goblin-1 goblin-3", "goblin-2 goblin-4", artifacts=(artifacts,))
    trick(state, "goblin-1", "goblin-2")
    return state


@pytest.mark.parametrize("held", ["crown", "sword", "boots", "axe"])
def test_a_window_passes_by_itself_unless_an_artifact_needs_that_moment(held):
    assert offer(table_window(held)).automatic == ["pass"]


@pytest.mark.parametrize("held", ["horse", "hourglass", "necklace", "shield"])
def test_a_window_stops_for_an_artifact_of_that_moment_until_it_is_muted(held):
    state = table_window(f"{held} boots")

    assert not offer(state).automatic
    assert offer(state, f"mute-{held}").automatic == ["pass"]


def test_muting_one_artifact_leaves_the_stop_for_another():
    assert not offer(table_window("horse hourglass"), "mute-horse").automatic


def test_a_player_may_ask_to_be_stopped_at_every_window():
    shown = offer(table_window("crown"), "stop-always")

    assert not shown.automatic
    assert shown.prompt == "All have played. None of your artifacts fits now."


def test_others_cannot_tell_from_the_wait_whether_a_pass_is_forced():
    states = [table_window(held) for held in ("crown", "horse")]
    presenter = BOX.presenter(states[0].game)

    assert {presenter.moment(state.view(None)) for state in states} == {Moment.RESPONSE}
    assert len({presenter.waiting(state.view(1), cast(state, 1)) for state in states}) == 1


def test_a_card_that_cannot_be_played_says_why():
    state = battle("goblin-5 dwarf-1", "goblin-2 undead-9")
    trick(state, "goblin-5")
    shown = offer(state)

    assert shown.prompt == "Your turn: follow with one of your Goblins."
    assert [gesture.clicks for gesture in shown.gestures] == [["hand:goblin-2"]]
    assert "must follow" in shown.reasons["hand:undead-9"]


def test_the_axe_is_aimed_by_a_second_click_only_when_there_is_a_choice():
    def clicks(*hands):
        shown = offer(battle(*hands, artifacts=("axe",)))
        return [g.clicks for g in shown.gestures if g.moves[0].startswith("use")]

    assert clicks("goblin-1", "goblin-2") == [["artifact:axe"]]
    assert clicks("goblin-1", "goblin-2", "goblin-3") == [
        ["artifact:axe", "seat:1"],
        ["artifact:axe", "seat:2"],
    ]


def test_the_log_works_out_every_rank_change_and_says_why_the_trick_was_won():
    state = claim("druid-9 goblin-5", "druid-1 goblin-7", artifacts=("axe",))
    trick(state, "druid-9", "druid-1")
    pass_until(state)
    play(state, "use axe 1", "play goblin-5")

    assert told(state, 0, "play goblin-7")[:2] == [
        "Bo plays Goblin 7 (7 + 3 Bear − 2 Axe = 8).",
        "Bo wins with Goblin 7: 8 beats 5.",
    ]


@pytest.mark.parametrize(
    ("lead", "answer", "why"),
    [
        ("goblin-9", "knight-2", "Bo wins with Knight 2: it beats any lead of Goblins."),
        ("goblin-0", "goblin-0", "You win with Goblin 0: a tie at 0 goes to the earlier card."),
        ("goblin-0", "undead-9", "You win with Goblin 0: nobody else followed."),
    ],
)
def test_each_way_of_winning_has_its_reason(lead, answer, why):
    assert why in told(battle(lead, answer), 0, f"play {lead}", f"play {answer}")


def test_a_blind_draw_is_named_only_to_its_owner():
    def lines(seat):
        state = claim("goblin-9", "goblin-1", deck="dwarf-1 knight-9")
        return told(state, seat, "play goblin-9", "play goblin-1")

    assert "You draw Knight 9 from the deck." in lines(1)
    assert "Bo draws a follower from the deck." in lines(0)


def test_the_tracker_places_every_card_as_one_seat_knows_it():
    state = claim("undead-9 undead-1", "undead-2 undead-3", deck="undead-4 undead-5 undead-6")
    trick(state, "undead-9", "undead-2")

    def pips(seat):
        row = regions(state, seat)["pips", "undead"]
        return {rank: place for _, rank, place in row if place != "unseen"}

    scored = {"9": "side-0", "2": "side-0", "6": "table"}
    assert pips(0) == {**scored, "1": "hand", "4": "follower"}
    assert pips(1) == {**scored, "3": "hand", "4": "known", "5": "follower"}


def test_the_bow_makes_the_phase_a_trick_shorter():
    state = battle("goblin-1 goblin-2 goblin-3", "dwarf-1 dwarf-2 dwarf-3", artifacts=("bow",))
    assert regions(state, 1)["progress"][-1] == 3

    play(state, "use bow", "play goblin-1")

    assert regions(state, 1)["progress"][-1] == 2


def test_the_result_shows_each_factions_vote():
    state = battle("", "", piles=("goblin-1 goblin-2 dwarf-9", "goblin-9 dwarf-1"))
    presenter, view = BOX.presenter(state.game), state.view(1)

    assert presenter.outcome(view, cast(state, 1)) == "The Goblins and Dwarves voted for Ada."
    assert dict(presenter.breakdown(view))["Goblins"] == ["★ 2", "1"]
    assert dict(presenter.breakdown(view))["Dwarves"] == ["★ 1 (higher card)", "1"]


@pytest.mark.parametrize("seed", range(6))
def test_every_move_has_a_gesture_and_no_words_show_an_id(seed):
    players, rng = 2 + seed % 3, seeded(seed)
    game = conjury.load("claim", players=players, factions=random_mix(players, rng))
    ids = [artifact.id for artifact in ARTIFACTS]
    state = game.start(seed, {"artifacts": [ids[n::players] for n in range(players)]})
    while not state.is_over():
        shown, seat = offer(state), state.to_move()
        assert {gesture.moves[0] for gesture in shown.gestures} == choices(state)
        words = [shown.prompt, *shown.reasons.values(), *(g.label for g in shown.gestures)]
        words += BOX.presenter(game).text(state.view(seat), cast(state, seat))
        words += told(state, seat, game.move_name(rng.pick(state.legal_moves())))
        assert not RAW_ID.search(" ".join(words))


@pytest.mark.parametrize("expansion", EXPANSIONS, ids=lambda each: each.package.rpartition(".")[2])
def test_every_faction_has_a_drawing_a_tint_and_a_rule_in_its_own_folder(expansion):
    art, rules = (own_files(expansion, name) for name in ("art.svg", "rules.md"))

    for kind in expansion.factions:
        assert f'id="c-{kind.id}"' in art and kind.colour in COLOURS
        assert f"| {kind.plural} |" in rules


def test_every_artifact_has_a_drawing_and_a_place_in_the_rules():
    art, rules = (own_files(magic.EXPANSION, name) for name in ("art.svg", "rules.md"))

    for kind in ARTIFACTS:
        assert f'id="c-{kind.id}"' in art and f"| {kind.name} |" in rules


def own_files(expansion, name):
    return "".join(file.read_text("utf-8") for file in files(expansion.package).rglob(name))


def test_a_team_wins_as_one():
    state = battle("goblin-9", "goblin-1", "goblin-2", "goblin-3")
    log = told(state, 2, "play goblin-9", "play goblin-1", "play goblin-2", "play goblin-3")
    presenter = BOX.presenter(state.game)

    assert presenter.teams == ((0, 2), (1, 3))
    assert log[-1] == regions(state, 2)["caption words"] == "You and Ada win."
    assert presenter.outcome(state.view(1), cast(state, 1)) == "The Goblins voted for Ada and Cy."


def test_two_teams_that_are_level_share_the_win():
    state = battle("", "", "", "", piles=("goblin-1", "dwarf-1"))

    assert regions(state, 0)["caption words"] == "You, Bo, Cy and Di share the win."


def test_a_level_vote_names_those_who_are_level_if_somebody_is_not():
    state = battle("", "", "", piles=("goblin-1", "dwarf-1", ""))

    outcome = BOX.presenter(state.game).outcome(state.view(2), cast(state, 2))

    assert outcome == "The vote is level between Ada and Bo, at 1 faction each."


def test_an_onlooker_is_not_told_that_a_players_things_are_theirs():
    state = claim("seer-9 wizard-9 dwarf-1", "seer-1 wizard-1 dwarf-2", artifacts=("horse",))
    trick(state, "wizard-9", "wizard-1")
    pass_until(state)
    trick(state, "seer-9", "seer-1")
    pass_until(state)
    view, onlooker = state.view(0), PlayerNames(NAMES[:2], 0, onlooker=True)
    presenter = BOX.presenter(state.game)

    html = str(renderer_of(loaded_game_of(state.game)).board(view, onlooker))
    text = " ".join([html, *presenter.text(view, onlooker)]).replace("&#39;", "'")
    for card in [*FACTIONS, *ARTIFACTS]:  # what is printed on a card speaks to its holder
        text = text.replace(card.text, "").replace(getattr(card, "timing", card.text), "")

    assert "Ada's hand" in text and "Only Ada can see this" in text
    assert not re.findall(r".{20}\byou(?:rs?)?\b.{20}", text, re.IGNORECASE)
