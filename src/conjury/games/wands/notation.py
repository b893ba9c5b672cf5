"""The little language of the column `effects`."""

import re
from collections.abc import Callable

from conjury.cardfiles import Term, whole
from conjury.engine.wording import closest, listed, quoted
from conjury.games.wands.core import effects as fx

MAX_AMOUNT = 99

TERMS = (
    Term("damage N", "The target loses N life.", "damage 2"),
    Term("damage half", "The target loses half their life, rounded up.", "damage half"),
    Term("heal N", "The target gains N life.", "heal 3"),
    Term("draw N", "The target draws N cards.", "draw 2"),
    Term("discard N", "The target picks N cards to discard.", "discard 1"),
    Term("discard half", "The target discards half their hand, rounded up.", "discard half"),
    Term("discard all", "The target discards their whole hand.", "discard all"),
    Term("discard random N", "The target discards N cards at random.", "discard random 2"),
    Term("steal N", "The caster takes N cards at random from the target's hand.", "steal 1"),
    Term("swap hands", "The caster and the target exchange hands.", "swap hands"),
    Term("extra turn", "The target takes a turn as soon as this one ends.", "extra turn"),
    Term("skip", "The target misses their next turn.", "skip"),
    Term("reverse", "Play changes direction.", "reverse"),
    Term("caster EFFECT", "EFFECT falls on the caster instead.", "caster draw 1"),
    Term("cancel", "Counters only: the answered card does nothing.", "cancel"),
    Term("shift", "Counters only: the answered card now aims at this card's target.", "shift"),
    Term("double", "Counters only: the answered card is carried out twice.", "double"),
    Term("add EFFECT", "Counters only: the answered card gains EFFECT.", "add damage 1"),
)

_COUNTED: dict[str, Callable[[int], fx.Effect]] = {
    "damage": fx.Damage,
    "heal": fx.Heal,
    "draw": fx.Draw,
    "discard": fx.Discard,
    "discard random": fx.DiscardRandom,
    "steal": fx.Steal,
}
_FIXED: dict[str, fx.Effect] = {
    effect.notation(): effect
    for effect in (
        fx.DamageHalf(),
        fx.Discard(fx.HALF),
        fx.DiscardAll(),
        fx.SwapHands(),
        fx.ExtraTurn(),
        fx.Double(),
        fx.Skip(1),
        fx.Reverse(),
        fx.Cancel(),
        fx.Shift(),
    )
}
_WRAPPERS: dict[str, Callable[[fx.Effect], fx.Effect]] = {"add": fx.Add, "caster": fx.OnCaster}
_FIRST_WORDS = list(dict.fromkeys(term.notation.split()[0] for term in TERMS))

# Only for guessing what was meant: a file that says these is still refused.
_BETWEEN_EFFECTS = re.compile(  # a line break in a cell has become a space by now
    rf",(?!\d)|[&+]| and | then |(?<=\d)\.? (?=(?:{'|'.join(_FIRST_WORDS)}) )"
)
_FILLERS = ("card", "cards", "hand", "hands", "life", "player", "target", "the", "their", "your")
_OTHER_WORDS = {
    **dict.fromkeys(["lose", "deal", "hit"], "damage"),
    **dict.fromkeys(["gain", "restore"], "heal"),
    **dict.fromkeys(["counter", "dispel"], "cancel"),
    **dict.fromkeys(["reflect", "deflect", "redirect"], "shift"),
    **dict.fromkeys(["trade", "exchange"], "swap"),
    **dict.fromkeys(["another", "again"], "extra"),
    **dict.fromkeys(["one", "a"], "1"),
    **{word: str(n) for n, word in enumerate(["two", "three", "four", "five", "six"], 2)},
}


def parse_effect(text: str) -> fx.Effect:
    """One effect from its notation. `ValueError` says what is wrong, and the likely fix."""
    text = " ".join(text.split())
    try:
        return _parse(text)
    except _Unreadable as error:
        guess = _likely(text)
        hint = f"Did you mean {quoted(guess)}?" if guess else error.advice
        raise ValueError(f"{error} {hint}".rstrip()) from None


class _Unreadable(ValueError):
    """`advice` is for when there is no telling what was meant."""

    def __init__(self, cause: str, advice: str = "") -> None:
        super().__init__(cause)
        self.advice = advice


def _parse(text: str) -> fx.Effect:
    word, _, rest = text.partition(" ")
    if text in _FIXED:
        return _FIXED[text]
    if word in _WRAPPERS:
        return _WRAPPERS[word](_inner(word, rest))
    for start in sorted(_COUNTED, key=len, reverse=True):
        if f"{text} ".startswith(f"{start} "):
            return _COUNTED[start](_amount(start, text[len(start) + 1 :]))
    if word in _FIXED:
        raise _Unreadable(f'"{word}" takes nothing after it, not {quoted(rest)}.')
    advice = f"An effect starts with {listed(_FIRST_WORDS, 'or')}."
    raise _Unreadable(f"{quoted(text)} is not an effect.", advice)


def _inner(word: str, rest: str) -> fx.Effect:
    if not rest:
        raise ValueError(f'"{word}" needs an effect after it, such as "{word} draw 1".')
    inner = _parse(rest)
    if isinstance(inner, fx.CounterEffect | fx.OnCaster):
        raise ValueError(f'"{word}" cannot take "{rest.split()[0]}". Remove "{word}".')
    if word == "caster" and isinstance(inner, fx.HandOver):
        raise ValueError(
            f'"caster" cannot take "{rest.split()[0]}", which is between the caster and the target '
            'already. Remove "caster".'
        )
    return inner


def _amount(start: str, text: str) -> int:
    amount = whole(text)
    if amount is not None and 1 <= amount <= MAX_AMOUNT:
        return amount
    got = f", not {quoted(text)}" if text else ""
    forms = [f'"{t.example}"' for t in TERMS if t.notation.startswith(f"{start} ")]
    raise _Unreadable(
        f'"{start}" needs a number from 1 to {MAX_AMOUNT}{got}.', f"Write {listed(forms, 'or')}."
    )


def _likely(text: str) -> str:
    """The effects that a faulty one was most likely meant to be, or nothing."""
    pieces = [piece for piece in _BETWEEN_EFFECTS.split(text) if piece.strip()]
    guesses = [_mended(re.findall(r"-?\d+(?:[.,]\d+)?|[^\W\d]+", piece)) for piece in pieces]
    return "; ".join(guesses) if all(guesses) else ""


def _mended(words: list[str]) -> str:
    """Mends the spelling and the order of one effect's words, and drops any that mean nothing."""
    known = {word for term in TERMS for word in term.notation.split() if word.islower()}
    words = [_OTHER_WORDS.get(word, word) for word in words if word not in _FILLERS]
    numbers = [word for word in words if not word.isalpha()]
    found = list(dict.fromkeys(filter(None, (closest(w, known) for w in words if len(w) > 2))))
    prefix = [word for word in found if word in _WRAPPERS]
    meant = set(found) - set(prefix)
    if "skip" in meant:
        meant.discard("turn")
    phrases = [phrase for phrase in [*_COUNTED, *_FIXED] if meant and meant <= set(phrase.split())]
    if not phrases:
        return ""
    phrase = min(phrases, key=lambda phrase: len(phrase.split()))
    try:
        effect = _parse(" ".join([*prefix, phrase, *numbers * (phrase in _COUNTED)]))
    except ValueError:
        return ""
    repeats = phrase in ("skip", "extra turn") and numbers in (["2"], ["3"])
    return "; ".join([effect.notation()] * (int(numbers[0]) if repeats else 1))
