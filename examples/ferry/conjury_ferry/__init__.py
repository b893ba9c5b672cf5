"""Ferry: a whole game for Conjury, in a package of its own. A crate is its weight."""

from __future__ import annotations

from conjury.engine import SPECTATOR, Decision, Game, Json, Knowledge, Rng, State, Step
from conjury.engine.arrange import Arrangement
from conjury.engine.box import Box
from conjury.engine.core.rng import blank
from conjury.engine.options import Number

RULES_VERSION = 1
WEIGHTS = range(1, 7)
COPIES = 4
HAND = 3


class Harbour(State):
    """Everything that changes in a game."""

    def __init__(self, game: Game, rng: Rng, quay: list[int]) -> None:
        super().__init__(game, rng)
        self.quay = quay  # face down; the top crate is last
        self.hands: list[list[int]] = [[] for _ in range(game.players)]  # each sorted
        self.aboard: list[int] = []
        self.gone: list[int] = []
        self.points = [0] * game.players

    def draw(self, seat: int) -> None:
        crate = self.quay.pop()
        self.hands[seat] = sorted([*self.hands[seat], crate])
        self.tell("draw", {"seat": seat}, secret={"crate": crate}, to=(seat,), reveals=True)

    def clone(self) -> Harbour:
        twin = Harbour(self.game, self.rng.copy(), self.quay.copy())
        twin.copy_progress(self)
        twin.hands = [hand.copy() for hand in self.hands]
        twin.aboard = self.aboard.copy()
        twin.gone = self.gone.copy()
        twin.points = self.points.copy()
        return twin

    def scores(self) -> list[int]:
        return self.points.copy()

    def show(self, seat: int) -> Json:
        return {
            "hand": [] if seat == SPECTATOR else self.hands[seat].copy(),
            "aboard": self.aboard.copy(),
            "room": self.game.options["capacity"] - sum(self.aboard),
            "gone": sorted(self.gone),
            "quay": len(self.quay),
            "points": self.scores(),
        }

    def knowledge(self, seat: int) -> Knowledge:
        return Unseen(self, seat)

    def inventory(self) -> list[str]:
        places = [self.quay, *self.hands, self.aboard, self.gone]
        return [str(crate) for place in places for crate in place]


class Unseen(Knowledge):
    """What a seat knows: all but the quay and the other hands, whose crates are one pool."""

    def __init__(self, state: Harbour, seat: int) -> None:
        self.known = known = state.clone()
        known.rng = blank()  # the true generator would foretell any later shuffle
        self.sizes = {other: len(hand) for other, hand in enumerate(known.hands) if other != seat}
        for other in self.sizes:
            known.quay += known.hands[other]
            known.hands[other] = []
        known.quay.sort()

    def sample(self, rng: Rng) -> Harbour:
        world = self.known.clone()
        world.rng = rng.fork()
        rng.shuffle(world.quay)
        for other, size in self.sizes.items():
            world.hands[other] = sorted(world.quay.pop() for _ in range(size))
        return world


class Deal(Step[Harbour]):
    def run(self, state: Harbour) -> None:
        first = state.rng.below(state.game.players)
        state.tell("start", {"seat": first}, chance=True)
        for seat in range(state.game.players):
            for _ in range(HAND):
                state.draw(seat)
        state.push(Load(first))


class Load(Decision[Harbour]):
    """Put a crate aboard. Move 0 loads a crate of weight 1."""

    kind = "load"

    def moves(self, state: Harbour) -> list[int]:
        return sorted({crate - 1 for crate in state.hands[self.seat]})

    def refusal(self, state: Harbour, move: int) -> str:
        return f"You hold no crate of weight {move + 1}."

    def apply(self, state: Harbour, move: int) -> None:
        seat, crate = self.seat, move + 1
        state.hands[seat].remove(crate)
        state.aboard.append(crate)
        state.tell("load", {"seat": seat, "crate": crate}, reveals=True)
        if sum(state.aboard) >= state.game.options["capacity"]:
            self.cast_off(state)
        if state.quay:
            state.draw(seat)
        if any(state.hands):
            state.push(Load((seat + 1) % state.game.players))
        else:
            most = max(state.points)
            state.finish([s for s, p in enumerate(state.points) if p == most], "most points")

    def cast_off(self, state: Harbour) -> None:
        """A full ferry pays its loader a point a crate. An overloaded one pays everyone else 1."""
        sails = sum(state.aboard) == state.game.options["capacity"]
        if sails:
            state.points[self.seat] += len(state.aboard)
        else:
            state.points = [p + (s != self.seat) for s, p in enumerate(state.points)]
        state.gone += state.aboard
        state.aboard = []
        state.tell("sail" if sails else "sink", {"seat": self.seat})


class Ferry(Game):
    def __init__(self, options: Json) -> None:
        super().__init__("ferry", RULES_VERSION, options, [], [f"load {n}" for n in WEIGHTS])

    def deal(self, rng: Rng, arrange: Arrangement | None) -> Harbour:
        quay, top = list(WEIGHTS) * COPIES, None
        if arrange is not None:
            arrange.allow("quay")
            top = arrange.cards("quay", quay, [str(weight) for weight in range(WEIGHTS.stop)])
        rng.shuffle(quay)
        state = Harbour(self, rng, quay + (top or [])[::-1])
        state.push(Deal())
        return state


BOX = Box(
    name="ferry",
    title="Ferry",
    tagline="Fill the ferry to the brim, and leave the sinking to the others.",
    package=__name__,
    options=(
        Number(name="players", label="Players", default=2, low=2, high=4),
        Number(name="capacity", label="Capacity", default=10, low=7, high=20),
    ),
    build=Ferry,
)
