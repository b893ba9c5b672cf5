"""The move space. `play CARD` comes first, so that such a move's number is its card's."""

from __future__ import annotations

from mypy_extensions import i64, mypyc_attr

from conjury.games.claim.core.cards import Cards
from conjury.games.claim.core.pieces import CARD, FACTION, SEAT, Artifact


@mypyc_attr(serializable=True)
class Moves:
    def __init__(self, cards: Cards, artifacts: list[Artifact], players: int) -> None:
        ids = cards.ids[: cards.count]
        self.names = [f"play {card}" for card in ids]
        self.potion: i64 = self._add(["potion"])
        self.pass_ = self._add(["pass"])
        self.only_pass = [self.pass_]
        self.take = self._add([f"take {card}" for card in ids])
        self.take_blind = self._add(["take blind"])
        self.swap = self._add([f"swap {card}" for card in ids])
        self.give = self._add([f"give {card}" for card in ids])
        self.discard = self._add([f"discard {card}" for card in ids])
        self.use = len(self.names)
        self.first_use: list[int] = []  # by artifact; the argument is added to it
        self.artifact_used: list[Artifact] = []  # by move, counted from `use`
        words = {
            SEAT: [str(seat) for seat in range(players)],
            FACTION: [faction.id for faction in cards.factions],
            CARD: ids,
        }
        for artifact in artifacts:
            arguments = words.get(artifact.takes, [""])
            uses = [f"use {artifact.id} {word}".rstrip() for word in arguments]
            self.first_use.append(self._add(uses))
            self.artifact_used += [artifact] * len(uses)

    def _add(self, names: list[str]) -> int:
        first = len(self.names)
        self.names += names
        return first

    def artifact(self, move: int) -> Artifact:
        return self.artifact_used[move - self.use]

    def argument(self, move: int) -> int:
        return move - self.first_use[self.artifact(move).number]
