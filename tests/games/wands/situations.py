"""Sets a Wands table up for a test."""

import conjury
from conjury.games.wands.cardfile import DEFAULT_FILE
from conjury.testing import choices, play

HEADER = "id,name,kind,copies,target,effects,source\n"

# Drawn cards are counters unless a test says otherwise, so they add no choice to a turn.
QUIET_DECK = ["hex"] * 4


def card_file(*rows):
    return HEADER + "".join(f"{row}\n" for row in rows)


def wands(hands, deck=QUIET_DECK, life=None, first=0, extra=(), **options):
    """A game at seat 0's first turn. `extra` rows are added to the usual cards."""
    if extra:
        options["cards"] = DEFAULT_FILE.read_text(encoding="utf-8") + "\n".join(extra) + "\n"
    game = conjury.load("wands", players=len(hands), **options)
    return game.start(1, {"hands": hands, "deck": deck, "life": life, "first": first})


def asked(state):
    return state.view(None)["asked"]


def all_pass(state):
    """Everyone passes until the stack resolves. Returns the events."""
    events = []
    while "pass" in choices(state):
        events += play(state, "pass")
    return events


def cast(state, *moves):
    """Make the moves, then let the stack resolve."""
    return play(state, *moves) + all_pass(state)


def seats_of(events, kind):
    return [event.data["seat"] for event in events if event.kind == kind]


def hand(state, seat):
    return sorted(state.view(seat)["hand"])


def hand_sizes(state):
    return state.view(None)["hand_sizes"]


def turn_order(state, turns):
    """Whose turns the next ones are, when each of them sacrifices."""
    seats = []
    for _ in range(turns):
        seats.append(state.to_move())
        play(state, "sacrifice")
    return seats
