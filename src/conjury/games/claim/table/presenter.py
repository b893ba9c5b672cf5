"""Claim for people: it gathers the sentences, gestures and pictures of the game's expansions."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from conjury.engine import Game, Json, Perspective
from conjury.engine.narration import EventCatalog
from conjury.engine.player_names import PlayerNames
from conjury.engine.presenter import Moment, Offer, Presenter, Regions
from conjury.engine.wording import counted, listed
from conjury.games.claim.rules.game import Claim
from conjury.games.claim.rules.power import Faction
from conjury.games.claim.table import (
    counting,
    narration,
    offers,
    power_events,
    regions,
    scene,
    terminal,
)
from conjury.games.claim.table.faces import FaceBook, members, side_name, signed
from conjury.games.claim.table.hooks import ExpansionTable, Keep, MacroCall, Question, SidePile
from conjury.games.claim.table.keeps import PowerKeeps
from conjury.games.claim.table.looks import PLAIN_COLOUR, card_looks, colours_apart, emblems_of

_TAKE = Question("Choose a prize to be your follower.", "is choosing a prize")


class ClaimPresenter(Presenter):
    score_name = "Votes"

    # For the templates.
    plain_colour = PLAIN_COLOUR
    signed = staticmethod(signed)
    numbered = staticmethod(scene.numbered)

    def __init__(
        self,
        game: Game,
        boxes: Mapping[str, Sequence[Faction]],
        parts: Sequence[type[ExpansionTable]],
        rules_first: Sequence[str] = (),
    ) -> None:
        """`boxes` has every published faction, under its box's title."""
        super().__init__(game)
        assert isinstance(game, Claim)
        cards = game.cards
        self.boxes = boxes
        self.rules_first = rules_first
        published = {faction.id for factions in boxes.values() for faction in factions}
        # A designer's own choice of colour comes first.
        by_right = sorted(cards.factions, key=lambda faction: faction.id in published)
        colours = colours_apart({faction.id: faction.colour for faction in by_right})
        tokens = {id: text for part in parts for id, text in part.tokens.items()}
        self.faces = faces = FaceBook(cards.factions, tokens, colours)
        emblems = emblems_of(faction for factions in boxes.values() for faction in factions)
        self.looks = card_looks(game.card_rows, emblems)
        side_piles = [card for pile in cards.side_piles for card in pile]
        self.deck = tuple(cards.names(sorted(cards.deck) + side_piles))
        self._keeps = PowerKeeps(faces)
        self.card_ids = frozenset(game.cards.ids)
        self.parts = [kind(game, faces) for kind in parts]
        self.named = {part.name: part for part in self.parts if part.name}
        self.events = EventCatalog(
            narration.EVENTS, power_events.EVENTS, *(part.events for part in parts)
        )
        self.questions = {"take": _TAKE}
        for part in parts:
            self.questions.update(part.questions)
        self.responses = {kind for kind, asked in self.questions.items() if asked.is_response}
        self.moments = {"play": Moment.TURN} | dict.fromkeys(self.responses, Moment.RESPONSE)
        self.has_responses = any(part.has_responses for part in self.parts)
        self.loud_events = {"muster", *(kind for part in parts for kind in part.loud_events)}
        self.loud_events |= power_events.LOUD
        self.outcomes = power_events.outcomes(faces)
        for part in parts:
            self.outcomes.update(part.outcomes)
        self.prize_events = {kind for part in parts for kind in part.prize_events}
        self.pile_zones = [zone for part in parts for zone in part.pile_zones]
        if game.sides < game.players:
            self.teams = tuple(tuple(range(n, game.players, game.sides)) for n in range(game.sides))

    def narrate(self, event: Json, cast: PlayerNames) -> str:
        is_end = event["kind"] == "over"
        return super().narrate(event, replace(cast, teams=self.teams) if is_end else cast)

    def waiting(self, view: Json, cast: PlayerNames) -> str:
        seat, kind = view["asked"]["seat"], view["asked"]["kind"]
        if kind == "play":
            return f"It is {cast.whose(seat)} turn to {'play' if view['trick'] else 'lead'}."
        return f"{cast.names[seat]} {self.questions[kind].waiting}."

    def label(self, move: str, view: Json, cast: PlayerNames) -> str:
        for part in self.parts:
            if label := part.label(move, cast):
                return label
        verb, _, card = move.partition(" ")
        if card in self.card_ids:
            return f"{verb.capitalize()} {self.faces.title(card)}"
        return move.capitalize()

    def offer(
        self, seen: Perspective, view: Json, cast: PlayerNames, prefs: frozenset[str]
    ) -> Offer:
        return offers.offer(self, seen, view, cast, prefs)

    def lay_open(self, views: Mapping[int | None, Json], seat: int | None) -> Json:
        seats = [dict(views[n]["seats"][n]) for n in range(self.game.players)]
        for n, player in enumerate(seats):
            for part in self.parts:
                player.update(part.lay_open(views[n]))
        return {**views[seat], "seats": seats}

    def piles(self, view: Json) -> list[SidePile]:
        return [pile for part in self.parts for pile in part.piles(view)]

    def keeps(self, view: Json) -> list[Keep]:
        return self._keeps.on_table(view) + [k for part in self.parts for k in part.keeps(view)]

    def keeps_at(self, view: Json, seat: int) -> list[Keep]:
        own = [keep for part in self.parts for keep in part.keeps_at(view, seat)]
        return self._keeps.at_seat(view, seat) + own

    def dealt_ranks(self, faction: str) -> str:
        """The ranks of a faction's cards in this deck, for the rules page."""
        faces = [self.faces.of(card) for card in self.deck if card.rpartition("-")[0] == faction]
        return " ".join(face.rank for face in faces)

    def badges(self, player: Json, own: bool) -> list[MacroCall]:
        return [call for part in self.parts for call in part.badges(player, own)]

    def board_regions(self, view: Json, cast: PlayerNames, event: Json | None) -> Regions:
        return regions.regions(self, view, cast, event)

    def text(self, view: Json, cast: PlayerNames) -> list[str]:
        return terminal.position(self, view, cast)

    def outcome(self, view: Json, cast: PlayerNames) -> str:
        side = view["seats"][view["winners"][0]]["side"]
        won = [self.faces.plural(f) for f, voted in view["votes"].items() if voted == side]
        if len(view["winners"]) == len(members(view, side)):
            return f"The {listed(won)} voted for {side_name(view, side, cast, opening=False)}."
        some = len(view["winners"]) < self.game.players
        between = f" between {cast.several(view['winners'])}" if some else ""
        return f"The vote is level{between}, at {counted(len(won), 'faction')} each."

    def breakdown(self, view: Json) -> list[tuple[str, list[str]]]:
        sides = [player["side"] for player in view["seats"]]
        rows = [counting.result_row(self.faces, race) for race in counting.races(self.faces, view)]
        return [(label, [cells[side] for side in sides]) for label, cells in rows]
