import re
from statistics import median

import pytest

import conjury
from conjury.engine.match import Match
from conjury.engine.player_names import PlayerNames
from conjury.engine.presenter import Moment
from conjury.games.first_class import BOX, PHRASEBOOK
from conjury.games.first_class.modules import MODULES
from conjury.games.first_class.table.autoplay import END_FOR_ME
from conjury.server.web.common.game_files import game_art, game_rules
from conjury.testing import choices, play, random_match
from tests.games.first_class.helpers import NAMES, load, offer, table, take, with_effects

FOUR = [0] * 4
RAW = re.compile(r"\b[a-z]+-(\d[a-z]?|[abg]\d)\b|goody-|baddy-|mail-|None|\{")


def click(state, *things):
    """The moves of the one gesture that these clicks make."""
    (gesture,) = [g for g in offer(state).gestures if list(g.clicks) == list(things)]
    return list(gesture.moves)


def test_a_click_takes_a_card_and_refusing_takes_one_click_more():
    state = table("car-1a")

    assert click(state, "card:0:0") == ["take 0 0"]
    assert click(state, "refuse", "card:0:0") == ["refuse 0 0"]


def test_a_card_that_would_do_nothing_asks_before_it_is_taken():
    gestures = offer(table("car-3d")).gestures

    assert [g.moves for g in gestures if g.clicks == ["card:0:0"]] == [["refuse 0 0"], ["take 0 0"]]


def test_a_click_on_a_car_upgrades_it_and_the_others_say_why_not():
    state = with_effects("upgrade 1", me={"upper": [4, 1, 1]})

    assert click(state, "place:upper:2") == ["upgrade upper 1"]
    assert "first 1 goes first" in offer(state).reasons["place:upper:3"]
    assert "no upgrade for a car worth 4" in offer(state).reasons["place:upper:1"]


def test_a_click_on_a_place_walks_or_builds_all_the_way_there():
    assert click(with_effects("car 3"), "place:lower:4") == ["car lower"] * 3
    walking = with_effects("conductor 3", me={"upper": FOUR})
    assert click(walking, "place:upper:2") == ["conductor upper"] * 2


def test_a_run_of_cars_stops_for_the_mail_car():
    gestures = offer(with_effects("car 3", me={"upper": FOUR})).gestures

    assert [g.moves for g in gestures if "car upper" in g.moves] == [["car upper"]]


def test_between_actions_a_click_on_the_board_spends_the_coins_that_it_takes():
    state = table(me={"coins": [1, 2, 1]})

    assert click(state, "city:2") == ["spend middle", "locomotive"] * 2
    assert click(state, "place:upper:2") == ["spend left", "car upper"]
    assert click(state, "coin:right") == ["spend right"]
    assert click(state, "cash", "coin:left") == ["cash left"]


def test_a_click_on_the_offer_buys_that_card_or_says_what_it_costs():
    def holding(coins):
        return table(me={"coins": [coins, 0, 0]}, end_cards=["end-car-4"])

    assert click(holding(5), "offer:end-car-4") == ["buy 4 0 0", "endcard end-car-4"]
    assert "costs 4 coins" in offer(holding(3)).reasons["offer:end-car-4"]


@pytest.mark.parametrize(
    ("effects", "me", "moves"),
    [
        ("locomotive 2", {}, ["locomotive"] * 2),
        ("conductors 1", {}, ["conductor lower", "conductor upper"]),
        ("upgrade 0; upgrade 1", {"upper": [4]}, ["upgrade lower 0", "upgrade lower 1"]),
        ("car 1", {}, []),
        ("conductor 1", {}, []),
        ("upgrade 0; upgrade 1", {}, []),
        ("locomotive 1 or conductor 1", {}, []),
    ],
)
def test_an_action_plays_itself_only_if_it_has_one_sensible_outcome(effects, me, moves):
    assert sorted(offer(with_effects(effects, me=me)).automatic) == moves


def test_a_turn_ends_itself_unless_coins_can_be_spent_and_the_player_wants_to_be_asked():
    assert offer(with_effects("points 1")).automatic == ["end"]
    assert offer(with_effects("coins 1")).automatic == []
    assert offer(with_effects("coins 1"), END_FOR_ME).automatic == ["end"]


def test_a_turn_never_ends_itself_over_a_contract_that_is_ready():
    state = with_effects("points 1", me={"upper": [4], "contracts": ["contract-1e"]})

    assert offer(state, END_FOR_ME).automatic == []


def test_a_goody_answers_itself_only_if_it_is_useless_or_includes_the_upgrade():
    def answer(goody):
        state = table("magician-3", round=6, goodies=[goody], me={"locomotive": 3})
        take(state, "magician-3", f"keep {goody}")
        return offer(state).automatic

    assert answer("goody-upgrades") == ["accept"]
    assert answer("goody-locomotive") == ["refuse"]
    assert answer("goody-points") == []


def test_the_shortcut_is_the_decision_that_hides_the_choice_cards():
    state, presenter = table("magician-1"), BOX.presenter(load())

    take(state, "magician-1", "give 1")

    assert [shortcut.kind for shortcut in presenter.shortcuts] == [state.decision.kind]
    assert presenter.moment(state.view(None)) is Moment.DETAIL


def test_a_card_shows_its_reduction_only_to_those_whom_the_baddy_threatens():
    state = table(baddies_out=["baddy-car-a"], markers=[[1]])
    presenter = BOX.presenter(state.game)

    def reduced(seat):
        regions = presenter.board_regions(state.view(seat), PlayerNames(NAMES, seat), None)
        slots = [call for row in range(3) for call in regions["row", row] if call[0] == "slot"]
        return {presenter.faces[card].symbol for _, card, *_, is_reduced in slots if is_reduced}

    assert (reduced(0), reduced(1)) == ({"car"}, set())


def test_the_forecast_is_what_scoring_now_would_bring():
    me = {
        "upper": [7, 4],
        "conductors": [1, 0],
        "route": ["route-3d"],
        "locomotive": 4,
        "pile": ["car-1a"],
    }
    state = table(scoring=6, me=me, drafted=["end-car-4", "end-car-1"])

    def total(seat):
        presenter = BOX.presenter(state.game)
        rows = presenter.board_regions(state.view(seat), PlayerNames(NAMES, seat), None)["forecast"]
        return {label: first for _, label, first, *_ in rows}["Total"]

    assert (total(0), total(1)) == (str(7 + 12 + 4), str(7 + 12))
    play(state, "city 4")
    assert total(0) == "23"
    play(state, "city 2", "end")
    assert total(0) == "25"
    play(state, "end")
    assert (total(1), state.scores()[0]) == ("25", 25)


@pytest.mark.parametrize(("players", "modules"), [(2, "A,G"), (4, "B,G")])
def test_the_log_has_no_notation_and_the_breakdown_adds_up(players, modules):
    match = random_match(load(players, modules), 5)
    presenter, cast = BOX.presenter(match.game), PlayerNames(NAMES, 0)

    log = [presenter.narrate(e.seen_by(0), cast) for events in match.transcript for e in events]
    rows = [cells for _, cells in presenter.breakdown(match.state.view(None))]

    assert len(list(filter(None, log))) > 100
    assert not [line for line in log if RAW.search(line)]
    totals = [sum(int(row[seat].replace("−", "-")) for row in rows) for seat in range(players)]
    assert totals == match.state.scores()


@pytest.mark.parametrize(
    ("effects", "words"),
    [
        ("upgrade 0; upgrade 0", "2 upgrades from 0 to 1"),
        ("upgrade 2; upgrade 4; upgrade 7", "upgrades from 2 to 4, 4 to 7 and 7 to 12"),
        ("conductors 2; points 1", "2 steps for each conductor and 1 point"),
        ("upgrade 0 or car 2", "an upgrade from 0 to 1 or 2 new cars"),
    ],
)
def test_effects_are_told_in_plain_words(effects, words):
    assert PHRASEBOOK.in_words(effects) == words


def test_the_terminal_shows_trains_route_and_cards_in_words():
    state = table("car-1b", me={"upper": [4, 1], "conductors": [2, 0], "locomotive": 1})

    lines = BOX.presenter(state.game).text(state.view(0), PlayerNames(NAMES, 0))

    assert "  0 0  Cars: 1 new car and an upgrade from 0 to 1." in lines
    assert "  upper: start 4 [1]" in lines
    assert "  route: start > [2] > 2 coins > 3" in lines


def wanted(state, gestures, bot):
    """The longest gesture that does what the bot would."""
    plan, trial = [], state.clone()
    while len(plan) < 6 and trial.to_move() == state.to_move():
        move = bot.choose(trial.seen_by(trial.to_move()))
        plan.append(trial.game.move_name(move))
        trial.apply(move)
    fitting = [g for g in gestures if list(g.moves) == plan[: len(g.moves)]]
    fitting = fitting or [g for g in gestures if g.moves[0] == plan[0]]
    return max(fitting, key=lambda gesture: (len(gesture.moves), -len(gesture.clicks)))


@pytest.mark.parametrize(("players", "modules"), [(2, "A,G"), (3, "A,B"), (4, "B,G")])
def test_whole_games_are_played_by_gestures_at_about_three_clicks_a_turn(players, modules):
    match, bot = Match(load(players, modules), players), conjury.bot("easy", 1)
    state, clicks = match.state, {}

    while not state.is_over():
        given, view = offer(state), state.view(None)
        words = [given.prompt, *given.reasons.values(), *(g.label for g in given.gestures)]
        assert not [text for text in words if RAW.search(text)]
        assert {gesture.moves[0] for gesture in given.gestures} == choices(state)
        moves = given.automatic
        if not moves:
            gesture = wanted(state, given.gestures, bot)
            moves = gesture.moves
            shared = sum(other.clicks == gesture.clicks for other in given.gestures) > 1
            if view["phase"] == "play" and view["active"] == state.to_move():
                turn = view["round"], view["turns_done"]
                clicks[turn] = (
                    clicks.get(turn, 0) + len(gesture.clicks) + (shared or not gesture.clicks)
                )
        for move in moves[:-1]:
            assert not any(event.reveals for event in match.play(move))
        match.play(moves[-1])

    assert len(clicks) == 18 * players
    assert median(clicks.values()) <= 4


@pytest.mark.parametrize("module", MODULES, ids=lambda module: module.name)
def test_every_module_has_an_emblem_faces_and_a_place_in_the_rules(module):
    other = next(each.letter for each in MODULES if each is not module)
    game = conjury.load("first-class", modules=[module.letter, other])
    faces = BOX.presenter(game).faces

    assert f'id="fc-{module.emblem}"' in game_art("first-class")
    assert f"Module {module.letter}: " in game_rules("first-class")
    for kind in module.kinds:
        names = [faces[card.id].name for card in game.cards if card.kind == kind]
        assert names and not RAW.search(" ".join(names))
