"""Claim with its options and cards fixed."""

from __future__ import annotations

from collections.abc import Callable
from typing import Final, TypeVar, final

from mypy_extensions import i64

from conjury.engine import Game, Json, Knowledge, Rng, State, Step, Strategy
from conjury.engine.arrange import Arrangement
from conjury.engine.wording import unknown
from conjury.games.claim.rules.cards import Cards
from conjury.games.claim.rules.deal import deal
from conjury.games.claim.rules.deck_hooks import DeckHooks
from conjury.games.claim.rules.hand import CardGroup
from conjury.games.claim.rules.hooks import ExpansionRules
from conjury.games.claim.rules.knowledge import ClaimKnowledge
from conjury.games.claim.rules.lead import Lead
from conjury.games.claim.rules.moves import ClaimMoves
from conjury.games.claim.rules.state import ClaimState
from conjury.games.claim.rules.trick import NEXT_TRICK
from conjury.games.claim.rules.turn import Turn

RULES_VERSION: Final = 1

E = TypeVar("E", bound=ExpansionRules)


@final
class Claim(Game):
    """`tiles` has the card file's rows that are not cards, and `move_order` the leading verbs."""

    def __init__(
        self,
        options: Json,
        rows: list[dict[str, str]],
        cards: Cards,
        tiles: dict[str, list[int]],
        expansions: list[ExpansionRules],
        move_order: tuple[str, ...],
        make_strategy: Callable[[Claim], Strategy],
    ) -> None:
        players: int = options["players"]
        ids, factions = cards.ids[: cards.count], cards.factions
        blocks = {"play": ids, "take": ids}
        for expansion in expansions:
            blocks.update(expansion.moves(options, cards))
        hooks = DeckHooks(cards)
        for power in hooks.powers:
            blocks.update(dict.fromkeys(power.verbs, ids))
        moves = ClaimMoves(blocks, move_order)
        super().__init__("claim", RULES_VERSION, options, rows, moves.names)
        self.cards = cards
        self.card_count: i64 = cards.count  # the moves from here on play no card
        self.moves = moves
        self.expansions = expansions
        self.sides = 2 if players == 4 else players
        self.hand_size = len(cards.deck) // (2 * players)
        self.prize_count: i64 = options["prizes"]
        # A deck pays nothing for the factions that are not in it.
        self.hooks = hooks
        self.has_veils = cards.has_veils
        self.acts_on_prize = hooks.uses("on_prize")
        self.bends_play = cards.has_veils or hooks.uses("frees_play", "bars_lead", "reorder")
        self.bends_tricks = hooks.uses("bonus", "bonus_for_rank", "reorder")
        self.acts_on_verdict = hooks.uses("on_verdict")
        self.acts_first = hooks.uses("pre_empt", "after_verdict")
        self.acts_before_follower = hooks.uses("before_follower")
        self.acts_before_giving = hooks.uses("before_giving")
        self.acts_around_scoring = hooks.uses("before_scoring", "after_scoring")
        self.needs_no_history = all(power.traits.needs_no_history for power in hooks.powers)
        self.keeps_hauls = not self.needs_no_history or hooks.uses("on_score")
        # What every trick needs is made once.
        self.every_card = CardGroup(list(range(cards.count)))
        self.leads: list[Lead] = []
        for faction in factions:
            self.leads.append(Lead(cards, faction.number, players, tuple(self.leads)))
        self.alone = [[card] for card in range(cards.count)]  # lists of one prize
        self.turns = [Turn(seat) for seat in range(players)]
        self.next_trick: Step[ClaimState] = NEXT_TRICK  # for the steps that it leads to itself
        for expansion in expansions:
            expansion.on_load(self, tiles)
        self._strategy = make_strategy(self)

    def expansion(self, kind: type[E]) -> E:
        """This game's rules of that class, which it must have."""
        return next(each for each in self.expansions if isinstance(each, kind))

    def deal(self, rng: Rng, arrange: Arrangement | None) -> State:
        return deal(self, rng, arrange)

    def knowledge_of(self, state: ClaimState, seat: int) -> Knowledge:
        return ClaimKnowledge(state, seat)

    def strategy(self) -> Strategy:
        return self._strategy

    def explain_malformed(self, text: str) -> str:
        words = text.split()
        for expansion in self.expansions:
            if explanation := expansion.explain_malformed(self, words):
                return explanation
        if len(words) == 2 and words[0] in self.moves.card_verbs:
            return unknown(words[1], "a card of this deck", self.cards.ids[: self.cards.count])
        return super().explain_malformed(text)
