"""The promises that a game's own observations must keep."""

from struct import unpack

from conjury.engine import State
from conjury.engine.core.observation import Observer


def check_observation(observer: Observer, state: State, twin: State, seat: int) -> None:
    """`twin` is a world that looks like `state` to the seat."""
    numbers, other = (
        unpack(f"<{observer.size}h", observer.write(world, seat)) for world in (state, twin)
    )
    for field in observer.fields:
        span = slice(field.start, field.start + field.size)
        part = numbers[span]
        assert part == other[span], f"the observation's field {field.name} rests on hidden cards"
        assert not part or field.low <= min(part) <= max(part) <= field.high, (
            f"the observation's field {field.name} leaves its bounds, {field.low} to {field.high}"
        )
        if field.name == "kind" and state.decision is not None:
            assert any(part), f"the observer is not told of the decision {state.decision.kind}"
