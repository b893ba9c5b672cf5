"""Plays random games, and checks the engine's promises at every position and frame."""

import json
import pickle
from collections.abc import Iterable
from copy import deepcopy

from conjury.engine import Event, Game, IllegalMove, Json, Knowledge, Rng, State, Step
from conjury.engine.catalog import find_box, game_names
from conjury.engine.core.rng import seeded
from conjury.engine.match import Match, replay
from conjury.engine.observers import own_observer
from conjury.engine.player_names import PlayerNames
from conjury.engine.presenter import Presenter
from conjury.engine.records import parse_record
from conjury.testing.fingerprint import fingerprint
from conjury.testing.observations import check_observation

MAX_MOVES = 200_000

# What a subclass must define. A compiled class that lacks one can be instantiated all the same.
_ABSTRACT: dict[type, tuple[str, ...]] = {
    Game: ("deal",),
    State: ("clone", "scores", "show", "knowledge", "inventory"),
    Knowledge: ("sample",),
    Step: ("run",),
}
_DECISION_METHODS = ("moves", "apply", "refusal")


def check_game(
    game: Game, seeds: Iterable[int] = range(3), arrange: Json | None = None, every: int = 5
) -> None:
    """Raise `AssertionError` at the first broken promise, with the seed and the moves so far.

    The cheap checks run at each move, and the costly ones at one move in `every`.
    """
    names = [game.move_name(move) for move in range(game.move_count)]
    assert [game.parse_move(name) for name in names] == list(range(game.move_count)), (
        "each move needs a name of its own"
    )
    for seed in seeds:
        audit = _Audit(game, seed, arrange)
        try:
            audit.run(every)
        except Exception as error:
            error.add_note(f"{game!r}, seed {seed}, after the moves {audit.match.moves}")
            raise


def _require(value: object, methods: tuple[str, ...]) -> None:
    own = [c for c in type(value).__mro__ if not c.__module__.startswith("conjury.engine.")]
    for method in methods:
        assert any(method in vars(c) for c in own), f"{type(value).__name__} lacks {method}"


def _assert_json(value: object, what: str) -> None:
    assert json.loads(json.dumps(value), parse_float=str) == value, (
        f"{what} must be plain JSON, without floats or tuples: {value}"
    )


def _heard(state: State, move: int) -> list[Event]:
    events: list[Event] = []
    state.apply(move, lambda event, _: events.append(event))
    return events


class _Audit:
    def __init__(self, game: Game, seed: int, arrange: Json | None) -> None:
        self.game = game
        self.rng: Rng = seeded(seed).fork()
        self.viewers: list[int | None] = [*range(game.players), None]
        self.presenter = (
            find_box(game.name).presenter(game) if game.name in game_names() else Presenter(game)
        )
        self.observer = own_observer(game)
        self.unheard = game.start(seed, arrange)
        self.inventory = sorted(self.unheard.inventory())
        self.match = Match(game, seed, arrange, self.check_frame)
        self.state = self.match.state

    def run(self, every: int) -> None:
        _require(self.game, _ABSTRACT[Game])
        _require(self.state, _ABSTRACT[State])
        _require(self.state.knowledge(0), _ABSTRACT[Knowledge])
        while not self.state.is_over():
            assert len(self.match.moves) < MAX_MOVES, "the game must end"
            legal = self.check_position()
            move = self.rng.pick(legal)
            if self.rng.below(every) == 0:
                self.check_refusal(legal)
                self.check_copies(move)
                self.check_secrecy(self.viewer(), move)
                self.check_secret_moves(move, self.rng.pick(legal))
                self.check_offer()
            before = fingerprint(self.state.rng)
            events = self.match.play(move)
            self.unheard.apply(move)
            assert before == fingerprint(self.state.rng) or any(e.chance for e in events), (
                "a move that uses chance must say so in an event"
            )
        self.check_ending()

    def viewer(self) -> int | None:
        return self.viewers[self.rng.below(len(self.viewers))]

    def cast(self, viewer: int | None) -> PlayerNames:
        return PlayerNames.numbered(self.game.players, viewer)

    def check_frame(self, event: Event, state: State) -> None:
        viewer = self.viewer()
        _assert_json(event.to_json(), "an event")
        assert "kind" not in event.data, "an event's data may not have the key 'kind'"
        if self.presenter.events is not None:
            for seen in (event.seen_by(None), event.seen_openly()):
                assert not (fault := self.presenter.events.fault(seen)), fault
        assert sorted(state.inventory()) == self.inventory, f"cards must be conserved at {event}"
        self.presenter.narrate(event.seen_by(viewer), self.cast(viewer))
        self.presenter.scene(state.view(viewer), self.cast(viewer), event.seen_by(viewer))

    def check_position(self) -> list[int]:
        state = self.state
        legal = state.legal_moves()
        assert legal, "a game that is not over needs a legal move"
        assert legal == sorted(set(legal)), "legal moves must be sorted, without repeats"
        assert legal[0] >= 0 and legal[-1] < self.game.move_count, "a move is out of range"
        assert state.to_move() in range(self.game.players), "someone must be to move"
        assert legal == self.unheard.legal_moves(), "a listener must not change the game"
        _require(state.decision, _DECISION_METHODS)
        return legal

    def check_refusal(self, legal: list[int]) -> None:
        state, move = self.state, self.rng.below(self.game.move_count)
        assert state.decision is not None
        allowed = [m for m in range(self.game.move_count) if state.decision.allows(state, m)]
        assert allowed == legal == state.current_moves(), (
            "every way to ask what is legal must agree"
        )
        if move in legal:
            return
        before = fingerprint(state)
        try:
            state.apply(move)
        except IllegalMove as error:
            twin = state.sample(state.to_move(), self.rng.word())
            assert str(error), "a refusal must give its reason"
            assert twin.why_not(move) == str(error), "a refusal must not rest on hidden cards"
        else:
            raise AssertionError(f"{self.game.move_name(move)} is not legal, yet it was applied")
        assert fingerprint(state) == before, "an illegal move must change nothing"

    def check_copies(self, move: int) -> None:
        state = self.state
        for step in state.steps:
            if not hasattr(step, "moves"):
                _require(step, _ABSTRACT[Step])
        before = fingerprint(state)
        assert before == fingerprint(self.unheard), "a listener must not change the game"
        outcomes = []
        for copy in (state.clone(), deepcopy(state), pickle.loads(pickle.dumps(state))):
            assert fingerprint(copy) == before, "a copy must equal its original"
            copy.apply(move)
            outcomes.append(fingerprint(copy))
        assert outcomes[0] == outcomes[1] == outcomes[2], "copies must play on alike"
        self.play_on(state.clone(), 30)
        assert fingerprint(state) == before, "playing a clone must not touch its original"

    def check_secrecy(self, viewer: int | None, move: int) -> None:
        state, seed = self.state, self.rng.word()
        view, seen = state.view(viewer), state.seen_by(viewer)
        _assert_json(view, "a view")
        known = fingerprint(seen)
        twin = state.sample(viewer, seed)
        assert twin.view(viewer) == view == seen.view(), "a sample must look the same to its seat"
        assert twin.scores() == state.scores(), "scores must rest on public facts"
        assert fingerprint(twin.seen_by(viewer)) == known, "a perspective holds something hidden"
        assert fingerprint(twin) == fingerprint(seen.sample(seed)), "a seed must fix the sample"
        assert sorted(twin.inventory()) == self.inventory, "a sample must hold the same cards"
        if self.observer is not None and viewer is not None:
            check_observation(self.observer, state, twin, viewer)
        self.presenter.text(view, self.cast(viewer))
        self.presenter.waiting(view, self.cast(viewer))
        self.presenter.moment(state.view(None))
        if viewer == state.to_move():
            assert twin.legal_moves() == state.legal_moves(), "legal moves rest on hidden cards"
            self.check_reveals(state.clone(), twin.clone(), move, viewer)
        else:
            assert not seen.legal_moves(), "only the seat to move may see legal moves"
        self.play_on(twin, 30)
        assert sorted(twin.inventory()) == self.inventory, "a sample must play on soundly"
        assert fingerprint(seen) == known, "playing a sample must not touch the perspective"

    def check_reveals(self, one: State, other: State, move: int, seat: int | None) -> None:
        """A move that shows its seat different things in look-alike worlds must say `reveals`."""
        events = _heard(one, move)
        _heard(other, move)
        if one.view(seat) != other.view(seat):
            assert any(e.reveals or e.chance for e in events), (
                f"{self.game.move_name(move)} reveals something, but no event says so"
            )

    def check_secret_moves(self, move: int, rival: int) -> None:
        """Two moves that another seat cannot tell apart by their events must look alike to it."""
        one, other = self.state.clone(), self.state.clone()
        first, second = _heard(one, move), _heard(other, rival)
        for viewer in self.viewers:
            alike = [e.seen_by(viewer) for e in first] == [e.seen_by(viewer) for e in second]
            if alike and viewer != self.state.to_move():
                assert fingerprint(one.seen_by(viewer)) == fingerprint(other.seen_by(viewer)), (
                    f"seat {viewer} can tell {self.game.move_name(move)} from "
                    f"{self.game.move_name(rival)}, though no event shows it the difference"
                )

    def check_offer(self) -> None:
        state, seat = self.state, self.state.to_move()
        view, cast = state.view(seat), self.cast(seat)
        for move in state.legal_moves():
            assert self.presenter.label(self.game.move_name(move), view, cast), "a label is empty"
        offer = self.presenter.offer(state.seen_by(seat), view, cast, frozenset())
        assert offer.gestures or offer.automatic, "the seat to move needs something to do"
        for moves in [offer.automatic, offer.decline, *(g.moves for g in offer.gestures)]:
            trial = state.clone()
            for name in moves:
                assert trial.to_move() == seat, f"the gesture {moves} moves for another seat"
                trial.play(name)

    def check_ending(self) -> None:
        state = self.state
        assert state.to_move() is None and not state.legal_moves(), "a finished game has no moves"
        assert abs(sum(state.returns()) - 1) < 1e-9, "returns must sum to 1"
        assert len(state.scores()) == self.game.players, "each seat needs a score"
        assert fingerprint(state) == fingerprint(self.unheard), "a listener changed the game"
        for viewer in self.viewers:
            view = state.view(viewer)
            assert state.seen_by(viewer).view() == view, "a perspective must keep the last view"
            self.presenter.outcome(view, self.cast(viewer))
            self.presenter.breakdown(view)
            self.presenter.text(view, self.cast(viewer))
        if self.game.name in game_names():
            again = replay(parse_record(self.match.record().dumps())).state
            assert fingerprint(again) == fingerprint(state), "a record must replay to the same end"

    def play_on(self, state: State, moves: int) -> None:
        for _ in range(moves):
            if not state.is_over():
                state.apply(self.rng.pick(state.legal_moves()))
