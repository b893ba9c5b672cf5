"""The words of the base game and of some modules, joined, and effects in plain words."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import groupby

from conjury.engine.wording import counted, listed
from conjury.games.first_class.table.effects import is_named_upgrade, upgrade_ends
from conjury.games.first_class.table.hooks import KindWords, Lexicon

_NOUNS = {"car": "new car", "coins": "coin", "points": "point"}


class Phrasebook:
    def __init__(self, lexicons: Iterable[Lexicon]) -> None:
        parts = list(lexicons)
        self.kinds = {key: words for part in parts for key, words in part.kinds.items()}
        self.effects = {key: words for part in parts for key, words in part.effects.items()}
        self.tallies = {key: words for part in parts for key, words in part.tallies.items()}
        self.decisions = {key: words for part in parts for key, words in part.decisions.items()}
        self.origins = {key: words for part in parts for key, words in part.origins.items()}
        self.targets = {key: words for part in parts for key, words in part.targets.items()}
        self.extras = {key: words for part in parts for key, words in part.extras.items()}
        self.follow_ups = {key: words for part in parts for key, words in part.follow_ups.items()}
        self.final_lines = {key: line for part in parts for key, line in part.final_lines.items()}
        self.reducer = next((part.reducer for part in parts if part.reducer), "")
        self.in_words = lru_cache(maxsize=2048)(self._in_words)

    def kind(self, name: str) -> KindWords:
        return self.kinds.get(name) or KindWords()

    def cards_of(self, kind: str, cards: int) -> str:
        """`car card`, `route cards`: what `per` counts, to follow a number."""
        if words := self.tallies.get(kind):
            return words.one if cards == 1 else words.many
        return (self.kind(kind).noun or f"{kind} card") + "s" * (cards != 1)

    def city(self, points: int, bonus: str | None) -> str:
        once = f"{counted(points, 'point')} on arrival" if points else ""
        always = f"{self.in_words(bonus)} in every scoring" if bonus else ""
        return f"{once}, and {always}" if once and always else once or always or "nothing"

    def _in_words(self, effects: str) -> str:
        """`2 new cars and an upgrade from 0 to 1`."""
        phrases = []
        for on_ladder, run in groupby(filter(None, effects.split("; ")), is_named_upgrade):
            clauses = list(run)
            if on_ladder and len(set(clauses)) > 1:
                rungs = (_rung(clause.removeprefix("upgrade ")) for clause in clauses)
                phrases.append(f"upgrades from {listed(rungs)}")
                continue
            for clause, same in groupby(clauses):
                times = len(list(same))
                if on_ladder or clause == "upgrade any":
                    phrases.append(_upgrades(clause.removeprefix("upgrade "), times))
                else:
                    words = self._clause(clause)
                    phrases += [words] * times if times <= 2 else [f"{times} times {words}"]
        return listed(phrases) or "nothing"

    def _clause(self, clause: str) -> str:
        each, _, kind = clause.partition(" per ")
        words = " or ".join(map(self._effect, each.split(" or ")))
        if not kind:
            return words
        where = "" if kind in self.tallies else " in the pile"
        return f"{words} for each {self.cards_of(kind, 1)}{where}"

    def _effect(self, effect: str) -> str:
        word, _, rest = effect.partition(" ")
        if word == "upgrade":
            return _upgrades(rest, 1)
        if not rest:
            return self.effects[word].phrase if word in self.effects else f"a {word}"
        number, _, train = rest.partition(" ")
        if train:
            return f"{counted(int(number), 'step')} for the {train} conductor"
        if word == "conductors":
            return f"{counted(int(number), 'step')} for each conductor"
        return counted(int(number), _NOUNS.get(word, f"{word} step"))


def _rung(values: str) -> str:
    return "{} to {}".format(*upgrade_ends(values))


def _upgrades(value: str, times: int) -> str:
    some = "an upgrade" if times == 1 else f"{times} upgrades"
    return f"{some} of any car" if value == "any" else f"{some} from {_rung(value)}"
