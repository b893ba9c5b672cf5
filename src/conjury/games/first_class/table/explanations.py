"""What a hint says that a gesture does. It promises only what the seat can really use."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from conjury.engine import Event
from conjury.engine.core.rng import seeded
from conjury.engine.player_names import PlayerNames
from conjury.engine.wording import counted
from conjury.games.first_class.rules.actions import UPGRADE_ANY, Action, PickMail, action_at_hand
from conjury.games.first_class.rules.board import MAIL_PLACE, TILE_PLACE, TRAINS
from conjury.games.first_class.rules.cards import SYMBOLS, Effects
from conjury.games.first_class.rules.moves import SLOTS
from conjury.games.first_class.rules.state import ROUNDS, FirstClassState
from conjury.games.first_class.table.effects import gathered
from conjury.games.first_class.table.usable import is_useful, usable

if TYPE_CHECKING:
    from conjury.games.first_class.table.presenter import FirstClassPresenter

_WORTH_TELLING = ("points", "coins", "complete")


class MoveExplainer:
    """Plays the moves on `world`, which is `after` from then on. `before` precedes the last one."""

    def __init__(
        self,
        table: FirstClassPresenter,
        world: FirstClassState,
        moves: Sequence[str],
        cast: PlayerNames,
    ) -> None:
        assert world.decision is not None
        self.table = table
        self.cast = cast
        self.seat = world.decision.seat
        self._move = moves[-1].split()
        self._trains_before = self._trains(world)
        self._events: list[Event] = []
        self._bonuses: dict[str, FirstClassState] = {}  # by card, the position as each begins
        for move in moves:
            self.before = world.clone()
            world.play(move, self._hear)
        self.after = world

    def _hear(self, event: Event, state: FirstClassState) -> None:
        self._events.append(event)
        if event.kind == "bonus":
            self._bonuses[event.data["card"]] = state.clone()

    # Pieces of sentences, for the modules too.

    def does(self, verb: str) -> str:
        return self.cast.does(self.seat, verb)

    def effects_of(self, card: str) -> Effects:
        return self.before.rules.cards[self.before.rules.ids.index(card)].effects

    def gets(
        self, effects: Effects, state: FirstClassState | None = None, reduced: bool = False
    ) -> str:
        """What an action that begins in `state`, or with the last move, gives and does not."""
        gained, lost = usable(state or self.before, self.seat, effects, reduced)
        said = f"{self.does('get')} {self.table.in_words(gained)}."
        who = self.cast.who(self.seat)
        return f"{said} {who} cannot use {self.table.in_words(lost)}." if lost else said

    def would_give(self, effects: Effects) -> str:
        """Of an action that is still far off."""
        gained = self.table.in_words(usable(self.after, self.seat, effects).gained)
        return f"As things stand, it would give {self.cast.whom(self.seat)} {gained}."

    def upgrade_instead(self) -> str:
        if is_useful(self.before, self.seat, UPGRADE_ANY):
            return f"{self.does('upgrade')} any one car instead."
        return "No car is left to upgrade instead."

    # The base game's moves.

    def line(self) -> str:
        before, whose = self.before, self.cast.whose(self.seat, opening=True)
        match self._move:
            case ["take", "tile"]:
                first = "starts the next round" if before.round < ROUNDS else "scores first"
                return f"{self.does('take')} no card this turn. Whoever has the tile {first}."
            case ["take", row, slot]:
                return self._card(before.display[int(row) * SLOTS + int(slot)])
            case ["refuse", _, _]:
                return f"{self.upgrade_instead()} The card still goes to the pile."
            case ["end"] if before.phase == "scoring":
                return f"{whose} trains score {counted(self._trains_before, 'point')}."
            case ["end"]:
                coins = counted(before.boards[self.seat].coins(), "coin")
                return f"{self.does('end')} the turn with {coins}."
            case ["done"]:
                action = action_at_hand(before)
                assert action is not None
                parts = gathered([part.notation() for part in action.parts])
                return f"{self.does('go')} without {self.table.in_words(parts)}."
            case ["cash", _]:
                return "A coin that is kept is also worth 1 point at the end."
            case ["spend", _] | ["buy", *_]:
                return f"{self.does('pay')} first, and the choice of what it buys comes next."
            case ["draft", card]:
                symbol = self.table.faces[card].symbol
                return f"It stays secret, and pays at the end for the {symbol} cards in the pile."
            case ["endcard", card]:
                face = self.table.faces[card]
                worth = face.value * before.collected(self.seat, SYMBOLS.index(face.symbol))
                bonus = self._bonus(card)
                return f"{whose} pile makes it worth {counted(worth, 'point')} so far. {bonus}"
            case ["mail", card]:
                return self._bonus(card)
            case ["city", city]:
                bonus_city = before.rules.cities[before.boards[self.seat].route[int(city) - 1]]
                assert bonus_city.bonus is not None
                return self.gets(bonus_city.bonus)
            case ["car" | "upgrade" | "conductor" | "locomotive", *_]:
                told = [event.seen_by(None) for event in self._events]
                gains = [
                    self.table.narrate(e, self.cast) for e in told if e["kind"] in _WORTH_TELLING
                ]
                return " ".join([self._building(), *gains[:2]])
        return self._of_a_module(self._move) or f"It changes {self.cast.whose(self.seat)} board."

    def _of_a_module(self, move: list[str]) -> str:
        return next(filter(None, (m.explain(self, move) for m in self.table.modules)), "")

    def _card(self, number: int) -> str:
        before, whose = self.before, self.cast.whose(self.seat)
        card = before.rules.cards[number]
        if card.cities:
            cities = ", then ".join(
                self.table.words.city(*c) for c in self.table.faces[card.id].cities
            )
            return f"It lengthens {whose} route. Its cities show {cities}."
        if own := self._of_a_module(["take", card.id]):
            return own
        effects = before.gives(self.seat, card.effects, number)
        reduced = bool(effects.parts) and before.is_reduced(self.seat, number)
        old, new = self._trains_before, self._trains(self._finish_the_action())
        said = [
            f"It can raise {whose} trains from {old} to {new} in each scoring."
            if new > old
            else self.gets(effects, reduced=reduced)
        ]
        if reduced:
            said.append(self.table.reduced(card.id))
        if card.symbol >= 0:
            said.append(f"It counts as a {SYMBOLS[card.symbol]} card at the end.")
        return " ".join(said)

    def _bonus(self, card: str) -> str:
        effects = self.effects_of(card)
        if not effects.notation:
            return "It has no bonus."
        if card in self._bonuses:
            return self.gets(effects, self._bonuses[card])
        self._finish_the_action()
        gained = usable(self._bonuses[card], self.seat, effects).gained
        if not gained:
            return "Its bonus comes after this action, and may be of no use by then."
        gives = f"{self.cast.whom(self.seat)} {self.table.in_words(gained)}"
        return f"After this action, its bonus can give {gives}."

    def _building(self) -> str:
        """What a car, an upgrade or a step leaves on the board."""
        verb, *rest = self._move
        board, old, new = (
            self.after.boards[self.seat],
            self._trains_before,
            self._trains(self.after),
        )
        whose = self.cast.whose(self.seat, opening=True)
        if verb == "locomotive":
            city = self.after.rules.cities[board.route[board.locomotive - 1]]
            if city.bonus is None:
                return "That city pays once." if city.points else "That city pays nothing."
            return f"That city pays in every scoring. {self.would_give(city.bonus)}"
        if new > old:
            return f"{whose} trains are then worth {new} in each scoring, up from {old}."
        train = board.train(TRAINS.index(rest[0]))
        if verb == "car":
            return f"That train then has {counted(train.cars, 'car')} to upgrade and walk through."
        if verb == "upgrade":
            return "That car scores once the conductor has reached it."
        if train.conductor in (MAIL_PLACE, TILE_PLACE):
            return "That place itself scores nothing."
        return "The cars that it reaches will score once they are upgraded."

    def _trains(self, state: FirstClassState) -> int:
        return state.train_points(self.seat, 0) + state.train_points(self.seat, 1)

    def _finish_the_action(self) -> FirstClassState:
        """The rules of thumb carry out the action at hand, and its bonuses."""
        state, rng, strategy = self.after.clone(), seeded(0), self.after.game.strategy()
        while isinstance(state.decision, Action | PickMail) and state.to_move() == self.seat:
            state.apply(strategy.rule_of_thumb(state, rng), self._hear)
        return state
