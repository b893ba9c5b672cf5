"""What a card's counts, conditions and copies will come to, so that a bot can weigh it."""

from __future__ import annotations

from conjury.games.wands.rules.cards import Casting
from conjury.games.wands.rules.copying import Copy
from conjury.games.wands.rules.counts import Conditional, Counted, Situation
from conjury.games.wands.rules.effects import (
    Damage,
    DamageHalf,
    Discard,
    DiscardAll,
    DiscardRandom,
    DrawCards,
    Effect,
    Heal,
    OnCaster,
    half_of,
)
from conjury.games.wands.rules.lasting import Cure, GainShield, Poison


def plain_parts(now: Situation) -> tuple[Casting, list[Casting]]:
    """The card with plain effects only, and apart from it those that have an aim of their own."""
    top = now.casting
    last_count = -1
    for place, written in enumerate(top.effects):
        if isinstance(written, (Conditional, Copy)):
            last_count = place
    if last_count < 0:
        return top, []
    effects: list[Effect] = []
    aside: list[Casting] = []
    for place, written in enumerate(top.effects):
        for part in written.settled(now) if isinstance(written, Conditional) else [top]:
            effect = written if part is top else part.effects[0]
            if isinstance(effect, Copy):
                copy = effect.made(now.state, top, now.depth)
                aside += [] if copy is None else [copy]
            elif part.aim == top.aim and part.group == top.group:
                effects.append(effect)
            else:
                aside.append(part)
            if place < last_count:
                for seat in (
                    [top.caster] if isinstance(effect, OnCaster) else now.state.targets(part)
                ):
                    _expect(now, effect.effect if isinstance(effect, OnCaster) else effect, seat)
    plain = top.carrying(top.card, tuple(effects))
    plain.times = top.times
    return plain, aside


def _expect(now: Situation, effect: Effect, seat: int) -> None:
    """Note what an effect does to the counts that the card's later effects may read."""
    if isinstance(effect, (Damage, DamageHalf)):
        life = now.of_player(Counted.LIFE, seat)
        damage = effect.amount if isinstance(effect, Damage) else half_of(life)
        blocked = min(damage, now.of_player(Counted.SHIELD, seat))
        now.expect(Counted.SHIELD, seat, -blocked)
        now.expect(Counted.LIFE, seat, blocked - damage)
    elif isinstance(effect, Heal):
        now.expect(Counted.LIFE, seat, effect.amount)
    elif isinstance(effect, GainShield):
        now.expect(Counted.SHIELD, seat, effect.amount)
    elif isinstance(effect, Poison):
        now.expect(Counted.POISON, seat, effect.amount)
    elif isinstance(effect, Cure):
        now.expect(Counted.POISON, seat, -now.of_player(Counted.POISON, seat))
    elif isinstance(effect, (DrawCards, DiscardRandom)):
        now.expect(Counted.HAND, seat, effect.amount * (1 if isinstance(effect, DrawCards) else -1))
    elif isinstance(effect, (Discard, DiscardAll)):
        held = now.of_player(Counted.HAND, seat)
        now.expect(
            Counted.HAND, seat, -effect.count(held) if isinstance(effect, Discard) else -held
        )
