"""From legal moves to things to click. One click may make several moves."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property
from typing import TYPE_CHECKING

from conjury.engine import Json
from conjury.engine.player_names import PlayerNames
from conjury.engine.presenter import Gesture
from conjury.engine.wording import counted
from conjury.games.first_class.rules.board import (
    CARS_BEFORE_MAIL,
    COLUMNS,
    LADDER,
    MOST_CARS,
    TILE_PLACE,
    TRAINS,
    place_of,
)
from conjury.games.first_class.rules.cards import Effects
from conjury.games.first_class.rules.moves import SLOTS
from conjury.games.first_class.rules.state import FirstClassState
from conjury.games.first_class.table.autoplay import continues, names_of
from conjury.games.first_class.table.usable import is_useful, usable

if TYPE_CHECKING:
    from conjury.games.first_class.table.presenter import FirstClassPresenter

FOLLOW_UPS = {
    "refuse": "Choose the card to refuse. It goes to your pile, and you upgrade any car instead.",
    "cash": "Choose the coin to cash for 1 point.",
}
# Moves whose thing is their argument under another name.
_THINGS = {"draft": "draft", "mail": "mail", "endcard": "offer", "spend": "coin"}
_REPEATED = ("car", "conductor", "locomotive")


class GestureMaker:
    """Works on a sample. No gesture goes past a move that could reveal anything."""

    def __init__(
        self, table: FirstClassPresenter, world: FirstClassState, view: Json, cast: PlayerNames
    ) -> None:
        self.table = table
        self.world = world
        self.view = view
        self.cast = cast
        self.seat: int = view["asked"]["seat"]
        self.kind: str = view["asked"]["kind"]
        self.moves = names_of(world)

    def all(self) -> list[Gesture]:
        return [gesture for move in self.moves for gesture in self._for(move)]

    def label(self, move: str) -> str:
        return self.table.label(move, self.view, self.cast)

    def click(self, move: list[str], thing: str, question: str = "") -> Gesture:
        """One click makes the move."""
        name = " ".join(move)
        return Gesture(self.label(name), [name], [thing], question=question)

    def question_if_wasted(self, effects: Effects) -> str:
        """What to ask before a click that could wait, and would lose some of these effects."""
        lost = usable(self.world, self.seat, effects).lost
        return f"You cannot use {self.table.in_words(lost)} now. Go ahead anyway?" if lost else ""

    def effects_of(self, card: str) -> Effects:
        return self.world.rules.cards[self.world.rules.ids.index(card)].effects

    def _for(self, move: str) -> Iterator[Gesture]:
        match words := move.split():
            case ["take", "tile"]:
                yield self.click(words, "tile")
            case ["take", row, slot]:
                yield from self._card(int(row), int(slot))
            case ["refuse", _, _]:
                pass  # made with the card's other gestures
            case [verb, argument] if verb in _THINGS:
                yield self.click(words, f"{_THINGS[verb]}:{argument}")
                if verb == "spend":
                    yield from self._purchases(move)
            case ["car" | "upgrade" | "conductor" | "locomotive", *_]:
                yield from self._runs(move)
            case ["city", city]:
                yield self.click(words, f"city:{city}", self._city_question(int(city) - 1))
            case ["cash", column]:
                yield Gesture(self.label(move), [move], ["cash", f"coin:{column}"])
            case ["buy", *coins]:
                paid = zip(coins, COLUMNS, strict=True)
                label = "Pay " + " + ".join(f"{n} {column}" for n, column in paid if n != "0")
                for card in dict.fromkeys(self.view["offer"]):
                    moves, asking = [move, f"endcard {card}"], self._bonus_questions[card]
                    yield Gesture(label, moves, [f"offer:{card}"], question=asking)
            case _:
                own = [g for module in self.table.modules for g in module.gestures(self, words)]
                tone = "quiet" if move == "done" else "main"
                yield from own or [Gesture(self.label(move), [move], tone=tone)]

    @cached_property
    def _bonus_questions(self) -> dict[str, str]:
        return {card: self.question_if_wasted(self.effects_of(card)) for card in self.view["offer"]}

    def _city_question(self, city: int) -> str:
        """Nothing is asked if the seat has no other way to go on."""
        bonus = self.world.rules.cities[self.world.boards[self.seat].route[city]].bonus
        assert bonus is not None
        can_wait = sum(not move.startswith("cash") for move in self.moves) > 1
        return self.question_if_wasted(bonus) if can_wait else ""

    def _card(self, row: int, slot: int) -> Iterator[Gesture]:
        thing, take, refuse = f"card:{row}:{slot}", f"take {row} {slot}", f"refuse {row} {slot}"
        yield Gesture(self.label(refuse), [refuse], ["refuse", thing])
        card = self.world.display[row * SLOTS + slot]
        face = self.world.rules.cards[card]
        effects = self.world.gives(self.seat, face.effects, card)
        may_be_lost = face.effects.parts or face.effects.per
        does_more = self.table.words.kind(face.kind).does_more
        if may_be_lost and not does_more and not is_useful(self.world, self.seat, effects):
            yield Gesture("Refuse it for an upgrade", [refuse], [thing], "main")
            yield Gesture("Take it, though none of it can be used", [take], [thing], "quiet")
        else:
            yield Gesture(self.label(take), [take], [thing])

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
        car = train.cars_from(LADDER.index(int(rest[1])) + 1)
        return f"place:{rest[0]}:{place_of(car)}", ""

    def between_actions(self, tried: dict[str, str]) -> dict[str, str]:
        """Why things are not lit that stand for these moves, which are made between actions."""
        if self.kind == "action":
            return dict.fromkeys(tried, "Finish this action first, or give up the rest of it.")
        if self.kind not in ("turn", "wind-up", "scoring"):
            return {}
        world = self.world
        return {thing: world.why_not(world.game.parse_move(move)) for thing, move in tried.items()}

    def reasons(self, gestures: list[Gesture]) -> dict[str, str]:
        """Why the things that a player is likely to try are not lit."""
        world, kind = self.world, self.kind
        tried = {f"coin:{column}": f"spend {column}" for column in COLUMNS}
        tried |= {f"offer:{card}": "buy 4 0 0" for card in self.view["offer"]}
        if kind == "scoring":
            cities = range(1, len(world.boards[self.seat].route) + 1)
            tried |= {f"city:{city}": f"city {city}" for city in cities}
        reasons = self.between_actions(tried)
        for module in self.table.modules:
            reasons |= module.reasons(self)
        if kind == "action":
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
