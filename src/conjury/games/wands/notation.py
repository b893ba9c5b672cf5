"""The little language of the column `effects`."""

import re
from functools import partial

from conjury.cardfiles import Term
from conjury.cardfiles.notation import Phrase, Vocabulary, amount, but_not, read_each
from conjury.cardfiles.rows import folded
from conjury.engine.wording import quoted
from conjury.games.wands.qualifiers import QUALIFIERS, Qualifiers, check_habits
from conjury.games.wands.rules import effects as fx
from conjury.games.wands.rules.cards import CardKind
from conjury.games.wands.rules.copying import Copy
from conjury.games.wands.rules.effects import MAX_AMOUNT
from conjury.games.wands.rules.lasting import Cure, GainShield, Poison
from conjury.games.wands.rules.recalling import RecallCards
from conjury.games.wands.rules.ways import EffectChoice, Pay

MAX_OPTIONS = 4

_KINDS = {kind.value: kind for kind in CardKind}


def parse_effect(text: str) -> fx.Effect:
    """One of a card's effects: all that stands between two semicolons."""
    text = " ".join(folded(text).split())
    check_habits(text)
    clauses = [clause.strip(" ,") for clause in re.split(r"\bor\b", text)]
    if len(clauses) == 1:
        return _clause(text)
    if not all(clauses):
        raise ValueError('"or" needs an effect on each side, as in "damage 2 or caster heal 3".')
    if len(clauses) > MAX_OPTIONS:
        raise ValueError(
            f"a choice has up to {MAX_OPTIONS} options. Remove {len(clauses) - MAX_OPTIONS}."
        )
    options = read_each(clauses, _clause)
    if len({isinstance(option, Pay) for option in options}) > 1:
        raise ValueError(
            f"{quoted(text)} sets a cost against an effect. A choice is between costs, or between "
            'effects. Put ";" after a cost that is always paid.'
        )
    if len({option.notation() for option in options}) < len(options):
        raise ValueError(f"{quoted(text)} has the same option twice. Change or remove one.")
    return EffectChoice(tuple(options))


def _clause(text: str) -> fx.Effect:
    qualifiers = Qualifiers(text)
    effect = EFFECTS.read(qualifiers.head)
    if isinstance(effect, Pay) and qualifiers.head != text:
        raise ValueError(f'a cost is fixed, and is paid at once. Write just "{effect.notation()}".')
    return qualifiers.put_on(effect)


def _cost(rest: str) -> Pay:
    number, _, unit = rest.partition(" ")
    if unit not in ("life", "card", "cards"):
        raise ValueError(
            f'"pay" needs a number and then "life" or "cards"{but_not(rest)}. '
            'Write "pay 2 life" or "pay 1 card", and ";" before the next effect.'
        )
    return Pay(amount("pay", number, MAX_AMOUNT), unit == "life")


def _recall(rest: str) -> RecallCards:
    number, _, kind = rest.partition(" ")
    advice = 'Write "recall 1", or for one kind "recall 1 spell".'
    if number.removesuffix("s") in _KINDS:
        raise ValueError(f'"recall" needs a number. Did you mean "recall 1 {number}"?')
    count = amount("recall", number, MAX_AMOUNT, advice=advice)
    if kind and kind.removesuffix("s") not in (*_KINDS, "card"):
        raise ValueError(f'"recall" can name blast, spell or counter{but_not(kind)}. {advice}')
    return RecallCards(count, _KINDS.get(kind.removesuffix("s")))


def _inner(word: str, rest: str) -> fx.Effect:
    if not rest:
        raise ValueError(f'"{word}" needs an effect after it, such as "{word} draw 1".')
    inner = EFFECTS.read_part(rest)
    if isinstance(inner, fx.CounterEffect | fx.OnCaster | Copy | Pay):
        raise ValueError(f'"{word}" cannot take "{rest.split()[0]}". Remove "{word}".')
    if word == "caster" and isinstance(inner, fx.HandOver):
        raise ValueError(
            f'"caster" cannot take "{rest.split()[0]}", which is between the caster and the target '
            'already. Remove "caster".'
        )
    return inner


_effect = partial(Phrase[fx.Effect], most=MAX_AMOUNT)

_PHRASES = (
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
    _effect("skip", "The target misses their next turn.", "skip", fx.Skip, repeats=True),
    _effect("reverse", "Play changes direction.", "reverse", fx.Reverse),
    _effect("shield N", "The next N damage to the target is stopped.", "shield 3", GainShield),
    _effect(
        "poison N", "The target loses 1 life on each of their next N turns.", "poison 3", Poison
    ),
    _effect("cure", "The target is rid of all their poison.", "cure", Cure),
    _effect("look", "The caster sees the target's hand.", "look", fx.Look),
    _effect(
        "recall N KIND",
        "The target takes N cards back from the discards. KIND may be left out.",
        "recall 1 spell",
        _recall,
    ),
    _effect(
        "copy last",
        "The last Spell of an earlier turn acts again, on this card's target.",
        "copy last",
        lambda: Copy(True),
    ),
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
    _effect(
        "copy",
        "Counters only: the answered card acts for you too, on this card's target.",
        "copy",
        lambda: Copy(False),
    ),
)

TERMS = (
    *_PHRASES,
    Term("pay N life", "A cost, paid on casting. It cannot be the last life.", "pay 2 life"),
    Term("pay N cards", "A cost: the caster discards N other cards on casting.", "pay 1 card"),
    Term("EFFECT or EFFECT", "The caster picks one on casting.", "damage 2 or caster heal 3"),
    *QUALIFIERS,
)

EFFECTS: Vocabulary[fx.Effect] = Vocabulary(
    "an effect",
    (*_PHRASES, _effect("pay COST", "", "pay 2 life", _cost)),
    synonyms={
        **dict.fromkeys(["card", "cards", "hand", "hands", "life", "player", "target"], ""),
        **dict.fromkeys(["the", "their", "your"], ""),
        **dict.fromkeys(["lose", "deal", "hit"], "damage"),
        **dict.fromkeys(["gain", "restore"], "heal"),
        **dict.fromkeys(["counter", "dispel"], "cancel"),
        **dict.fromkeys(["reflect", "deflect", "redirect"], "shift"),
        **dict.fromkeys(["trade", "exchange"], "swap"),
        **dict.fromkeys(["another", "again"], "extra"),
        **dict.fromkeys(["ward", "armour", "armor"], "shield"),
        **dict.fromkeys(["peek", "see", "reveal", "spy"], "look"),
        **dict.fromkeys(["cleanse", "antidote"], "cure"),
        **dict.fromkeys(["mimic", "repeat"], "copy"),
    },
)
