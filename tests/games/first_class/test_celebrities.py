from conjury.testing import choices, play
from tests.games.first_class.helpers import asked, board, edited, refused, table, take


def position(*cards, **arrange):
    return table(*cards, modules="A,B", **arrange)


def worth(state):
    return [train["worth"] for train in board(state)["trains"]]


def test_a_celebrity_boards_the_first_car_without_one_and_doubles_it():
    me = {"upper": [7, 4, 2], "conductors": [3, 0], "celebrities": [1, 0]}
    state = position("celebrity-1", me=me)

    take(state, "celebrity-1", "celebrity upper")

    assert worth(state) == [14 + 8 + 2, 0]


def test_a_celebrity_stays_through_upgrades():
    state = position(me={"upper": [7], "conductors": [1, 0], "celebrities": [1, 0]})

    play(state, "refuse 0 0", "upgrade upper 7")

    assert worth(state) == [24, 0]


def test_a_celebrity_beyond_the_conductor_scores_nothing():
    me = {"upper": [7, 4], "conductors": [1, 0], "celebrities": [2, 0]}
    state = position(scoring=2, me=me)

    play(state, "end")

    assert state.scores() == [14, 0]


def test_a_celebrity_needs_a_free_car_and_no_mail_car_or_tile_will_do():
    state = position("celebrity-1", me={"upper": [0] * 8, "celebrities": [8, 0]})

    take(state, "celebrity-1")

    assert choices(state) == {"celebrity lower", "done"}
    assert "every car" in refused(state, "celebrity upper")


def test_a_postcard_goes_on_a_free_bonus_city_of_a_route_card():
    me = {"route": ["route-1a", "route-1b", "route-1c"], "postcards": [6]}
    state = position("postcard-1", me=me)

    take(state, "postcard-1")

    assert choices(state) == {"postcard 5", "postcard 8", "done"}
    assert "starting route" in refused(state, "postcard 2")
    assert "not one" in refused(state, "postcard 4")
    assert "already" in refused(state, "postcard 6")


def test_without_a_route_card_a_postcard_is_lost():
    state = position("postcard-1")

    take(state, "postcard-1")

    assert asked(state) == (0, "wind-up")


def test_a_city_with_a_postcard_is_owed_twice_as_two_moves():
    state = position(scoring=2, me={"route": ["route-3d"], "locomotive": 4, "postcards": [4]})

    play(state, "city 4", "city 2")
    assert (state.scores()[0], "end" in choices(state)) == (12, False)
    play(state, "city 4")

    assert (state.scores()[0], "end" in choices(state)) == (24, True)


def test_an_edited_card_may_borrow_a_celebrity_without_module_b():
    state = table("car-1a", game=edited({"car-1a": {"effects": "celebrity"}}))

    take(state, "car-1a", "celebrity lower")

    assert board(state)["celebrities"] == [0, 1]


def test_the_sixth_celebrity_passes_over_the_mail_car():
    state = position("celebrity-1", me={"upper": [0] * 6, "celebrities": [5, 0]})
    take(state, "celebrity-1")

    events = play(state, "celebrity upper")

    assert [event.data["place"] for event in events if event.kind == "celebrity"] == [7]
