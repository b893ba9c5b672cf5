"""Whatever a hint says of a move is what happens in the real game, with its real hidden cards."""

import re
from collections import Counter

import pytest

import conjury
from conjury import coach
from conjury.coach.move_words import MoveWords
from conjury.engine.core.rng import seeded
from conjury.engine.player_names import PlayerNames
from conjury.games.wands import BOX
from conjury.games.wands.cardfile import DEFAULT_FILE
from tests.games.wands import situations
from tests.games.wands.wider import RESTLESS, WIDER, wands

NAMES = ["Ada", "Bo", "Cy", "Di"]
EVERY_WORD = DEFAULT_FILE.read_text("utf-8") + "\n".join(WIDER)

# What a sentence claims: an event of this kind, with the fields that the pattern names.
CLAIMS = {
    r"(?P<seat>\w+) loses (?P<amount>\d+) life, down to (?P<life>\d+)": "damage",
    r"(?P<seat>\w+) gains (?P<amount>\d+) life, up to (?P<life>\d+)": "heal",
    r"(?P<seat>\w+) sacrifices 1 life, down to (?P<life>\d+)": "sacrifice",
    r"(?P<seat>\w+) draws (?P<count>\d+) cards?": "draw",
    r"No card is left for (?P<seat>\w+) to (?P<none>draw)": "draw",
    r"(?P<seat>\w+) is out": "out",
    r"(?P<seat>\w+) will miss (?P<skips>\d+) turns?": "skip",
    r"(?P<seat>\w+) will take (?:an|(?P<turns>\d+)) extra turns?": "extra",
    r"(?P<seat>\w+) discards (?P<cards>\d+) cards?(?: at random)?": "shed",
    r"(?P<seat>\w+) has no card to (?P<none>discard)": "shed",
    r"(?P<seat>\w+) steals (?P<count>\d+) cards? from (?P<from>\w+)": "steal",
    r"(?P<from>\w+) has no card for (?P<seat>\w+) to (?P<none>steal)": "steal",
    r"(?P<seats>\w+ swaps hands with \w+|.* each pass their hand on)": "swap",
    r"(?P<caster>\w+)'s (?P<card>.+) is cancelled": "cancel",
    r"(?P<card>.+) now aims at (?P<targets>.+)": "shift",
    r"(?P<card>.+) will act (?:twice|(?P<times>\d+) times)": "double",
    r"(?P<card>.+) gains an effect": "add",
    r"Play changes direction": "reverse",
    r"(?P<winners>.+) (?:wins|share the win)": "over",
}


def real_events(state, move):
    """The rest of the turn if nobody answers. Players discard their last cards first."""
    events, turn = [], state.view(None)["turn_number"]
    while not state.is_over() and state.view(None)["turn_number"] == turn:
        state.apply(move, lambda event, _: events.append(event.seen_openly()))
        move = (state.legal_moves() or [None])[-1]
    kinds = [event["kind"] for event in events]
    return events[: kinds.index("turn")] if "turn" in kinds else events


def agrees(field, said, event, game):
    if field == "none":
        return not event.get("count") and not event.get("cards")
    real = event[field]
    if field == "card":
        return game.cards[game.ids.index(real)].name == said
    if field == "cards":
        return len(real) == int(said)
    if isinstance(real, list):
        return said == "everyone" or {n for n in NAMES if n in said} == {NAMES[s] for s in real}
    return said == (NAMES[real] if field in ("seat", "from", "caster") else str(real))


def check(line, state, move):
    """Returns the kinds of event that the line claims."""
    seat, game, claimed = state.to_move(), state.game, set()
    events = real_events(state.clone(), move)
    others_asked = any(e["kind"] == "pass" and e["seat"] != seat for e in events)
    assert line.startswith("If nobody") == others_asked
    for sentence in line.split("answers: ")[-1].rstrip(".").split(". "):
        if owed := re.fullmatch(r"(\w+) must discard (\d+) cards?", sentence):
            real = Counter(NAMES[e["seat"]] for e in events if e["kind"] == "discard")
            assert real[owed[1]] >= int(owed[2])
        elif sentence.endswith("keeps every card"):
            assert [event["kind"] for event in events if event["kind"] != "skipped"] == [
                "sacrifice"
            ]
        elif sentence == "Nothing comes of it":
            assert {e["kind"] for e in events} <= {"cast", "pass", "resolve", "skipped"}
        elif sentence != "More follows" and not sentence.startswith("Its target"):
            found = ((kind, re.fullmatch(claim, sentence)) for claim, kind in CLAIMS.items())
            kind, match = next(((k, m) for k, m in found if m), (None, None))
            assert match, f"no check for {sentence!r}"
            fields = {field: said for field, said in match.groupdict().items() if said}
            assert any(
                all(agrees(field, said, event, game) for field, said in fields.items())
                for event in events
                if event["kind"] == kind
            ), (sentence, events)
            claimed.add(kind)
    endings = {e["kind"] for e in events if e["kind"] == "over" or e.get("seat") == seat}
    assert endings & {"over", "out"} <= claimed
    return claimed


def test_every_moves_line_is_true_in_random_games():
    claimed = set()
    for players, cards, seed in [
        (2, None, 1),
        (3, RESTLESS, 2),
        (3, EVERY_WORD, 3),
        (4, EVERY_WORD, 4),
    ]:
        game = conjury.load("wands", players=players, cards=cards, max_turns=40)
        state, rng, presenter = game.start(seed), seeded(seed), BOX.presenter(game)
        while (seat := state.to_move()) is not None:
            names = PlayerNames(NAMES[:players], seat, onlooker=True)
            for move in state.legal_moves():
                name, world = game.move_name(move), state.sample(seat, 0)
                line = BOX.coaching.explain(presenter, [world], [name], names)
                if name.startswith("discard"):
                    after = state.clone()
                    after.take_from_hand(seat, game.ids.index(name.split()[1]))
                    left = {presenter.faces[card].name for card in after.view(seat)["hand"]}
                    said = re.split(r", | and ", line.split(" ", 3)[3].rstrip("."))
                    assert {card.split(" ×")[0] for card in said} == (left or {"no card"})
                else:
                    claimed |= check(line, state, move)
            state.apply(state.random_move(rng))

    assert claimed == set(CLAIMS.values())


def test_what_follows_a_discard_is_told_too_and_a_long_line_keeps_the_movers_own_fate():
    pact = "pact,Pact,blast,1,all,discard 1; heal 1; caster damage 9"
    state = wands([["pact"], ["zap"], ["zap"]], extra=[pact], life=[2, 9, 9])
    words = MoveWords(state.seen_by(0), PlayerNames(NAMES[:3], 0))

    assert words.line(words.made(["play pact"])) == (
        "You must discard 1 card. Bo must discard 1 card. Cy must discard 1 card. "
        "More follows. You are out."
    )


@pytest.mark.parametrize(("lives", "low", "high"), [([999, 980], 0.5, 0.7), ([999, 500], 0.99, 1)])
def test_a_lead_in_a_very_long_game_is_rated_by_the_way_still_to_go(lives, low, high):
    state = situations.wands([["zap"], ["zap"]], life=lives, max_turns=10_000)

    assert low < coach.hints(state.seen_by(0), effort=0.01)[0].chance <= high
