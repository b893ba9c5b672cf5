"""Claim with its options and cards fixed."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from conjury.engine import Game, Json, Knowledge, Rng, State, Step, Strategy
from conjury.engine.arrange import Arrangement
from conjury.engine.wording import unknown
from conjury.games.claim.core.advice.judgement import Judgement
from conjury.games.claim.core.advice.strategy import ClaimStrategy
from conjury.games.claim.core.artifacts.catalog import ARTIFACTS
from conjury.games.claim.core.cards import Cards
from conjury.games.claim.core.deal import deal
from conjury.games.claim.core.hand import Group
from conjury.games.claim.core.knowledge import ClaimKnowledge
from conjury.games.claim.core.lead import Lead
from conjury.games.claim.core.moves import Moves
from conjury.games.claim.core.pieces import CARD, FACTION, ON_WAITING, SEAT, Artifact, Faction
from conjury.games.claim.core.state import ClaimState
from conjury.games.claim.core.trick import NEXT_TRICK
from conjury.games.claim.core.turn import Turn
from conjury.games.claim.core.windows import Ask

RULES_VERSION: Final = 1
_USUAL_DECK: Final = 52
_USUAL_EFFORT: Final = 3.0


@final
class Claim(Game):
    """`ranks` has the rank of every card, copies included, for each of `factions`."""

    def __init__(
        self,
        options: Json,
        rows: list[dict[str, str]],
        factions: list[Faction],
        ranks: list[list[int]],
        potions: list[int],
    ) -> None:
        players: int = options["players"]
        artifacts: list[Artifact] = []
        if options["artifacts"]:
            artifacts = [kind(number) for number, kind in enumerate(ARTIFACTS)]
        cards = Cards(factions, ranks, artifacts)
        moves = Moves(cards, artifacts, players)
        super().__init__("claim", RULES_VERSION, options, rows, moves.names)
        self.cards = cards
        self.moves = moves
        self.artifacts = artifacts
        self.potions = sorted(potions) if any(f.uses_potions for f in factions) else []
        self.keepers = [faction for faction in factions if faction.hooks & ON_WAITING]
        self.hooks: i64 = 0  # of any faction, so that a deck pays nothing for the others
        for faction in factions:
            self.hooks |= faction.hooks
        self.every_card = Group(list(range(cards.count)))
        self.leads: list[Lead] = []
        for faction in factions:
            self.leads.append(Lead(cards, faction.number, players, tuple(self.leads)))
        self.alone = [[card] for card in range(cards.count)]  # ready-made lists of one prize
        self.sides = 2 if players == 4 else players
        self.hand_size = len(cards.deck) // (2 * players)
        self.prize_count: i64 = options["prizes"]
        self.next_trick: Step[ClaimState] = NEXT_TRICK  # for the steps that it leads to itself
        # The two decisions that make up nearly all of a game are made once.
        self.turns = [Turn(seat) for seat in range(players)]
        self.asks = [Ask(seat) for seat in range(players)]
        # A playout takes as long as the deck is large, and longer for each seat in a window.
        effort = _USUAL_EFFORT * _USUAL_DECK / max(_USUAL_DECK, len(cards.deck))
        if artifacts:
            effort /= 1 + players / 2
        self._strategy = ClaimStrategy(Judgement(cards), effort)

    def deal(self, rng: Rng, arrange: Arrangement | None) -> State:
        return deal(self, rng, arrange)

    def knowledge_of(self, state: ClaimState, seat: int) -> Knowledge:
        return ClaimKnowledge(state, seat)

    def strategy(self) -> Strategy:
        return self._strategy

    def explain_malformed(self, text: str) -> str:
        words = text.split()
        if len(words) >= 2 and words[0] == "use":
            return self._explain_use(words[1])
        ids = self.cards.ids[: self.cards.count]
        if len(words) == 2 and words[0] in ("play", "take", "swap", "give", "discard"):
            return unknown(words[1], "a card of this deck", ids)
        return super().explain_malformed(text)

    def _explain_use(self, word: str) -> str:
        if not self.artifacts:
            return "This game is played without artifacts."
        examples = {
            SEAT: f"a seat from 0 to {self.players - 1}",
            FACTION: f"a faction of this deck, such as {self.cards.factions[0].id}",
            CARD: f"a card of this deck, such as {self.cards.ids[0]}",
        }
        for artifact in self.artifacts:
            if artifact.id == word:
                if artifact.takes not in examples:
                    return f'"use {word}" takes nothing after it.'
                return f'Write "use {word} {artifact.takes}", with {examples[artifact.takes]}.'
        return unknown(word, "an artifact", [artifact.id for artifact in self.artifacts])
