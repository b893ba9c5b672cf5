"""The artifacts in play, and the windows in which everyone is asked in turn to use one."""

from __future__ import annotations

from typing import ClassVar, Final, cast, final

from mypy_extensions import i64

from conjury.engine import Decision, Json, Rng, Step
from conjury.games.claim.expansions.magic.artifacts.artifact import (
    CARD,
    FACTION,
    SEAT,
    ArtifactMoves,
)
from conjury.games.claim.rules.hand import NO_CARDS, without
from conjury.games.claim.rules.hooks import Component
from conjury.games.claim.rules.journal import Recall
from conjury.games.claim.rules.model import (
    ALL_PLAYED,
    BEFORE_VOTE,
    COLLECTING,
    DECIDED,
    NONE,
    ON_TURN,
    PlayedCard,
)
from conjury.games.claim.rules.state import ClaimState

WINDOW_NAMES: Final = {
    ALL_PLAYED: "table",
    DECIDED: "result",
    COLLECTING: "collecting",
    BEFORE_VOTE: "final",
}


@final
class Artifacts(Component):
    """Copies share each seat's list of those `held`, so it is replaced and never changed."""

    def __init__(self, moves: ArtifactMoves, held: list[list[int]], count_held: i64) -> None:
        self.moves = moves
        self.held = held  # by seat, in order
        self.count_held = count_held
        self.used: tuple[tuple[int, int, int], ...] = ()  # a seat, an artifact and `tricks_begun`
        self.aside: tuple[PlayedCard, ...] = ()  # the cards that will join this trick
        self.window: i64 = ON_TURN  # while none is open
        self.sequel: Step[ClaimState] | None = None  # what follows it; an artifact may change that
        self.passes: i64 = 0
        self._unseen = NO_CARDS  # only between `hide` and `deal_hidden`

    def copy(self) -> Component:
        twin = Artifacts(self.moves, self.held.copy(), self.count_held)
        twin.used = self.used
        twin.aside = self.aside
        twin.window = self.window
        twin.sequel = self.sequel
        twin.passes = self.passes
        twin._unseen = self._unseen
        return twin

    def hide(self, state: ClaimState, viewer: int, recall: Recall) -> None:
        for seat, held in enumerate(self.held):
            if seat != viewer:
                self.held[seat] = [NONE] * len(held)
        self._unseen = self._elsewhere()

    def deal_hidden(self, state: ClaimState, viewer: int, rng: Rng) -> None:
        unseen, self._unseen = self._unseen.copy(), NO_CARDS
        if self.count_held > 0:
            rng.shuffle(unseen)
            for seat, held in enumerate(self.held):
                if seat != viewer:
                    self.held[seat] = sorted([unseen.pop() for _ in held])

    def inventory(self, state: ClaimState) -> list[str]:
        ids = [self.moves.artifacts[number].id for number in self._dealt() + self._elsewhere()]
        return ids + [state.name(play.card) for play in self.aside]

    def _dealt(self) -> list[int]:
        return [use[1] for use in self.used] + [number for held in self.held for number in held]

    def _elsewhere(self) -> list[int]:
        dealt = self._dealt()
        return [number for number in range(len(self.moves.artifacts)) if number not in dealt]

    def cards_at_stake(self) -> int:
        return len(self.aside)

    def is_idle(self) -> bool:
        return self.count_held == 0 and len(self.aside) == 0

    # Using one.

    def add_turn_moves(self, state: ClaimState, seat: i64, moves: list[int]) -> None:
        for move in self.uses(state, seat):
            moves.append(move)

    def make_turn_move(self, state: ClaimState, seat: i64, move: i64) -> bool:
        if self.moves.is_use(move):
            self.use(state, seat, move)
            return True
        return False

    def uses(self, state: ClaimState, seat: i64) -> list[int]:
        """Every use that fits at this moment. The caller must not change the list."""
        moves = NO_CARDS
        for number in self.held[seat]:
            if self.moves.is_timely(number, state, seat, self.window):
                artifact = self.moves.artifacts[i64(number)]
                if moves is NO_CARDS:
                    moves = []
                for argument in artifact.arguments(state, seat):
                    moves.append(artifact.first_move + argument)
        return moves

    def use(self, state: ClaimState, seat: int, move: int) -> None:
        artifact = self.moves.artifact(move)
        argument = move - artifact.first_move
        self.held[seat] = without(self.held[seat], artifact.number)
        self.count_held -= 1
        state.seats[seat].extras -= 1
        self.used = (*self.used, (seat, artifact.number, int(state.tricks_begun)))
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

    def refusal(self, state: ClaimState, seat: int, move: int) -> str:
        artifact = self.moves.artifact(move)
        if artifact.number in [use[1] for use in self.used]:
            return f"Each artifact is used once, and the {artifact.name} has been."
        if artifact.number not in self.held[seat]:
            return f"You do not hold the {artifact.name}."
        if not self.moves.is_timely(artifact.number, state, seat, self.window):
            return f"You may use the {artifact.name} only {artifact.timing}."
        return f"The {artifact.name} needs {artifact.needs}."

    # Windows.

    def interrupt(self, state: ClaimState, moment: i64, sequel: Step[ClaimState]) -> None:
        """Ask everyone, from the leader, until all have passed in a row."""
        if self.is_idle():
            state.interrupter = None
            sequel.run(state)
            return
        self.sequel = sequel
        self.window = moment
        self.passes = 0
        self.ask_from(state, state.leader)

    def close_window(self, sequel: Step[ClaimState]) -> None:
        """For an artifact in use: ask nobody else, and go on with `sequel`."""
        self.sequel = sequel
        self.passes = len(self.held)

    def ask_from(self, state: ClaimState, seat: i64) -> None:
        while self.passes < len(self.held):
            if self._is_asked(state, seat):
                state.decision = _WINDOW_TURNS[seat]
                return
            self.passes += 1
            seat = state.after(seat)
        if self.window == DECIDED and len(self.aside) > 0:
            state.trick = [*self.aside, *state.trick]
            self.aside = ()
        sequel = self.sequel
        assert sequel is not None
        self.window = ON_TURN
        self.sequel = None
        sequel.run(state)

    def _is_asked(self, state: ClaimState, seat: i64) -> bool:
        """This rests on public facts alone, never on which artifacts the seat holds."""
        if len(self.held[seat]) == 0:
            return False
        if self.window != COLLECTING:
            return True
        for haul in state.hauls:  # noqa: SIM110 - compiled, a loop beats `any`
            if haul.seat == seat:
                return True
        return False


@final
class WindowTurn(Decision[ClaimState]):
    """Use one artifact, or pass."""

    kind: ClassVar[str] = "window"

    def moves(self, state: ClaimState) -> list[int]:
        artifacts = _asking(state)
        uses = artifacts.uses(state, self.seat)
        return artifacts.moves.only_pass + uses if uses else artifacts.moves.only_pass

    def play_randomly(self, state: ClaimState, rng: Rng) -> None:
        """The same as for any decision, but compiled here, its calls are direct ones."""
        move = rng.pick(self.moves(state))
        state.leave_decision()
        self.apply(state, move)
        state.proceed()

    def apply(self, state: ClaimState, move: int) -> None:
        artifacts = _asking(state)
        if move == artifacts.moves.pass_:
            artifacts.passes += 1
            if state.heard():
                state.tell("pass", {"seat": self.seat})
            artifacts.ask_from(state, state.after(self.seat))
        else:
            artifacts.passes = 0
            state.push(ResumeWindow(state.after(self.seat)))
            artifacts.use(state, self.seat, move)

    def refusal(self, state: ClaimState, move: int) -> str:
        artifacts = _asking(state)
        if artifacts.moves.is_use(move):
            return artifacts.refusal(state, self.seat, move)
        return "This is a window for artifacts: use one, or pass."


class ResumeWindow(Step[ClaimState]):
    """Go on asking, once an artifact has had all its effects."""

    def __init__(self, seat: int) -> None:
        self.seat = seat

    def run(self, state: ClaimState) -> None:
        _asking(state).ask_from(state, self.seat)


def _asking(state: ClaimState) -> Artifacts:
    return cast("Artifacts", state.interrupter)


_WINDOW_TURNS: Final = [WindowTurn(seat) for seat in range(4)]
_NO_ARTIFACTS: Final = Artifacts(ArtifactMoves([], 0, 0, 0), [NO_CARDS] * 4, 0)


def artifacts_of(state: ClaimState) -> Artifacts:
    """For reading: in a game without artifacts, nobody holds any."""
    artifacts = state.find(Artifacts)
    return _NO_ARTIFACTS if artifacts is None else artifacts
