"""First Class for people: what the page and the terminal ask of the game."""

from collections.abc import Mapping

from conjury.engine import Game, Json, Perspective
from conjury.engine.player_names import PlayerNames
from conjury.engine.presenter import Moment, Offer, Presenter, Shortcut
from conjury.engine.wording import counted
from conjury.games.first_class.core.game import FirstClass
from conjury.games.first_class.core.state import FirstClassState
from conjury.games.first_class.table import faces, prompts, scene, sheets, terminal
from conjury.games.first_class.table.autoplay import automatic
from conjury.games.first_class.table.gestures import FOLLOW_UPS, Gestures
from conjury.games.first_class.table.narration import narrate

_PACE = {
    **dict.fromkeys(["conductor", "locomotive"], 0.25),
    **dict.fromkeys(["car", "upgrade", "coins", "clear", "city"], 0.3),
    **dict.fromkeys(["take", "refuse", "tile", "points", "mail", "complete", "endcard"], 0.45),
    **dict.fromkeys(["celebrity", "postcard", "fulfil", "mark", "haunt", "banish"], 0.5),
    **dict.fromkeys(["keep", "share", "drop", "goodies"], 0.6),
    "scoring": 0.9,
    "baddy": 1.1,
    "pick": 1.3,
    "trains": 1.6,
}
_MOMENTS = dict.fromkeys(["turn", "draft", "goodies"], Moment.TURN)


class FirstClassPresenter(Presenter):
    score_name = "Points"
    headings = ("round", "turn", "scoring")
    paces = _PACE
    moments = _MOMENTS
    shortcuts = (
        Shortcut(
            "hide",
            "Hide the Magician's cards at random",
            "Nobody has to wait for another player to hide the Goody in one hand.",
        ),
    )

    # For the templates.
    glyphs = staticmethod(faces.glyphs)
    in_words = staticmethod(faces.in_words)
    coin_uses = prompts.COIN_USES

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        assert isinstance(game, FirstClass)
        self.faces = {card.id: faces.face_of(card) for card in game.cards}

    def places(self, train: scene.TrainShape) -> list[scene.Place]:
        return scene.places(train, self.faces)

    def narrate(self, event: Json, cast: PlayerNames) -> str:
        return narrate(event, cast, self.faces)

    def waiting(self, view: Json, cast: PlayerNames) -> str:
        return prompts.waiting(view, cast)

    def label(self, move: str, view: Json, cast: PlayerNames) -> str:
        return prompts.label(move, view, cast, self.faces)

    def offer(
        self, seen: Perspective, view: Json, cast: PlayerNames, prefs: frozenset[str]
    ) -> Offer:
        world = seen.sample(0)
        assert isinstance(world, FirstClassState)
        maker = Gestures(world, view, lambda move: self.label(move, view, cast))
        gestures = maker.all()
        paying = {f"offer:{card}": "Which coins?" for card in view["offer"]}
        return Offer(
            prompts.prompt(view, maker.moves, self.faces),
            gestures,
            maker.reasons(gestures),
            {**FOLLOW_UPS, **paying},
            automatic(world, prefs),
        )

    def lay_open(self, views: Mapping[int | None, Json], seat: int | None) -> Json:
        view = {**views[seat], "open": True}
        view["boards"] = [views[n]["boards"][n] for n in range(self.game.players)]
        if view["phase"] == "draft":
            view["packet"] = views[view["active"]]["packet"]
        if view.get("trick"):
            view["trick"] = views[view["trick"]["hider"]]["trick"]
        return view

    def scene(self, view: Json, cast: PlayerNames, event: Json | None) -> Json:
        return scene.scene(view, event, self.faces)

    def text(self, view: Json, cast: PlayerNames) -> list[str]:
        return terminal.position(view, cast, self.faces)

    def outcome(self, view: Json, cast: PlayerNames) -> str:
        best, second = sorted(view["scores"], reverse=True)[:2]
        if best == second:
            return f"A tie at {sheets.signed(best)} points."
        return f"Won by {counted(best - second, 'point')}, after six rounds."

    def breakdown(self, view: Json) -> list[tuple[str, list[str]]]:
        return sheets.result(view)
