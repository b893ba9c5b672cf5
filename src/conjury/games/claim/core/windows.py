"""Using artifacts, and the windows in which everyone is asked in turn."""

from __future__ import annotations

from typing import ClassVar

from mypy_extensions import i64

from conjury.engine import Decision, Json, Step
from conjury.games.claim.core.model import COLLECTING
from conjury.games.claim.core.pieces import CARD, FACTION, SEAT
from conjury.games.claim.core.state import ClaimState


def open_window(state: ClaimState, window: i64, first: i64, sequel: Step[ClaimState]) -> None:
    """Ask everyone, from `first`, until all have passed in a row. Then comes `sequel`.

    An artifact may put another step in `state.sequel`.
    """
    if state.artifacts_held == 0:
        sequel.run(state)
        return
    state.sequel = sequel
    state.window = window
    state.passes = 0
    _ask_from(state, first)


def close_window(state: ClaimState, sequel: Step[ClaimState]) -> None:
    """For an artifact in use: ask nobody else, and go on with `sequel`."""
    state.sequel = sequel
    state.passes = len(state.seats)


def _ask_from(state: ClaimState, seat: i64) -> None:
    while state.passes < len(state.seats):
        if _is_asked(state, seat):
            state.decision = state.rules.asks[seat]
            return
        state.passes += 1
        seat = state.after(seat)
    sequel = state.sequel
    assert sequel is not None
    state.window = 0
    state.sequel = None
    sequel.run(state)


def _is_asked(state: ClaimState, seat: i64) -> bool:
    """This rests on public facts alone, never on which artifacts the seat holds."""
    if len(state.seats[seat].artifacts) == 0:
        return False
    if state.window != COLLECTING:
        return True
    for haul in state.hauls:  # noqa: SIM110 - compiled, a loop beats `any`
        if haul.seat == seat:
            return True
    return False


class Ask(Decision[ClaimState]):
    """Use one artifact, or pass."""

    kind: ClassVar[str] = "window"

    def moves(self, state: ClaimState) -> list[int]:
        return with_uses(state, self.seat, state.window, state.rules.moves.only_pass)

    def apply(self, state: ClaimState, move: int) -> None:
        if move == state.rules.moves.pass_:
            state.passes += 1
            if state.heard():
                state.tell("pass", {"seat": self.seat})
            _ask_from(state, state.after(self.seat))
        else:
            state.passes = 0
            state.push(Resume(state.after(self.seat)))
            use_artifact(state, self.seat, move)

    def refusal(self, state: ClaimState, move: int) -> str:
        if move >= state.rules.moves.use:
            return why_not_used(state, self.seat, state.window, move)
        return "This is a window for artifacts: use one, or pass."


class Resume(Step[ClaimState]):
    """Go on asking, once an artifact has had all its effects."""

    def __init__(self, seat: int) -> None:
        self.seat = seat

    def run(self, state: ClaimState) -> None:
        _ask_from(state, self.seat)


def with_uses(state: ClaimState, seat: i64, moment: i64, moves: list[int]) -> list[int]:
    """`moves`, which is left as it is, and then every use of an artifact that fits."""
    rules = state.rules
    for number in state.seats[seat].artifacts:
        artifact = rules.artifacts[i64(number)]
        if artifact.moments & moment and artifact.fits(state, seat):
            first = rules.moves.first_use[number]
            moves = moves.copy()
            for argument in artifact.arguments(state, seat):
                moves.append(first + argument)
    return moves


def use_artifact(state: ClaimState, seat: int, move: int) -> None:
    moves, player = state.rules.moves, state.seats[seat]
    artifact, argument = moves.artifact(move), moves.argument(move)
    player.artifacts = tuple([held for held in player.artifacts if held != artifact.number])
    state.artifacts_held -= 1
    state.used = (*state.used, (seat, artifact.number))
    artifact.use(state, seat, argument)
    if state.heard():
        told: Json = {"seat": seat, "artifact": artifact.id}
        if artifact.takes == SEAT:
            told["target"] = argument
        elif artifact.takes == FACTION:
            told["faction"] = state.rules.cards.factions[argument].id
        elif artifact.takes == CARD:
            told["card"] = state.name(argument)
        state.tell("use", told, reveals=True)


def why_not_used(state: ClaimState, seat: int, moment: int, move: int) -> str:
    artifact = state.rules.moves.artifact(move)
    if artifact.number in [use[1] for use in state.used]:
        return f"Each artifact is used once, and the {artifact.name} has been."
    if artifact.number not in state.seats[seat].artifacts:
        return f"You do not hold the {artifact.name}."
    if not artifact.moments & moment or not artifact.fits(state, seat):
        return f"You may use the {artifact.name} only {artifact.timing}."
    return f"The {artifact.name} needs {artifact.needs}."
