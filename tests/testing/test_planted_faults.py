"""The conformance suite passes a sound game, and names each fault planted in it."""

import pytest

from conjury.engine import Decision
from conjury.testing import check_game, conformance
from tests.testing import high_card
from tests.testing.high_card import HighCard, Lay, Table, Unseen


def check(game):
    check_game(game, seeds=range(8), every=1)


def test_a_sound_game_passes():
    check(HighCard())


def show_the_deck(state, seat, show=Table.show):
    return {**show(state, seat), "deck": list(state.deck)}


def show_a_tuple(state, seat, show=Table.show):
    return {**show(state, seat), "size": (len(state.deck),)}


def remember_the_deck(state, seat):
    knowledge = Unseen(state, seat)
    knowledge.deck = list(state.deck)
    return knowledge


def remember_the_generator(state, seat):
    knowledge = Unseen(state, seat)
    knowledge.known.rng = state.rng.copy()
    return knowledge


def forget_the_piles(state, clone=Table.clone):
    twin = clone(state)
    twin.piles = [[], []]
    return twin


def share_the_piles(state, clone=Table.clone):
    twin = clone(state)
    twin.piles = state.piles
    return twin


def burn_a_card(state, seat):
    state.deck.pop()


def shuffle_unannounced(state, seat, draw=Table.draw):
    state.rng.word()
    draw(state, seat)


def draw_only_when_heard(state, seat, draw=Table.draw):
    draw(state, seat)
    if state.heard():
        state.hands[seat].reverse()


def tell_without_flags(state, kind, data, secret=None, to=(), reveals=False, chance=False):
    super(Table, state).tell(kind, data, secret, to)


def tell_no_card(state, kind, data, secret=None, to=(), reveals=False, chance=False):
    super(Table, state).tell(kind, {}, None, (), reveals)


FAULTS = [
    (Table, "show", show_the_deck, "must look the same"),
    (Table, "show", show_a_tuple, "plain JSON"),
    (Table, "knowledge", remember_the_deck, "holds something hidden"),
    (Table, "knowledge", remember_the_generator, "holds something hidden"),
    (Table, "clone", forget_the_piles, "copy must equal"),
    (Table, "clone", share_the_piles, "copy must equal|must not touch"),
    (Table, "draw", burn_a_card, "conserved|play on soundly"),
    (Table, "draw", shuffle_unannounced, "uses chance"),
    (Table, "draw", draw_only_when_heard, "listener"),
    (Table, "tell", tell_without_flags, "reveals something"),
    (Table, "tell", tell_no_card, "no event shows it the difference"),
    (Lay, "moves", lambda lay, state: sorted(state.hands[lay.seat])[::-1], "sorted"),
    (Lay, "moves", lambda lay, state: [], "needs a legal move"),
    (Lay, "refusal", lambda lay, state, move: "", "must give its reason"),
    (Lay, "refusal", lambda lay, state, move: f"Try {state.deck}.", "rest on hidden cards"),
]


@pytest.mark.parametrize(("owner", "method", "fault", "complaint"), FAULTS)
def test_a_planted_fault_is_named(owner, method, fault, complaint, monkeypatch):
    monkeypatch.setattr(owner, method, fault)

    with pytest.raises(AssertionError, match=complaint) as failure:
        check(HighCard())

    assert "seed" in failure.value.__notes__[0]


class Mute(Decision):
    moves = Lay.moves
    apply = Lay.apply


def test_a_missing_method_is_named():
    with pytest.raises(AssertionError, match="Mute lacks refusal"):
        check(HighCard(lay=Mute))


class Dither(Lay):
    def apply(self, state, move):
        state.push(high_card.Turn(self.seat))


def test_a_game_that_never_ends_is_named(monkeypatch):
    monkeypatch.setattr(conformance, "MAX_MOVES", 20)

    with pytest.raises(AssertionError, match="must end"):
        check(HighCard(lay=Dither))
