"""Wands for people: prompts, gestures and the terminal's picture."""

from conjury.engine import Game, Json, Perspective
from conjury.engine.player_names import PlayerNames
from conjury.engine.presenter import Gesture, Moment, Offer, Presenter
from conjury.engine.wording import counted
from conjury.games.wands.core.game import Wands
from conjury.games.wands.table.faces import face_of
from conjury.games.wands.table.narration import aim_words, card_names, changes, narrate, seen_groups
from conjury.games.wands.table.scene import scene

_PACE = {
    "cast": 0.8,
    "resolve": 0.55,
    "cancel": 0.75,
    "shift": 0.85,
    "add": 0.85,
    "double": 0.85,
    "damage": 0.7,
    "heal": 0.7,
    "sacrifice": 0.7,
    "discard": 0.35,
    "shed": 0.8,
    "steal": 0.9,
    "swap": 1.0,
    "extra": 0.6,
    "skip": 0.6,
    "skipped": 0.6,
    "reverse": 0.7,
    "reshuffle": 0.5,
    "out": 0.9,
}
_MOMENTS = {"turn": Moment.TURN, "respond": Moment.RESPONSE}


class WandsPresenter(Presenter):
    score_name = "Life"
    has_responses = True
    headings = ("turn",)
    paces = _PACE
    moments = _MOMENTS

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        assert isinstance(game, Wands)
        self.rules = game
        self.faces = {card.id: face_of(card) for card in game.cards}

    def narrate(self, event: Json, cast: PlayerNames) -> str:
        return narrate(event, cast, self.faces)

    def pace(self, event: Json) -> float:
        if event["kind"] == "resolve" and self.faces[event["card"]].kind == "blast":
            return 0.0  # it has only just been shown, and nothing can have changed it
        return super().pace(event)

    def waiting(self, view: Json, cast: PlayerNames) -> str:
        seat, kind = view["asked"]["seat"], view["asked"]["kind"]
        if kind == "respond":
            return f"{cast.who(seat)} may answer {self.faces[view['stack'][-1]['card']].name}."
        if kind == "discard":
            return f"{cast.who(seat)} must discard {counted(view['to_discard'], 'card')}."
        return f"It is {cast.whose(seat)} turn."

    def label(self, move: str, view: Json, cast: PlayerNames) -> str:
        verb, *rest = move.split()
        if not rest:
            return "Sacrifice 1 life" if verb == "sacrifice" else "Pass"
        name = self.faces[rest[0]].name
        if verb == "discard":
            return f"Discard {name}"
        if len(rest) == 1:
            return f"Cast {name}"
        target = int(rest[1])
        return f"Cast {name} at {'yourself' if cast.is_you(target) else cast.whom(target)}"

    def offer(
        self, seen: Perspective, view: Json, cast: PlayerNames, prefs: frozenset[str]
    ) -> Offer:
        names = [self.game.move_name(move) for move in seen.legal_moves()]
        by_card: dict[str, list[str]] = {}
        gestures = []
        for name in names:
            if " " in name:
                by_card.setdefault(name.split()[1], []).append(name)
            else:
                tone = "quiet" if name == "sacrifice" and by_card else "main"
                gestures.append(Gesture(self.label(name, view, cast), [name], tone=tone))
        follow_ups = {}
        for card, moves in by_card.items():
            thing = f"card:{card}"
            for move in moves:
                aim = [f"seat:{move.split()[2]}"] if len(moves) > 1 else []
                gestures.append(Gesture(self.label(move, view, cast), [move], [thing, *aim]))
            if len(moves) > 1:
                follow_ups[thing] = f"Aim {self.faces[card].name} at whom?"
        return Offer(
            self._prompt(view, cast, bool(by_card)),
            gestures,
            self._reasons(seen, set(view["hand"]) - set(by_card)),
            follow_ups,
            automatic=names if names == ["pass"] else (),
            decline=["pass"] if "pass" in names else (),
        )

    def _reasons(self, seen: Perspective, cards: set[str]) -> dict[str, str]:
        if not cards:
            return {}
        world = seen.sample(0)
        first_play = self.rules.moves.first_play
        return {
            f"card:{card}": world.why_not(first_play[self.rules.ids.index(card)])
            for card in sorted(cards)
        }

    def _prompt(self, view: Json, cast: PlayerNames, can_play: bool) -> str:
        kind = view["asked"]["kind"]
        if kind == "discard":
            return f"Discard {counted(view['to_discard'], 'card')}."
        if kind == "turn":
            if can_play:
                return "Your turn: cast a Blast or a Spell."
            return "Your turn, but you hold no Blast or Spell."
        top = view["stack"][-1]
        threat = f"{cast.whose(top['caster'], opening=True)} {self.faces[top['card']].name}"
        if len(view["stack"]) > 1:
            threat += f" answers {self.faces[view['stack'][-2]['card']].name}"
        elif top["targets"] == [top["caster"]]:
            threat += " is about to resolve"
        else:
            threat += f" aims at {aim_words(top, cast)}"
        return f"{threat}. {'Counter it?' if can_play else 'You hold no counter.'}"

    def scene(self, view: Json, cast: PlayerNames, event: Json | None) -> Json:
        return scene(view, cast, event, self.faces)

    def text(self, view: Json, cast: PlayerNames) -> list[str]:
        order = "rising" if view["direction"] > 0 else "falling"
        lines = [f"Turn {view['turn_number']}, in {order} seat order. Deck: {view['deck_size']}."]
        for seat, life in enumerate(view["life"]):
            standing = f"{life} life, {counted(view['hand_sizes'][seat], 'card')}"
            if skips := view["skips"][seat]:
                standing += f", misses {counted(skips, 'turn')}"
            if extra := view["extra_turns"][seat]:
                standing += f", gets {counted(extra, 'extra turn')}"
            lines.append(f"  [{seat}] {cast.names[seat]}: {standing if life else 'out'}")
        for caption, _, cards in seen_groups(view, cast):
            lines.append(f"You know that {caption} {card_names(cards, self.faces)}.")
        if view["stack"]:
            lines.append("Stack, top first:")
        for casting in reversed(view["stack"]):
            name = self.faces[casting["card"]].name
            notes = [words.rstrip(".") for words in changes(casting)]
            notes += ["cancelled"] * casting["cancelled"]
            lines.append(
                f"  {cast.whose(casting['caster'], opening=True)} {name} at "
                f"{aim_words(casting, cast)}{''.join(f' ({note})' for note in notes)}"
            )
        if view["hand"]:
            lines.append("Your hand:")
        for card in dict.fromkeys(view["hand"]):
            face = self.faces[card]
            lines.append(
                f"  {view['hand'].count(card)} {face.name} ({face.kind_name}): {face.text}"
            )
        return lines

    def outcome(self, view: Json, cast: PlayerNames) -> str:
        living = sum(life > 0 for life in view["life"])
        turns = counted(view["turn_number"], "turn")
        if living == 0:
            return f"The last wizards fell to the same card, after {turns}."
        if living == 1:
            return f"The last wizard standing, after {turns}."
        return f"The limit of {turns} was reached, so the most life wins."
