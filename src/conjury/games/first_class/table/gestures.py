"""From legal moves to things to click. One click may make several moves."""

from collections.abc import Callable, Iterator

from conjury.engine import Json
from conjury.engine.presenter import Gesture
from conjury.engine.wording import counted
from conjury.games.first_class.core.board import (
    CARS_BEFORE_MAIL,
    COLUMNS,
    LADDER,
    MOST_CARS,
    TILE_PLACE,
    TRAINS,
    place_of,
)
from conjury.games.first_class.core.modules.celebrities import celebrities_in
from conjury.games.first_class.core.moves import SLOTS
from conjury.games.first_class.core.state import FirstClassState
from conjury.games.first_class.table.autoplay import continues, is_useful, names_of

FOLLOW_UPS = {
    "refuse": "Choose the card to refuse. It goes to your pile, and you upgrade any car instead.",
    "cash": "Choose the coin to cash for 1 point.",
}
# Moves whose thing is their argument under another name.
_THINGS = {
    "draft": "draft",
    "mail": "mail",
    "endcard": "offer",
    "fulfil": "contract",
    "city": "city",
    "postcard": "city",
    "spend": "coin",
    "give": "seat",
    "hide": "hand",
    "pick": "hand",
    "keep": "keep",
    "share": "share",
    "drop": "drop",
}
_ON_THE_BOARD = ("car", "upgrade", "conductor", "locomotive", "celebrity")
_REPEATED = ("car", "conductor", "locomotive")


class Gestures:
    """Works on a sample. No gesture goes past a move that could reveal anything."""

    def __init__(self, world: FirstClassState, view: Json, label: Callable[[str], str]) -> None:
        self.world = world
        self.view = view
        self.label = label
        self.seat: int = view["asked"]["seat"]
        self.moves = names_of(world)

    def all(self) -> list[Gesture]:
        return [gesture for move in self.moves for gesture in self._for(move)]

    def _for(self, move: str) -> Iterator[Gesture]:
        verb, *rest = move.split()
        label = self.label(move)
        if verb in _THINGS:
            yield Gesture(label, [move], [f"{_THINGS[verb]}:{rest[0]}"])
            if verb == "spend":
                yield from self._purchases(move)
        elif verb in _ON_THE_BOARD:
            yield from self._runs(move)
        elif move == "take tile":
            yield Gesture(label, [move], ["tile"])
        elif verb == "take":
            yield from self._card(int(rest[0]), int(rest[1]))
        elif verb == "cash":
            yield Gesture(label, [move], ["cash", f"coin:{rest[0]}"])
        elif verb == "buy":
            paid = zip(rest, COLUMNS, strict=True)
            label = "Pay " + " + ".join(f"{n} {column}" for n, column in paid if n != "0")
            for card in dict.fromkeys(self.view["offer"]):
                yield Gesture(label, [move, f"endcard {card}"], [f"offer:{card}"])
        elif verb != "refuse" or not rest:
            tone = "quiet" if move == "done" else "" if move == "refuse" else "main"
            yield Gesture(label, [move], tone=tone)
            yield from self._answers(move)

    def _card(self, row: int, slot: int) -> Iterator[Gesture]:
        thing, take, refuse = f"card:{row}:{slot}", f"take {row} {slot}", f"refuse {row} {slot}"
        yield Gesture(self.label(refuse), [refuse], ["refuse", thing])
        card = self.world.display[row * SLOTS + slot]
        worded = self.world.rules.cards[card].effects
        effects = self.world.gives(self.seat, worded, card)
        if (worded.parts or worded.per) and not is_useful(self.world, self.seat, effects):
            yield Gesture("Refuse it for an upgrade", [refuse], [thing], "main")
            yield Gesture("Take it, though I can use none of it", [take], [thing], "quiet")
        else:
            yield Gesture(self.label(take), [take], [thing])

    def _answers(self, move: str) -> Iterator[Gesture]:
        """A click on the Goody accepts it, and a click on a car refuses it for that upgrade."""
        if move == "accept":
            yield Gesture(self.label(move), [move], ["goody"])
        elif move == "refuse":
            state = self._after(move)
            if state.to_move() == self.seat:
                for upgrade in (name for name in names_of(state) if name.startswith("upgrade")):
                    label = f"Refuse the Goody. {self.label(upgrade)}"
                    yield Gesture(label, [move, upgrade], [self._target(state, upgrade)[0]])

    def _runs(self, move: str) -> Iterator[Gesture]:
        """The move once, twice and so on, each to be made by a click on where it ends."""
        state, made = self.world.clone(), [move]
        while True:
            thing, where = self._target(state, move)
            yield Gesture(self.label(move) + where, made, [thing])
            if move.split()[0] not in _REPEATED:
                return
            if not continues(state, state.game.parse_move(move)) or move not in names_of(state):
                return
            made = [*made, move]

    def _purchases(self, spend: str) -> Iterator[Gesture]:
        """A click on the board spends as many coins of one column as it takes to get there."""
        for move in names_of(self._after(spend)):
            state, coins = self.world.clone(), 0
            while move != "done" and state.to_move() == self.seat and spend in names_of(state):
                state.play(spend)
                if move not in names_of(state):
                    break
                coins += 1
                thing, where = self._target(state, move)
                price = counted(coins, f"{spend.split()[1]} coin")
                label = f"{self.label(move)}{where}, for {price}"
                yield Gesture(label, [spend, move] * coins, [thing])
                if move.split()[0] not in _REPEATED:
                    break
                state.play(move)

    def _after(self, move: str) -> FirstClassState:
        state = self.world.clone()
        state.play(move)
        return state

    def _target(self, state: FirstClassState, move: str) -> tuple[str, str]:
        """The thing that a move on the board aims at, and words for where that is."""
        verb, *rest = move.split()
        board = state.boards[self.seat]
        if verb == "locomotive":
            return f"city:{board.locomotive + 1}", f" to city {board.locomotive + 1}"
        side = TRAINS.index(rest[0])
        train = board.train(side)
        if verb == "conductor":
            return f"place:{rest[0]}:{train.conductor + 1}", f" to place {train.conductor + 1}"
        if verb == "car":
            more = train.cars - self.world.boards[self.seat].train(side).cars
            where = f", and {more} more" if more else ""
            return f"place:{rest[0]}:{place_of(train.cars)}", where
        if verb == "celebrity":
            car = celebrities_in(state).riders(self.seat, side)
        else:
            car = train.cars_from(LADDER.index(int(rest[1])) + 1)
        return f"place:{rest[0]}:{place_of(car)}", ""

    def reasons(self, gestures: list[Gesture]) -> dict[str, str]:
        """Why the things that a player is likely to try are not lit."""
        world, kind = self.world, self.view["asked"]["kind"]
        board = self.view["boards"][self.seat]
        tried = {f"coin:{column}": f"spend {column}" for column in COLUMNS}
        tried |= {
            f"contract:{c['card']}": f"fulfil {c['card']}" for c in board.get("contracts", [])
        }
        tried |= {f"offer:{card}": "buy 4 0 0" for card in self.view["offer"]}
        if kind == "scoring":
            tried |= {f"city:{n + 1}": f"city {n + 1}" for n in range(len(board["route"]))}
        reasons = {}
        if kind in ("turn", "wind-up", "scoring"):
            reasons = {t: world.why_not(world.game.parse_move(m)) for t, m in tried.items()}
        elif kind == "action":
            reasons = dict.fromkeys(tried, "Finish this action first, or give up the rest of it.")
            reasons |= self._train_reasons()
        if kind == "turn":
            reasons["tile"] = world.why_not(world.game.parse_move("take tile"))
        elif kind in ("wind-up", "action"):
            for slot in range(len(world.display)):
                reasons[f"card:{slot // SLOTS}:{slot % SLOTS}"] = "A turn has only one card."
        lit = {thing for gesture in gestures for thing in gesture.clicks[:1]}
        return {thing: reason for thing, reason in reasons.items() if reason and thing not in lit}

    def _train_reasons(self) -> dict[str, str]:
        reasons = {}
        upgrading = any(move.startswith("upgrade") for move in self.moves)
        for name, train in zip(TRAINS, self.view["boards"][self.seat]["trains"], strict=True):
            values = train["cars"]
            for car, value in enumerate(values if upgrading else []):
                if value == LADDER[-1]:
                    reason = "A car worth 12 cannot be upgraded."
                elif values.index(value) < car:
                    reason = (
                        f"No car may outrank the one before it, so the first {value} goes first."
                    )
                else:
                    reason = f"This action has no upgrade for a car worth {value}."
                reasons[f"place:{name}:{place_of(car)}"] = reason
            if len(values) < CARS_BEFORE_MAIL:
                reasons[f"place:{name}:6"] = "A mail car comes by itself, after the fifth car."
            if len(values) < MOST_CARS:
                reasons[f"place:{name}:{TILE_PLACE}"] = "An engine tile comes once place 9 is full."
        return reasons
