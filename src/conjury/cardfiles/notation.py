"""Reading the little languages of card files, such as `damage 2; heal 1`, with spelling help.

A reader raises `ValueError`, whose arguments are the faults: for each, a sentence on what is wrong
and what would work. `Row.parsed` files them under the cell.
"""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import takewhile
from typing import Generic, TypeVar

from conjury.cardfiles.columns import Term
from conjury.cardfiles.rows import folded, whole
from conjury.engine.wording import closest, listed, quoted

_T = TypeVar("_T")
_TOKEN = re.compile(r"(?:(?<!\d)-)?\d+(?:[.,]\d+)?|[^\W\d]+")
_NUMBER_WORDS = {
    "a": "1",
    **{word: str(n) for n, word in enumerate(["one", "two", "three", "four", "five", "six"], 1)},
}


@dataclass(frozen=True)
class Phrase(Term, Generic[_T]):
    """A term and what it builds.

    `build` gets nothing for `skip`, a number from `least` to `most` for `damage N`, and the rest of
    the text for any other notation, such as `add EFFECT`. A phrase that `repeats` may stand twice.
    """

    build: Callable[..., _T]
    most: int = 99
    least: int = 1
    repeats: bool = False


@dataclass(frozen=True)
class Vocabulary(Generic[_T]):
    """The phrases for one `noun`, such as "an effect". Plain terms among them serve as hints.

    So do `synonyms`: a file that uses one is refused, with the word to write. A word whose synonym
    is empty means nothing.
    """

    noun: str
    terms: Sequence[Term]
    synonyms: Mapping[str, str] = field(default_factory=dict)

    def read(self, text: str) -> _T:
        text = " ".join(folded(text).split())
        try:
            return self.read_part(text)
        except LikelySlip as slip:
            guess = self._guess(text)
            hint = f"Did you mean {quoted(guess)}?" if guess else slip.advice
            if ";" in guess:
                hint = f'Put ";" between two effects. {hint}'
            raise ValueError(f"{slip} {hint}".rstrip()) from None

    def read_part(self, text: str) -> _T:
        """For a `build` that reads a phrase within its own: a guess then covers the two."""
        words = text.split()
        fitting = [p for p in self._phrases if words[: len(_opening(p))] == _opening(p)]
        if not fitting:
            advice = f"It must start with {listed(self.first_words, 'or')}."
            raise LikelySlip(f"{quoted(text)} is not {self.noun}.", advice)
        phrase = max(fitting, key=lambda phrase: len(_opening(phrase)))
        start, rest = " ".join(_opening(phrase)), " ".join(words[len(_opening(phrase)) :])
        if phrase.notation == start:
            if rest:
                raise LikelySlip(f'"{start}" takes nothing after it, not {quoted(rest)}.')
            return phrase.build()
        if phrase.notation != f"{start} N":
            return phrase.build(rest)
        forms = [f'"{t.example}"' for t in self.terms if t.notation.startswith(f"{start} ")]
        advice = f"Write {listed(forms, 'or')}."
        return phrase.build(amount(start, rest, phrase.most, phrase.least, advice))

    @property
    def first_words(self) -> list[str]:
        return list(dict.fromkeys(_opening(phrase)[0] for phrase in self._phrases))

    @property
    def _phrases(self) -> list[Phrase[_T]]:
        return [term for term in self.terms if isinstance(term, Phrase)]

    def _guess(self, text: str) -> str:
        """The phrases that a faulty one was most likely meant to be, or nothing."""
        # A line break in a cell has become a space by now, between a number and a first word.
        line_break = rf"(?<=\d)(?<!^\d)(?<!^\d\d)\.? (?=(?:{'|'.join(self.first_words)}) )"
        between = rf",(?!\d)|[&+]| and | then |{line_break}"
        guesses = [self._mended(piece) for piece in re.split(between, text) if piece.strip()]
        return "; ".join(guesses) if all(guesses) else ""

    def _mended(self, text: str) -> str:
        """Mends the spelling and order of one phrase's words, and drops any that mean nothing."""
        terms = [term for term in self.terms if _opening(term)]
        known = {word for term in terms for word in _own_words(term)}
        synonyms = {**_NUMBER_WORDS, **self.synonyms}
        tokens = [synonyms.get(token, token) for token in _TOKEN.findall(text)]
        numbers = [token for token in tokens if token and not token.isalpha()]
        found = [closest(token, known) for token in tokens if token.isalpha() and len(token) > 2]
        wrappers = {_opening(term)[0] for term in terms if term.notation.endswith(" EFFECT")}
        prefix = [word for word in dict.fromkeys(found) if word in wrappers and word]
        meant = {word for word in found if word} - wrappers
        for term in sorted(terms, key=lambda term: _distance(term, meant, len(numbers))):
            if meant & set(_own_words(term)):
                guess = " ".join([*prefix, _filled(term, numbers)])
                try:
                    self.read_part(guess)
                except ValueError:
                    return ""
                repeats = isinstance(term, Phrase) and term.repeats and numbers in (["2"], ["3"])
                return "; ".join([guess] * (int(numbers[0]) if repeats else 1))
        return ""


class LikelySlip(ValueError):
    """A fault to which `Vocabulary.read` adds its guess at what was meant, or else `advice`."""

    def __init__(self, cause: str, advice: str = "") -> None:
        super().__init__(cause)
        self.advice = advice


def amount(start: str, text: str, most: int, least: int = 1, advice: str = "") -> int:
    """The number that follows the words `start`."""
    number = whole(text)
    if number is None or not least <= number <= most:
        raise LikelySlip(f'"{start}" needs a number from {least} to {most}{but_not(text)}.', advice)
    return number


def but_not(text: str) -> str:
    """The end of a sentence on what is needed: what was written instead, if anything was."""
    return f", not {quoted(text)}" if text else ""


def split_effects(text: str, most: int) -> list[str]:
    clauses = [" ".join(clause.split()) for clause in folded(text).split(";") if clause.strip()]
    if len(clauses) > most:
        raise ValueError(
            f'there may be up to {most} effects, split by ";". Remove {len(clauses) - most}.'
        )
    return clauses


def read_each(texts: Iterable[str], read: Callable[[str], _T]) -> list[_T]:
    """Reads them all, so that one fault does not hide the next."""
    results, faults = [], []
    for text in texts:
        try:
            results.append(read(text))
        except ValueError as error:
            faults += list(error.args)
    if faults:
        raise ValueError(*dict.fromkeys(faults))
    return results


def _opening(term: Term) -> list[str]:
    return list(takewhile(str.islower, term.notation.split()))


def _own_words(term: Term) -> list[str]:
    return [word for word in term.notation.split() if word.islower()]


def _distance(term: Term, words: set[str], numbers: int) -> tuple[int, int, int]:
    """The nearest term has most of the words, then needs fewest more, then fits the numbers."""
    own = set(_own_words(term))
    slots = len(term.notation.split()) - len(own)
    lacking = [word for word in own - words if len(word) > 2]
    return len(words - own), len(lacking), abs(slots - numbers)


def _filled(term: Term, numbers: Sequence[str]) -> str:
    """The notation with the numbers in its slots. A slot `…` takes all that are left."""
    left = iter(numbers)
    words = [
        word if word.islower() else " ".join(left) if word == "…" else next(left, "")
        for word in term.notation.split()
    ]
    return " ".join(filter(None, words))
