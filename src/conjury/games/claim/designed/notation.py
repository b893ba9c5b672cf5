"""Reading a `power` cell, such as `beats goblin; vote fewest`."""

from collections.abc import Mapping
from functools import partial
from typing import NamedTuple

from conjury.cardfiles import Term
from conjury.cardfiles.notation import Phrase, Vocabulary, but_not, read_each, split_effects
from conjury.engine.wording import quoted, unknown
from conjury.games.claim.designed.shapes import SHAPES, PowerShape
from conjury.games.claim.powers.several import SeveralPowers
from conjury.games.claim.rules.power import NO_POWER, Power
from conjury.games.claim.table.faces import signed

MOST_POWERS = 3


class WrittenPower(NamedTuple):
    """`names` are the ids of the other factions that it acts on."""

    power: Power
    text: str
    names: tuple[str, ...] = ()


class _Clause(NamedTuple):
    shape: PowerShape
    argument: int | str | None = None

    def __str__(self) -> str:
        if self.argument is None:
            return quoted(self.shape.notation)
        return quoted(f"{self.shape.notation.rpartition(' ')[0]} {self.argument}")


def _meaning(shape: PowerShape) -> str:
    return shape.sentence.format(n="N", plural="cards of this faction", other="FACTION")


_PHRASES = [
    Phrase(
        shape.notation,
        _meaning(shape)[0].upper() + _meaning(shape)[1:],
        shape.example,
        partial(_Clause, shape),
        most=shape.most,
        least=shape.least,
    )
    for shape in SHAPES
]
_VOCABULARY: Vocabulary[_Clause] = Vocabulary(
    "a power", _PHRASES, {"least": "fewest", "unmatched": "alone"}
)
TERMS: tuple[Term, ...] = tuple(_PHRASES)


def read_power(text: str, own: str, plurals: Mapping[str, str]) -> WrittenPower:
    """The power of the faction `own`, or a `ValueError`. `plurals` has every faction's, by id."""

    def read(phrase: str) -> _Clause:
        clause = _VOCABULARY.read(phrase)
        _check_argument(clause, own, plurals)
        return clause

    clauses = read_each(split_effects(text, MOST_POWERS), read)
    _check_together(clauses)
    if not clauses:
        return WrittenPower(NO_POWER, "No power.")
    powers = [each.shape.build(*each[1:][: each.argument is not None]) for each in clauses]
    return WrittenPower(
        powers[0] if len(powers) == 1 else SeveralPowers(powers),
        " ".join(_sentence(clause, plurals[own], plurals) for clause in clauses),
        tuple(clause.argument for clause in clauses if isinstance(clause.argument, str)),
    )


def _check_argument(clause: _Clause, own: str, plurals: Mapping[str, str]) -> None:
    shape, argument = clause
    start = shape.notation.rpartition(" ")[0]
    if argument == 0 and shape.least < 0:
        raise ValueError(f'{clause} changes nothing. Write "{shape.example}", say.')
    if argument in ("", own):
        raise ValueError(
            f'"{start}" needs another faction{but_not(str(argument))}. '
            f'Write "{shape.example}", say.'
        )
    if isinstance(argument, str) and argument not in plurals:
        raise ValueError(unknown(argument, "a faction", [id for id in plurals if id != own]))


def _check_together(clauses: list[_Clause]) -> None:
    for place, clause in enumerate(clauses):
        for earlier in clauses[:place]:
            names_another = isinstance(clause.argument, str) and clause != earlier
            if clause.shape is earlier.shape and not names_another:
                raise ValueError(f"{clause} repeats {earlier}. Keep one of them.")
            if clause.shape.topic and clause.shape.topic == earlier.shape.topic:
                raise ValueError(
                    f"{earlier} and {clause} both say {clause.shape.topic}. Keep one of them."
                )


def _sentence(clause: _Clause, plural: str, plurals: Mapping[str, str]) -> str:
    shape, argument = clause
    if isinstance(argument, str):
        return shape.sentence.format(plural=plural, other=plurals[argument])
    is_change = argument is not None and shape.least < 0
    return shape.sentence.format(plural=plural, n=signed(argument or 0) if is_change else argument)
