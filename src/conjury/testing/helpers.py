"""Short-hands that let a test read like a situation at the table."""

from conjury.engine import Event, Game, State
from conjury.engine.core.rng import seeded
from conjury.engine.match import Match


def play(state: State, *moves: str) -> list[Event]:
    """Make the moves, and return their events."""
    events: list[Event] = []
    for move in moves:
        state.play(move, lambda event, _: events.append(event))
    return events


def choices(state: State) -> set[str]:
    """The legal moves, by name."""
    return {state.game.move_name(move) for move in state.legal_moves()}


def random_match(game: Game, seed: int) -> Match:
    """A whole game of random moves, the same for the same seed on any machine."""
    match, rng = Match(game, seed), seeded(seed).fork()
    while not match.state.is_over():
        match.play(rng.pick(match.state.legal_moves()))
    return match
