"""Claim for people: it gathers the sentences, gestures and pictures of this folder."""

from collections.abc import Mapping

from conjury.engine import Game, Json, Perspective
from conjury.engine.player_names import PlayerNames
from conjury.engine.presenter import Moment, Offer, Presenter
from conjury.engine.wording import counted, listed
from conjury.games.claim.core.game import Claim
from conjury.games.claim.table import faces, ledger, narration, offers, scene, terminal

_PACE = {
    "trick": 0.3,
    "muster": 1.8,
    "play": 0.45,
    "swap": 1.0,
    "replace": 1.0,
    "potion": 0.9,
    "use": 1.5,
    "won": 1.2,
    "lead": 0.7,
    "brew": 0.6,
    "take": 0.5,
    "draw": 0.5,
    "rise": 0.45,
    "bear": 0.7,
    "rewind": 0.8,
    "freeze": 0.8,
    "spy": 1.5,
    "given": 0.45,
    "exchange": 0.9,
    "carve": 0.9,
    "score": 0.45,
    "crush": 1.1,
}
_MOMENTS = {"play": Moment.TURN, "window": Moment.RESPONSE}


class ClaimPresenter(Presenter):
    score_name = "Votes"
    headings = ("trick",)
    paces = _PACE
    moments = _MOMENTS

    # For the templates.
    all_factions = faces.FACTION
    all_artifacts = faces.ARTIFACT
    face = staticmethod(faces.face_of)
    artifact_tip = staticmethod(faces.artifact_tip)
    short_name = staticmethod(faces.short_name)
    titles = staticmethod(faces.titles)
    signed = staticmethod(faces.signed)
    stops_play = staticmethod(offers.stops_play)
    mute_pref = staticmethod(offers.mute_pref)
    numbered = staticmethod(scene.numbered)
    stop_pref = offers.STOP_ALWAYS

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        assert isinstance(game, Claim)
        self.has_responses = bool(game.artifacts)
        self.deck = tuple(game.cards.names(sorted(game.cards.deck)))

    def narrate(self, event: Json, cast: PlayerNames) -> str:
        return narration.narrate(event, cast)

    def waiting(self, view: Json, cast: PlayerNames) -> str:
        return offers.waiting(view, cast)

    def label(self, move: str, view: Json, cast: PlayerNames) -> str:
        return offers.label(move, view, cast)

    def offer(
        self, seen: Perspective, view: Json, cast: PlayerNames, prefs: frozenset[str]
    ) -> Offer:
        return offers.offer(seen, view, cast, prefs)

    def lay_open(self, views: Mapping[int | None, Json], seat: int | None) -> Json:
        own = [views[n] for n in range(self.game.players)]
        seats = [{**v["seats"][n], "artifacts": v["artifacts"]} for n, v in enumerate(own)]
        return {**views[seat], "seats": seats}

    def scene(self, view: Json, cast: PlayerNames, event: Json | None) -> Json:
        players, me = self.game.players, cast.me
        others = range(players) if me is None else [(me + n) % players for n in range(1, players)]
        verdict, slots, sides = view["verdict"], scene.slots(view), scene.sides(view, cast)
        return {
            "others": others,
            "sides": sides,
            "order": tuple(side.number for side in sides),
            "slots": slots,
            "across": scene.cards_across(view, self.game.options["prizes"], slots),
            "on_turn": scene.on_turn(view),
            "caption": scene.caption(view, cast, event),
            "last_verdict": narration.verdict_words(verdict, cast, past=True) if verdict else "",
            "races": ledger.races(self.deck, view, cast),
            "tricks": scene.tricks_in_phase(view),
            "potions_unseen": ", ".join(map(faces.signed, view["potions_unseen"])),
        }

    def text(self, view: Json, cast: PlayerNames) -> list[str]:
        return terminal.position(view, cast)

    def outcome(self, view: Json, cast: PlayerNames) -> str:
        side = view["seats"][view["winners"][0]]["side"]
        won = [faces.FACTION[f].plural for f, voted in view["votes"].items() if voted == side]
        if len(view["winners"]) > len(faces.members(view, side)):
            return f"The vote is level, at {counted(len(won), 'faction')} each."
        return f"The {listed(won)} voted for {faces.side_name(view, side, cast, opening=False)}."

    def breakdown(self, view: Json) -> list[tuple[str, list[str]]]:
        return [
            (
                faces.FACTION[faction].plural,
                [_tally(view, faction, p["side"]) for p in view["seats"]],
            )
            for faction in view["votes"]
        ]


def _tally(view: Json, faction: str, side: int) -> str:
    """A side's cards of one faction, starred if it has the vote."""
    counts = [len(faces.ranks_in(view, s, faction)) for s in range(len(view["score_piles"]))]
    if view["votes"][faction] != side:
        return str(counts[side])
    return f"★ {counts[side]}{' (higher card)' if counts.count(counts[side]) > 1 else ''}"
