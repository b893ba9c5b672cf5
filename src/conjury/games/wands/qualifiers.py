"""What may follow an effect in a card file: `per COUNT`, `in N turns`, `for N turns` and `if`."""

import re

from conjury.cardfiles import Term
from conjury.cardfiles.notation import amount
from conjury.engine.wording import closest, listed, quoted
from conjury.games.wands.rules import effects as fx
from conjury.games.wands.rules.counts import (
    ANSWERING,
    OF_A_PLAYER,
    PLURALS,
    Conditional,
    CountCondition,
    Counted,
    PublicCount,
    Whose,
)
from conjury.games.wands.rules.lasting import MAX_TURNS_AHEAD, Later
from conjury.games.wands.rules.recalling import RecallCards

_NUMBERS = [counted.value for counted in Counted if counted not in ANSWERING]
_COUNTS = {
    **{counted.value: counted for counted in Counted},
    **{plural: counted for counted, plural in PLURALS.items()},
    "shields": Counted.SHIELD,
}
_MEANT_AS_COUNT = {
    **dict.fromkeys(["hand", "card", "cards", "hand size", "card held"], "card in hand"),
    **dict.fromkeys(["player", "players", "enemy", "enemies", "other player"], "opponent"),
    **dict.fromkeys(["discard", "discards", "discard pile"], "discarded card"),
    **{kind: f"answering {kind}" for kind in ("spell", "counter")},
    "stack": "card on stack",
    "poisoned": "poison",
    "shielded": "shield",
    "health": "life",
}
_TIMING = re.compile(r" (in|for) (\S+) turns?\b")
_BOUND = re.compile(r"(.+) at (most|least)\b ?(.*)")

# Habits from other games, and what to write instead.
_HABITS = {
    r"^(costs?|sacrifice|spend)\b": 'Write a cost as "pay 2 life" or "pay 1 card".',
    r"^(choose|either)\b": 'Write just the options, as in "damage 2 or caster heal 3".',
    r"^(take|return|retrieve|recover)\b.*\b(back|discard|card)": (
        'To take a card back from the discards, write "recall 1".'
    ),
    r"^(if|when)\b": 'Put the condition after the effect, as in "damage 2 if life at most 5".',
    r"\b(else|otherwise)\b": "Write two effects, each with its own condition, as in "
    '"damage 3 if poison; damage 1 if no poison".',
    r" unless\b": 'Say with "if" when it does happen, as in "damage 2 if no shield".',
    r" (if|when)\b.*([<>=≤≥]|\b(below|above|under|over|than|or (less|fewer|more))\b)": (
        'Compare with "at most" or "at least", as in "if life at most 5".'
    ),
    r" when\b": 'Write "if", which is checked as the card acts, as in "damage 2 if poison".',
    r" for (each|every) (?!turn)": 'Write "per", as in "damage 1 per card in hand".',
    r"^(prevent|block|absorb)\b": 'To stop damage, write "shield 3".',
    r" (in|for) \d+( rounds?)?$": 'Count in turns, as in "damage 5 in 2 turns".',
    r"^regen| (each|every|per) turn\b": 'Say for how long, as in "heal 1 for 3 turns".',
    r" (next turn|later|after \S+ turns?)\b": 'Say when, as in "damage 2 in 1 turn".',
}

QUALIFIERS = (
    Term(
        "EFFECT in N turns",
        f"EFFECT comes as the target's Nth turn from now begins. N is up to {MAX_TURNS_AHEAD}.",
        "damage 5 in 2 turns",
    ),
    Term(
        "EFFECT for N turns",
        "EFFECT comes as each of the target's next N turns begins.",
        "heal 1 for 3 turns",
    ),
    Term(
        "EFFECT per COUNT",
        f"EFFECT's number is multiplied. COUNT is {listed(_NUMBERS, 'or')}.",
        "damage 1 per card in hand",
    ),
    Term(
        "EFFECT if COUNT",
        'Only if there is any. Also "answering spell" and "answering counter".',
        "damage 2 if poison",
    ),
    Term("EFFECT if no COUNT", "Only if there is none.", "draw 2 if no cards in hand"),
    Term("EFFECT if COUNT at most N", "Only if it is N or less.", "damage 3 if life at most 5"),
    Term(
        "EFFECT if COUNT at least N",
        'Only if it is N or more. "caster" or "target" before a COUNT says whose it is.',
        "damage 2 if caster life at least 8",
    ),
)


def check_habits(clause: str) -> None:
    for pattern, cure in _HABITS.items():
        if re.search(pattern, clause):
            raise ValueError(f"{quoted(clause)} is not an effect. {cure}")


class Qualifiers:
    """A clause, taken apart. `head` is the effect itself, still as text."""

    def __init__(self, clause: str) -> None:
        rest, has_if, condition = f"{clause} ".partition(" if ")
        if re.search(r"\b(per|if)\b", condition) or _TIMING.search(condition):
            raise ValueError(
                f'{quoted(clause)} goes on after its condition. An effect has one "if", at its end.'
            )
        timings = _TIMING.findall(rest)
        head, has_per, count = _TIMING.sub("", rest).partition(" per ")
        if len(timings) > 1 or " per " in count:
            raise ValueError(
                f'{quoted(clause)} says too much. Keep one "per", and one "in" or "for".'
            )
        self.head = head.strip()
        self._timing = timings[0] if timings else None
        self._per = _per(count.strip()) if has_per else None
        self._condition = _condition(condition.strip()) if has_if else None

    def put_on(self, effect: fx.Effect) -> fx.Effect:
        """`add` and `caster` take all that follows them."""
        if isinstance(effect, fx.Add):
            if self._condition and self._condition.count.counted in ANSWERING:
                raise ValueError(
                    'an added effect is checked when the answered card acts, so "add" cannot take '
                    '"if answering". Remove the condition.'
                )
            return fx.Add(self.put_on(effect.effect))
        plain = effect.effect if isinstance(effect, fx.OnCaster) else effect
        if self._per and not plain.size():
            raise ValueError(
                f'"per" multiplies a number, and "{plain.notation()}" has none. '
                'Use "if", or an effect such as "damage 1".'
            )
        timed = self._timed(plain)
        if self._per or self._condition:
            return Conditional(timed, plain is not effect, self._per, self._condition)
        return timed if plain is effect else fx.OnCaster(timed)

    def _timed(self, effect: fx.Effect) -> fx.Effect:
        if self._timing is None:
            return effect
        word, number = self._timing
        if isinstance(effect, fx.Skip | fx.ExtraTurn) and word == "for":
            once = effect.notation()
            raise ValueError(f'"{once}" cannot last. Write it for each turn: "{once}; {once}".')
        if not isinstance(effect, fx.PlayerEffect) or isinstance(
            effect, fx.Skip | fx.ExtraTurn | RecallCards
        ):
            raise ValueError(
                f'"{effect.notation()}" cannot wait for a later turn. Only damage, heal, draw, '
                f'discard, shield, poison and cure can. Remove "{word} {number} turns".'
            )
        return Later(effect, amount(f"{word} N turns", number, MAX_TURNS_AHEAD), word == "for")


def _per(text: str) -> PublicCount:
    count = _count("per", text)
    if count.counted in ANSWERING:
        raise ValueError(f'"{text}" is not a number. Write "if {text}".')
    return count


def _condition(text: str) -> CountCondition:
    if match := _BOUND.fullmatch(text):
        count = _count("if", match[1])
        if count.counted in ANSWERING:
            raise ValueError(f'"{match[1]}" is not a number. Write "if {match[1]}".')
        at_most = match[2] == "most"
        bound = amount(f"at {match[2]}", match[3], fx.MAX_AMOUNT, least=0 if at_most else 1)
        return CountCondition(count, at_most, bound)
    if re.search(r"\d", text):
        raise ValueError(
            f'{quoted(text)} is not a condition. Compare with "at most" or "at least", as in '
            '"if life at most 5".'
        )
    if text.startswith("no "):
        return CountCondition(_count("if no", text.removeprefix("no ")), True, 0)
    return CountCondition(_count("if", text), False, 1)


def _count(after: str, text: str) -> PublicCount:
    first, _, rest = text.partition(" ")
    whose = Whose(first) if first in ("caster", "target") else Whose.AFFECTED
    name = rest if whose.value else text
    if name not in _COUNTS:
        meant = _MEANT_AS_COUNT.get(name) or closest(name, _COUNTS)
        if meant and after == "per" and _COUNTS[meant] in ANSWERING:
            meant = meant.replace("answering", "discarded")
        cure = f"Choose {listed(_NUMBERS, 'or')}."
        if meant:
            cure = f'Did you mean "{" ".join(filter(None, [after, whose.value, meant]))}"?'
        what = f", and {quoted(name)} is not one" if name else ""
        raise ValueError(f'"{after}" needs a count after it{what}. {cure}')
    if whose.value and _COUNTS[name] not in OF_A_PLAYER:
        raise ValueError(f'"{name}" is the same for every player. Remove "{first}" before it.')
    return PublicCount(_COUNTS[name], whose)
