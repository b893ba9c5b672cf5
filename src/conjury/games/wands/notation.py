"""The little language of the column `effects`."""

from functools import partial

from conjury.cardfiles.notation import Phrase, Vocabulary
from conjury.games.wands.rules import effects as fx

MAX_AMOUNT = 99


def _inner(word: str, rest: str) -> fx.Effect:
    if not rest:
        raise ValueError(f'"{word}" needs an effect after it, such as "{word} draw 1".')
    inner = EFFECTS.read_part(rest)
    if isinstance(inner, fx.CounterEffect | fx.OnCaster):
        raise ValueError(f'"{word}" cannot take "{rest.split()[0]}". Remove "{word}".')
    if word == "caster" and isinstance(inner, fx.HandOver):
        raise ValueError(
            f'"caster" cannot take "{rest.split()[0]}", which is between the caster and the target '
            'already. Remove "caster".'
        )
    return inner


_effect = partial(Phrase[fx.Effect], most=MAX_AMOUNT)

TERMS = (
    _effect("damage N", "The target loses N life.", "damage 2", fx.Damage),
    _effect(
        "damage half", "The target loses half their life, rounded up.", "damage half", fx.DamageHalf
    ),
    _effect("heal N", "The target gains N life.", "heal 3", fx.Heal),
    _effect("draw N", "The target draws N cards.", "draw 2", fx.DrawCards),
    _effect("discard N", "The target picks N cards to discard.", "discard 1", fx.Discard),
    _effect(
        "discard half",
        "The target discards half their hand, rounded up.",
        "discard half",
        lambda: fx.Discard(fx.HALF),
    ),
    _effect("discard all", "The target discards their whole hand.", "discard all", fx.DiscardAll),
    _effect(
        "discard random N",
        "The target discards N cards at random.",
        "discard random 2",
        fx.DiscardRandom,
    ),
    _effect(
        "steal N", "The caster takes N cards at random from the target's hand.", "steal 1", fx.Steal
    ),
    _effect("swap hands", "The caster and the target exchange hands.", "swap hands", fx.SwapHands),
    _effect(
        "extra turn",
        "The target takes a turn as soon as this one ends.",
        "extra turn",
        fx.ExtraTurn,
        repeats=True,
    ),
    _effect("skip", "The target misses their next turn.", "skip", lambda: fx.Skip(1), repeats=True),
    _effect("reverse", "Play changes direction.", "reverse", fx.Reverse),
    _effect(
        "caster EFFECT",
        "EFFECT falls on the caster instead.",
        "caster draw 1",
        lambda rest: fx.OnCaster(_inner("caster", rest)),
    ),
    _effect("cancel", "Counters only: it stops the answered card.", "cancel", fx.Cancel),
    _effect(
        "shift",
        "Counters only: the answered card now aims at this card's target.",
        "shift",
        fx.Redirect,
    ),
    _effect(
        "double", "Counters only: the answered card is carried out twice.", "double", fx.Double
    ),
    _effect(
        "add EFFECT",
        "Counters only: the answered card gains EFFECT.",
        "add damage 1",
        lambda rest: fx.Add(_inner("add", rest)),
    ),
)

EFFECTS: Vocabulary[fx.Effect] = Vocabulary(
    "an effect",
    TERMS,
    synonyms={
        **dict.fromkeys(["card", "cards", "hand", "hands", "life", "player", "target"], ""),
        **dict.fromkeys(["the", "their", "your"], ""),
        **dict.fromkeys(["lose", "deal", "hit"], "damage"),
        **dict.fromkeys(["gain", "restore"], "heal"),
        **dict.fromkeys(["counter", "dispel"], "cancel"),
        **dict.fromkeys(["reflect", "deflect", "redirect"], "shift"),
        **dict.fromkeys(["trade", "exchange"], "swap"),
        **dict.fromkeys(["another", "again"], "extra"),
    },
)
parse_effect = EFFECTS.read
