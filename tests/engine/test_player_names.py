import pytest

from conjury.engine.player_names import PlayerNames

NAMES = ["Ada", "Bo", "Cy", "Di"]
PARTNERS = [(0, 2), (1, 3)]


@pytest.mark.parametrize(
    ("notes", "to_ada", "to_others", "reason"),
    [
        ({}, "You win.", "Ada wins.", []),
        (
            {"resigned": [0], "stood_in": [0]},
            "Your bot wins.",
            "Ada's bot wins.",
            ["You resigned, and a bot finished the seat."],
        ),
        (
            {"stood_in": [0], "finished_by_bot": [0]},
            "Your bot wins.",
            "Ada's bot wins.",
            ["A bot finished the game for you."],
        ),
        (
            {"stood_in": [0]},
            "You and your bot win.",
            "Ada and Ada's bot win.",
            ["A bot made some of your moves."],
        ),
    ],
)
def test_a_win_goes_to_whoever_made_the_moves(notes, to_ada, to_others, reason):
    ada, bo = (PlayerNames(NAMES, seat).for_result(notes) for seat in (0, 1))

    assert (ada.victory([0]), bo.victory([0]), ada.stand_ins()) == (to_ada, to_others, reason)


def test_partners_win_together_and_only_rivals_share_a_win():
    cy = PlayerNames(NAMES, 2).for_result({}, PARTNERS)

    assert cy.victory([0, 2]) == "You and Ada win."
    assert cy.victory([0, 1, 2, 3]) == "You, Ada, Bo and Di share the win."
    assert PlayerNames(NAMES).victory([0, 2]) == "Ada and Cy share the win."
