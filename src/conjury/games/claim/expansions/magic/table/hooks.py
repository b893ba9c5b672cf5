"""Magic at the table: potions, the Shapeshifter's swap, and artifacts."""

from collections.abc import Mapping
from typing import ClassVar

from conjury.engine import Json, Perspective
from conjury.engine.player_names import PlayerNames
from conjury.engine.presenter import Offer
from conjury.engine.wording import counted
from conjury.games.claim.expansions.magic.rules import MagicRules
from conjury.games.claim.expansions.magic.table import offers, words
from conjury.games.claim.expansions.magic.table.narration import EVENTS
from conjury.games.claim.expansions.magic.table.words import ARTIFACT
from conjury.games.claim.rules.game import Claim
from conjury.games.claim.table.faces import FaceBook, signed
from conjury.games.claim.table.hooks import ExpansionTable, MacroCall, Question, SidePile


class MagicTable(ExpansionTable):
    name = "magic"
    events = EVENTS
    questions: ClassVar[Mapping[str, Question]] = {
        "window": Question("Use an artifact, or pass.", "may use an artifact", is_response=True),
        "swap": Question(
            "Choose the prize that your Shapeshifter swaps with. It becomes your card.",
            "is choosing a prize to swap with",
        ),
        "horse": Question(
            "Choose a card from your hand to replace the one that you played.",
            "is replacing a card",
        ),
        "ball": Question(
            "The Crystal Ball shows the top of the deck. Choose your follower.",
            "is gazing into the Crystal Ball",
        ),
        "give": Question(
            "Choose a card from your hand to score in exchange.", "is choosing a card to exchange"
        ),
        "discard": Question(
            "Choose the card that you give up for the Runestone.", "is choosing a card to discard"
        ),
    }
    tokens: ClassVar[Mapping[str, str]] = {
        kind.id: kind.text for kind in ARTIFACT.values() if kind.token_rank is not None
    }
    loud_events = ("use",)
    prize_events = ("swap",)
    pile_zones = ("aside",)
    outcomes: ClassVar[Mapping[str, str]] = {
        "brew": "win a potion",
        "bear": "get a Bear: +3 on the next card",
    }
    aid = "magic_aid"
    gallery = "magic_gallery"

    # For its macros.
    artifacts = ARTIFACT
    tip = staticmethod(words.tip)
    short_name = staticmethod(words.short_name)
    stops_play = staticmethod(offers.stops_play)
    mute_pref = staticmethod(offers.mute_pref)
    stop_pref = offers.STOP_ALWAYS

    def __init__(self, game: Claim, faces: FaceBook) -> None:
        super().__init__(game, faces)
        self.rules = game.expansion(MagicRules)
        self.has_responses = bool(self.rules.artifacts)

    def label(self, move: str, cast: PlayerNames) -> str:
        verb, _, card = move.partition(" ")
        if verb == "use":
            return words.use_label(self.faces, move, cast)
        if verb == "swap":
            return f"Swap with {self.faces.title(card)}"
        return "Turn up a potion" if verb == "potion" else ""

    def thing(self, move: str, view: Json) -> str:
        verb, _, card = move.partition(" ")
        zones = {"ball": "deck", "swap": "prize", "give": "hand", "discard": "table"}
        zone = zones.get(view["asked"]["kind"])
        return f"{zone}:{card}" if zone else "potion" if verb == "potion" else ""

    def amend_offer(
        self, offer: Offer, seen: Perspective, view: Json, cast: PlayerNames, prefs: frozenset[str]
    ) -> Offer:
        return offers.with_artifacts(offer, self.faces, seen, view, cast, prefs)

    def moves_to_try(self, view: Json) -> dict[str, int]:
        kind, first = view["asked"]["kind"], self.game.moves.first
        tried = {"potion": first["potion"]} if kind == "play" else {}
        if kind in ("play", "window"):
            tried |= {f"artifact:{each}": first[f"use {each}"] for each in view["artifacts"]}
        return tried

    def hint(self, move: str, view: Json, cast: PlayerNames) -> str:
        seat, faces = view["seat"], self.faces
        if view["asked"]["kind"] not in ("play", *self.questions):
            return ""  # other boxes have `pass` and `discard` too
        match move.split():
            case ["use", *_]:
                return words.use_hint(faces, move, seat, cast)
            case ["pass"]:
                return f"{cast.does(seat, 'use')} no artifact at this point."
            case ["potion"]:
                low, high = min(view["potions_unseen"]), max(view["potions_unseen"])
                amount = signed(low) if low == high else f"between {signed(low)} and {signed(high)}"
                return f"It changes the rank of {cast.whose(seat)} next card, by {amount}."
            case ["give", card]:
                faction = faces.plural(faces.of(card).faction)
                return f"It is scored for {cast.whom(seat)}, and counts among the {faction}."
            case ["discard", card]:
                faction = faces.plural(faces.of(card).faction)
                return f"It leaves the game, and does not count among the {faction}."
        return ""

    def dealt(self, event: Json) -> list[str]:
        return [f"the {ARTIFACT[artifact].name}" for artifact in event["artifacts"]]

    def footnote(self, event: Json) -> tuple[str, str] | None:
        if event["kind"] != "use":
            return None
        return event["artifact"], f"“{ARTIFACT[event['artifact']].text}”"

    def piles(self, view: Json) -> list[SidePile]:
        cards, tip = (
            [play["card"] for play in view["aside"]],
            "The Necklace adds these to this trick.",
        )
        return [SidePile("Set aside", cards, "aside", tip, is_in_trick=True)] if cards else []

    def banner(self, view: Json) -> list[MacroCall]:
        return [("magic_in_force", view["in_force"])] if view["in_force"] else []

    def badges(self, player: Json, own: bool) -> list[MacroCall]:
        held = (
            (0, 0, None)
            if own
            else (player["potions"], player["artifact_count"], player.get("artifacts"))
        )
        return [("magic_badges", *held, player["used"])] if any(held) or player["used"] else []

    def kit(self, view: Json, cast: PlayerNames) -> list[MacroCall]:
        potions, artifacts = view["seats"][view["seat"]]["potions"], view["artifacts"]
        if not potions and not artifacts:
            return []
        whose, unseen = (
            cast.whose(view["seat"], opening=True),
            view["potions_unseen"] if potions else [],
        )
        return [("magic_kit", whose, potions, unseen, artifacts, cast.is_you(view["seat"]))]

    def holdings(self, player: Json) -> list[str]:
        held = {"potion": player["potions"], "artifact": player["artifact_count"]}
        return [counted(count, noun) for noun, count in held.items() if count]

    def kit_lines(self, view: Json, whose: str) -> list[str]:
        kinds = [ARTIFACT[artifact] for artifact in view["artifacts"]]
        return [f"{whose} {kind.name} ({kind.timing}): {kind.text}" for kind in kinds]

    def lay_open(self, own_view: Json) -> Json:
        return {"artifacts": own_view["artifacts"]}
