"""A game in progress."""

from __future__ import annotations

from abc import abstractmethod
from typing import TYPE_CHECKING, Any, Final, Self, SupportsIndex

from mypy_extensions import mypyc_attr

from conjury.engine.checks import whole_number
from conjury.engine.core.deadline import Deadline
from conjury.engine.core.events import Event, Json, Listener
from conjury.engine.core.perspective import Knowledge, Perspective
from conjury.engine.core.rng import Rng, seeded
from conjury.engine.core.steps import Decision, Step
from conjury.engine.errors import IllegalMove
from conjury.engine.pickling import reduced

if TYPE_CHECKING:
    from conjury.engine.core.game import Game

# The seat number that a game's own methods get for someone who only watches.
SPECTATOR: Final = -1


@mypyc_attr(serializable=True, allow_interpreted_subclasses=True)
class State:
    """A small mutable machine: a stack of steps, run until one of them needs a move."""

    def __init__(self, game: Game, rng: Rng) -> None:
        self.game = game
        self.rng = rng
        self.steps: list[Step[Any]] = []
        self.decision: Decision[Any] | None = None
        self.winners: tuple[int, ...] = ()
        self.ending = ""
        self.listener: Listener | None = None
        self.deadline: Deadline | None = None  # a search gives its samples one
        self._current_moves: list[int] | None = None

    # What a game provides.

    @abstractmethod
    def clone(self) -> Self:
        """An independent copy. Build it on `self.rng.copy()` and call `copy_progress`."""
        raise NotImplementedError

    @abstractmethod
    def scores(self) -> list[int]:
        """Each seat's score as it stands. Until the end it rests on public facts alone."""
        raise NotImplementedError

    @abstractmethod
    def show(self, seat: int) -> Json:
        """The game's part of a view, built from an allow-list."""
        raise NotImplementedError

    @abstractmethod
    def knowledge(self, seat: int) -> Knowledge:
        """What the seat knows, and no trace of anything else."""
        raise NotImplementedError

    @abstractmethod
    def inventory(self) -> list[str]:
        """The id of every card, wherever it lies, in any order. Play never changes it."""
        raise NotImplementedError

    # For anyone.

    def is_over(self) -> bool:
        return len(self.winners) > 0

    def to_move(self) -> int | None:
        """The seat that decides now, or `None` once the game is over."""
        decision = self.decision
        return None if decision is None else decision.seat

    def legal_moves(self) -> list[int]:
        """Sorted, without repeats, and empty only when the game is over."""
        decision = self.decision
        return [] if decision is None else decision.copy_of_moves(self)

    def apply(self, move: SupportsIndex, listener: Listener | None = None) -> None:
        """Make a move, or raise `IllegalMove` and change nothing."""
        number = self.game.check_move(move)
        decision = self.decision
        if decision is None or not decision.allows(self, number):
            raise IllegalMove(self.why_not(number))
        if listener is None:
            self.advance(number)
            return
        self.listener = listener
        try:
            self.advance(number)
        finally:
            self.listener = None

    def play(self, text: object, listener: Listener | None = None) -> None:
        """`apply`, for a move in the game's notation."""
        self.apply(self.game.parse_move(text), listener)

    def why_not(self, move: SupportsIndex) -> str:
        """The rule that forbids a move now. Empty if the move is legal."""
        number = self.game.check_move(move)
        decision = self.decision
        if decision is None:
            return "The game is over, so no move can be made."
        return "" if decision.allows(self, number) else decision.refusal(self, number)

    def returns(self) -> list[float]:
        """Each seat's share of the win, summing to 1. All zeros until the game is over."""
        shares = [0.0] * self.game.players
        for seat in self.winners:
            shares[seat] = 1.0 / float(len(self.winners))
        return shares

    def view(self, seat: SupportsIndex | None) -> Json:
        """What one seat sees, as plain JSON data. `None` is a spectator."""
        number = self._seat(seat)
        decision = self.decision
        view = self.show(number)
        view["seat"] = None if number == SPECTATOR else number
        view["asked"] = None if decision is None else {"seat": decision.seat, "kind": decision.kind}
        view["winners"] = list(self.winners)
        return view

    def seen_by(self, seat: SupportsIndex | None) -> Perspective:
        """A snapshot of what one seat knows: all that a bot is ever given."""
        number = self._seat(seat)
        moves = self.legal_moves() if number == self.to_move() else []
        viewer = None if number == SPECTATOR else number
        return Perspective(self.game, viewer, self.knowledge(number), moves)

    def sample(self, seat: SupportsIndex | None, seed: SupportsIndex) -> State:
        """A world that looks like this one to the seat, with the hidden cards dealt afresh."""
        return self.knowledge(self._seat(seat)).sample(seeded(seed))

    def __copy__(self) -> State:
        return self.clone()

    def __deepcopy__(self, memo: object) -> State:
        return self.clone()

    def __reduce__(self) -> tuple[Any, ...]:
        return reduced(self)

    def __str__(self) -> str:
        from conjury.engine.catalog import position_text

        return position_text(self)

    # For rules and search.

    def options(self) -> list[int]:
        """Another name for `current_moves`, kept for the programs that use it."""
        return self.current_moves()

    def current_moves(self) -> list[int]:
        """`legal_moves` without the copy. The caller must not change the list."""
        moves = self._current_moves
        if moves is None:
            decision = self.decision
            if decision is None:
                return []
            moves = self._current_moves = decision.moves(self)
        return moves

    def random_move(self, rng: Rng) -> int:
        """Any legal move, each exactly as likely. The game must not be over."""
        decision = self.decision
        assert decision is not None
        return decision.random_move(self, rng)

    def use_up(self) -> None:
        """Promise to only play on, so that the game may drop what views and perspectives need."""

    def advance(self, move: int) -> None:
        """`apply` without the check, for a move that came from `current_moves`."""
        decision = self.decision
        assert decision is not None
        self.leave_decision()
        decision.apply(self, move)
        self.proceed()

    def leave_decision(self) -> None:
        """The first part of `advance`: the decision at hand has been answered."""
        if self.deadline is not None:
            self.deadline.count_move()
        self.decision = None
        self._current_moves = None

    def proceed(self) -> None:
        """Run steps until one needs a move or the game ends."""
        while self.decision is None and self.steps:
            self.steps.pop().run(self)

    def push(self, step: Step[Any]) -> None:
        self.steps.append(step)

    def ask(self, decision: Decision[Any]) -> None:
        """`push`, but quicker, for a decision that comes next and has no `run` of its own."""
        self.decision = decision

    def heard(self) -> bool:
        """Whether anyone listens. Check before building an event, so that search pays nothing."""
        return self.listener is not None

    def tell(
        self,
        kind: str,
        data: Json,
        secret: Json | None = None,
        to: tuple[int, ...] = (),
        reveals: bool = False,
        chance: bool = False,
    ) -> None:
        """Report what has just happened. See `Event`."""
        listener = self.listener
        if listener is not None:
            listener(Event(kind, data, secret, to, reveals, chance), self)

    def finish(self, winners: list[int], ending: str) -> None:
        """End the game. `ending` is a word or two for how it came about."""
        self.winners = tuple(winners)
        self.ending = ending
        self.steps.clear()
        if self.heard():
            self.tell("over", {"winners": list(winners), "ending": ending, "scores": self.scores()})

    def copy_progress(self, source: State) -> None:
        """The engine's part of `clone`."""
        self.steps = source.steps.copy()
        self.decision = source.decision
        self.winners = source.winners
        self.ending = source.ending
        self.deadline = source.deadline

    def _seat(self, seat: SupportsIndex | None) -> int:
        if seat is None:
            return SPECTATOR
        return whole_number(seat, "The seat", 0, self.game.players - 1)
