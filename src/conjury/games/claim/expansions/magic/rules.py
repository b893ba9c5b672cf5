"""What Magic adds to a game: its moves, its potions and artifacts, and what a seat sees of them."""

from __future__ import annotations

from typing import ClassVar, final

from conjury.engine import SPECTATOR, Json
from conjury.engine.arrange import Arrangement
from conjury.engine.wording import unknown
from conjury.games.claim.expansions.magic.artifacts.artifact import (
    CARD,
    FACTION,
    SEAT,
    Artifact,
    ArtifactMoves,
)
from conjury.games.claim.expansions.magic.artifacts.catalog import ARTIFACTS
from conjury.games.claim.expansions.magic.artifacts.deal import deal_artifacts
from conjury.games.claim.expansions.magic.artifacts.windows import WINDOW_NAMES, artifacts_of
from conjury.games.claim.expansions.magic.observation import MagicFields
from conjury.games.claim.expansions.magic.potions import POTION, deal_potions, potions_of
from conjury.games.claim.expansions.magic.powers import WinsPotion
from conjury.games.claim.rules.cards import Cards
from conjury.games.claim.rules.game import Claim
from conjury.games.claim.rules.hooks import ExpansionRules
from conjury.games.claim.rules.observation import FieldLayout, FieldWriter
from conjury.games.claim.rules.state import ClaimState
from conjury.games.claim.rules.view import describe_play


@final
class MagicRules(ExpansionRules):
    """The potions come with the Wizards, and the artifacts with their option, in any deck."""

    decisions: ClassVar[tuple[str, ...]] = ("window", "swap", "horse", "ball", "give", "discard")
    arrange_keys: ClassVar[tuple[str, ...]] = ("potions", "artifacts")
    in_every_game: ClassVar[bool] = True

    def tokens(self, options: Json) -> dict[str, int]:
        return {kind.id: kind.token_rank for kind in _kinds(options) if kind.token_rank is not None}

    def moves(self, options: Json, cards: Cards) -> dict[str, list[str]]:
        words = _words(options, cards)
        ids = words[CARD]
        uses = {f"use {kind.id}": words.get(kind.takes, []) for kind in _kinds(options)}
        return {POTION: [], "pass": [], "swap": ids, "give": ids, "discard": ids, **uses}

    def on_load(self, game: Claim, tiles: dict[str, list[int]]) -> None:
        has_wizards = any(isinstance(power, WinsPotion) for power in game.hooks.powers)
        self.potions = sorted(tiles[POTION]) if has_wizards else []
        first, kinds = game.moves.first, _kinds(game.options)
        self.artifacts = [kind(n, first[f"use {kind.id}"]) for n, kind in enumerate(kinds)]
        start = self.artifacts[0].first_move if kinds else 0
        count = len([name for name in game.moves.names if name.startswith("use ")])
        self.artifact_moves = ArtifactMoves(self.artifacts, first["pass"], start, start + count)

    def set_up(self, state: ClaimState, arrange: Arrangement | None) -> None:
        if self.potions or arrange is not None:
            deal_potions(state, self.potions, arrange)
        if self.artifacts or arrange is not None:
            deal_artifacts(state, self.artifact_moves, arrange)

    def describe(self, state: ClaimState, viewer: int, view: Json) -> None:
        potions, artifacts = potions_of(state), artifacts_of(state)
        used = artifacts.used
        view["artifacts"] = [] if viewer == SPECTATOR else self._ids(artifacts.held[viewer])
        view["aside"] = [describe_play(state, play) for play in artifacts.aside]
        view["window"] = WINDOW_NAMES.get(artifacts.window)
        view["in_force"] = self._ids([use[1] for use in used if use[2] == state.tricks_begun])
        view["potions_left"] = potions.left()
        view["potions_unseen"] = sorted(potions.face_down)
        for seat, player in enumerate(view["seats"]):
            player["potions"] = potions.held_by(seat)
            player["artifact_count"] = len(artifacts.held[seat])
            player["used"] = self._ids([use[1] for use in used if use[0] == seat])

    def add_to_event(self, state: ClaimState, kind: str, told: Json, secret: Json) -> None:
        if kind == "deal":
            secret["artifacts"] = self._ids(artifacts_of(state).held[told["seat"]])

    def _ids(self, numbers: list[int]) -> list[str]:
        return [self.artifacts[number].id for number in numbers]

    def field_writer(self, layout: FieldLayout) -> FieldWriter:
        return MagicFields(layout, self.potions, [artifact.id for artifact in self.artifacts])

    def turn_refusal(self, state: ClaimState, seat: int, move: int) -> str:
        if self.artifact_moves.is_use(move):
            return artifacts_of(state).refusal(state, seat, move)
        if move == state.rules.moves.first[POTION]:
            return potions_of(state).refusal(seat)
        if move == self.artifact_moves.pass_:
            return "You cannot pass on your turn: play a card."
        return ""

    def explain_malformed(self, game: Claim, words: list[str]) -> str:
        if len(words) < 2 or words[0] != "use":
            return ""
        if not self.artifacts:
            return "This game is played without artifacts."
        examples = {
            SEAT: f"a seat from 0 to {game.players - 1}",
            FACTION: f"a faction of this deck, such as {game.cards.factions[0].id}",
            CARD: f"a card of this deck, such as {game.cards.ids[0]}",
        }
        word = words[1]
        for artifact in self.artifacts:
            if artifact.id == word:
                if artifact.takes not in examples:
                    return f'"use {word}" takes nothing after it.'
                return f'Write "use {word} {artifact.takes}", with {examples[artifact.takes]}.'
        return unknown(word, "an artifact", [artifact.id for artifact in self.artifacts])


def _kinds(options: Json) -> tuple[type[Artifact], ...]:
    return ARTIFACTS if options["artifacts"] else ()


def _words(options: Json, cards: Cards) -> dict[str, list[str]]:
    return {
        SEAT: [str(seat) for seat in range(options["players"])],
        FACTION: [faction.id for faction in cards.factions],
        CARD: cards.ids[: cards.count],
    }
