"""The rules text of a card, generated from its effects."""

from conjury.engine.wording import counted
from conjury.games.wands.rules import effects as fx
from conjury.games.wands.rules.cards import Target, WandsCard
from conjury.games.wands.rules.copying import Copy
from conjury.games.wands.rules.counts import (
    ANSWERING,
    OF_A_PLAYER,
    Conditional,
    CountCondition,
    Counted,
    PublicCount,
    Whose,
    is_on_caster,
)
from conjury.games.wands.rules.lasting import Cure, GainShield, Later, Poison
from conjury.games.wands.rules.recalling import RecallCards
from conjury.games.wands.rules.ways import EffectChoice, Pay

ITS_TARGET = "its target"
SHIELD_RULE = "Each shield stops 1 damage."
POISON_RULE = "Each turn, 1 poison takes 1 life."

_TARGETS = {
    Target.SELF: "you",
    Target.NEXT: "the next player",
    Target.PREVIOUS: "the previous player",
    Target.CHOSEN: "a chosen player",
    Target.OTHERS: "each other player",
    Target.ALL: "each player",
    Target.ANSWERED: "its caster",
}
_ANSWERED_IN_FULL = "the answered card's caster"

# One, several, and the pile that they are in, if any.
_NOUNS = {
    Counted.LIFE: ("life", "life", ""),
    Counted.HAND: ("card in hand", "cards in hand", ""),
    Counted.SHIELD: ("shield", "shield", ""),
    Counted.POISON: ("poison", "poison", ""),
    Counted.OPPONENTS: ("opponent", "opponents", ""),
    Counted.STACK: ("card", "cards", "on the stack"),
    Counted.DISCARDS: ("card", "cards", "in the discards"),
    Counted.BLASTS: ("Blast", "Blasts", "in the discards"),
    Counted.SPELLS: ("Spell", "Spells", "in the discards"),
    Counted.COUNTERS: ("Counter", "Counters", "in the discards"),
    Counted.COPIES: ("copy of this", "copies of this", "in the discards"),
}


def card_text(card: WandsCard) -> str:
    """The costs come first. A target is named once, and after that it is "they", so that nobody
    looks for a second one."""
    writer, costs, sentences = _Writer(card.target), [], []
    for effect in card.effects:
        options = effect.options if isinstance(effect, EffectChoice) else (effect,)
        prices = [_price(option) for option in options if isinstance(option, Pay)]
        if prices:
            costs.append(", or ".join(prices))
            continue
        either = ", or ".join(writer.clause(option) for option in options)
        sentences.append(f"choose: {either}" if isinstance(effect, EffectChoice) else either)
    if costs:
        sentences.insert(0, f"cost: {', and '.join(costs)}")
    return " ".join(map(_closed, sentences))


def reminders(card: WandsCard) -> list[str]:
    """What the card's own words mean, for those that the rules of the usual set do not have."""
    effects = fx.unfolded(card.effects)
    rules = ((GainShield, SHIELD_RULE), (Poison, POISON_RULE))
    return [rule for word, rule in rules if any(isinstance(effect, word) for effect in effects)]


def sentence(effect: fx.Effect, target: str) -> str:
    """One effect in words, falling on `target`."""
    return _closed(clause(effect, target))


def _closed(words: str) -> str:
    return f"{words[0].upper()}{words[1:]}."


class _Writer:
    """It remembers what the sentences so far have named."""

    def __init__(self, target: Target) -> None:
        self._target = target
        self._is_named = False
        self._follows_card = False

    def clause(self, effect: fx.Effect) -> str:
        plain = effect.effect if isinstance(effect, Conditional) else effect
        target = "they" if self._is_named else _TARGETS[self._target]
        self._follows_card = self._follows_card or _names_a_card(plain)
        if self._target is Target.ANSWERED and not (self._is_named or self._follows_card):
            target = _ANSWERED_IN_FULL
        if isinstance(plain, fx.HandOver) and self._target in (Target.OTHERS, Target.ALL):
            return clause(effect, _TARGETS[Target.OTHERS])
        words = clause(effect, target)
        if isinstance(effect, fx.Add):  # it speaks of another card's target
            self._is_named = False
        elif target != "you" and target in words.lower():
            self._is_named = True
        if is_on_caster(effect):  # "its" would now seem to mean a card that you draw
            self._follows_card = False
        return words


def _names_a_card(effect: fx.Effect) -> bool:
    return isinstance(effect, fx.CounterEffect) or (isinstance(effect, Copy) and not effect.last)


def clause(effect: fx.Effect, target: str) -> str:
    """`sentence`, with no capital or full stop. Said of `ITS_TARGET`, it has no "you" in it."""
    caster = "its caster" if target == ITS_TARGET else "you"
    whom = "them" if target == "they" else target
    if isinstance(effect, Conditional):
        return _conditional(effect, target, caster)
    if isinstance(effect, fx.OnCaster):
        return clause(effect.effect, caster)
    if isinstance(effect, Later):
        return f"{clause(effect.effect, target)} {when(effect, _own(target))}"
    if isinstance(effect, Pay):
        return f"pay {_price(effect)}" if effect.in_life else _price(effect)
    if isinstance(effect, fx.Add):
        return f"add to a card: {sentence(effect.effect, ITS_TARGET)[:-1]}"
    if isinstance(effect, fx.Cancel):
        return "cancel a card"
    if isinstance(effect, fx.Double):
        return "make a card act twice"
    if isinstance(effect, fx.Redirect):
        return f"turn a card on {whom}"
    if isinstance(effect, Copy):
        what = "the last Spell" if effect.last else "a card"
        return f"copy {what}, aiming at {'yourself' if target == 'you' else whom}"
    if isinstance(effect, fx.HandOver):
        return _hand_over(effect, caster, whom)
    if not isinstance(effect, fx.PlayerEffect):
        return "play changes direction"
    verb, rest = _deed(effect, _own(target))
    return f"{_does(target, verb)} {rest}"


def when(later: Later, whose: str) -> str:
    if later.turns == 1:
        return f"on {whose} next turn"
    if later.each:
        return f"on each of {whose} next {later.turns} turns"
    return f"in {later.turns} turns"


def _does(who: str, verb: str) -> str:
    if who in ("you", "they"):
        return f"{who} {verb}"
    return f"{who} {'has' if verb == 'have' else verb + 's'}"


def _own(who: str) -> str:
    return "your" if who == "you" else "their"


def _whose(who: str) -> str:
    return _own(who) if who in ("you", "they", "them") else f"{who}'s"


def _price(cost: Pay) -> str:
    return f"{cost.amount} life" if cost.in_life else f"discard {counted(cost.amount, 'card')}"


def _hand_over(effect: fx.HandOver, caster: str, whom: str) -> str:
    if isinstance(effect, fx.Steal):
        return f"{_does(caster, 'steal')} {counted(effect.amount, 'random card')} from {whom}"
    if isinstance(effect, fx.Look):
        return f"{_does(caster, 'look')} at {_whose(whom)} hand"
    if whom == _TARGETS[Target.OTHERS]:
        return "everyone passes their hand to the next player"
    return f"{_does(caster, 'swap')} hands with {whom}"


def _deed(effect: fx.PlayerEffect, whose: str) -> tuple[str, str]:
    if isinstance(effect, fx.Damage):
        return "lose", f"{effect.amount} life"
    if isinstance(effect, fx.DamageHalf):
        return "lose", f"half {whose} life"
    if isinstance(effect, fx.Heal):
        return "gain", f"{effect.amount} life"
    if isinstance(effect, GainShield | Poison):
        return "get", f"{effect.amount} {effect.word}"
    if isinstance(effect, Cure):
        return "lose", f"all {whose} poison"
    if isinstance(effect, RecallCards):
        kind = effect.only.value.capitalize() if effect.only else "card"
        return "take", f"{counted(effect.amount, kind)} back from the discards"
    if isinstance(effect, fx.Skip):
        return "skip", "a turn"
    if isinstance(effect, fx.ExtraTurn):
        return "take", "an extra turn"
    if isinstance(effect, fx.DiscardAll):
        return "discard", f"{whose} whole hand"
    if isinstance(effect, fx.DiscardRandom):
        return "discard", counted(effect.amount, "random card")
    return effect.word, (
        f"half {whose} hand" if effect.amount == fx.HALF else counted(effect.amount, "card")
    )


def _conditional(effect: Conditional, target: str, caster: str) -> str:
    words = clause(effect.effect, caster if effect.on_caster else target)

    def owner(count: PublicCount) -> str:
        is_own = count.whose is Whose.AFFECTED and effect.on_caster
        if is_own or count.whose is Whose.CASTER or count.counted not in OF_A_PLAYER:
            return caster
        return "they" if target != "you" and target in words else target

    # It is counted as the card acts, and not when the effect comes.
    comma, now = (",", " now") if isinstance(effect.effect, Later) else ("", "")
    if effect.per:
        words += f"{comma} per {_unit(effect.per, owner(effect.per))}{now}"
    if condition := effect.condition:
        if condition.count.counted in ANSWERING:
            return f"{words} if {_answering(condition, _names_a_card(effect.effect))}"
        words += f"{comma} if {_holds(condition, owner(condition.count))}{now}"
    return words


def _unit(count: PublicCount, owner: str) -> str:
    noun, _, pile = _NOUNS[count.counted]
    if count.counted is Counted.HAND:
        return f"card in {_whose(owner)} hand"
    if count.counted in OF_A_PLAYER:
        return f"{noun} {_does(owner, 'have')}"
    return f"{noun} {pile}".rstrip()


def _holds(condition: CountCondition, owner: str) -> str:
    one, several, pile = _NOUNS[condition.count.counted]
    is_one = condition.bound == 1 and not condition.is_yes_or_no()
    if condition.is_yes_or_no():
        number = "no" if condition.at_most else "any"
    else:
        number = f"at {'most' if condition.at_most else 'least'} {condition.bound}"
    things = f"{number} {one if is_one else several}"
    if pile:
        return f"{things} {'is' if is_one else 'are'} {pile}"
    return f"{_does(owner, 'have')} {things}"


def _answering(condition: CountCondition, is_named: bool) -> str:
    kind = "Spell" if condition.count.counted is Counted.ANSWERING_SPELL else "Counter"
    if is_named:
        return f"it is {'not ' * condition.at_most}a {kind}"
    return f"this {'does not answer' if condition.at_most else 'answers'} a {kind}"
