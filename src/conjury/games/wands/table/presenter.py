"""Wands for people: prompts, gestures and the terminal's picture."""

from collections import Counter

from conjury.cardfiles.looks import look_of
from conjury.engine import Game, Json, Perspective
from conjury.engine.player_names import PlayerNames
from conjury.engine.presenter import Gesture, Moment, Offer, Presenter, Regions
from conjury.engine.wording import counted
from conjury.games.wands.rules.game import Wands
from conjury.games.wands.rules.state import WandsState
from conjury.games.wands.table.drawings import DRAWINGS
from conjury.games.wands.table.events import EVENTS
from conjury.games.wands.table.faces import face_of
from conjury.games.wands.table.regions import WandsRegions
from conjury.games.wands.table.rehearsal import fatal_moves
from conjury.games.wands.table.wording import aim_words, card_names, changes, seen_groups

_MOMENTS = {"turn": Moment.TURN, "respond": Moment.RESPONSE}


class WandsPresenter(Presenter):
    score_name = "Life"
    has_responses = True
    events = EVENTS
    moments = _MOMENTS

    # For the templates.
    seen_groups = staticmethod(seen_groups)
    copies = Counter

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        assert isinstance(game, Wands)
        self.rules = game
        self.faces = {card.id: face_of(card) for card in game.cards}
        self.looks = {row["id"]: look_of(row, DRAWINGS) for row in game.card_rows}
        self._regions = WandsRegions(self.faces)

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
        world = seen.sample(0)
        assert isinstance(world, WandsState)
        fatal = set(map(self.game.move_name, fatal_moves(world, view["seat"])))
        aims = Counter(name.split()[1] for name in names if " " in name)  # by card

        def gesture(name: str) -> Gesture:
            label, (_, *words) = self.label(name, view, cast), name.split()
            question = _last_life_question(name, label) if name in fatal else ""
            if not words:
                tone = "quiet" if name == "sacrifice" and aims else "main"
                return Gesture(label, [name], tone=tone, question=question)
            aim = [f"seat:{words[1]}"] if aims[words[0]] > 1 else []
            return Gesture(label, [name], [f"card:{words[0]}", *aim], question=question)

        first_play = dict(zip(self.rules.ids, self.rules.moves.first_play, strict=True))
        barred = sorted(set(view["hand"]) - set(aims))
        return Offer(
            self._prompt(view, cast, bool(aims)),
            [gesture(name) for name in sorted(names, key=lambda name: " " in name)],
            {f"card:{card}": world.why_not(first_play[card]) for card in barred},
            {f"card:{c}": f"Aim {self.faces[c].name} at whom?" for c in aims if aims[c] > 1},
            automatic=names if names == ["pass"] else (),
            decline=["pass"] if "pass" in names else (),
        )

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

    def board_regions(self, view: Json, cast: PlayerNames, event: Json | None) -> Regions:
        return self._regions.of(view, cast, event)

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
        for caption, _, cards in seen_groups(view["seen"], cast):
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


def _last_life_question(move: str, label: str) -> str:
    if move == "sacrifice":
        return "Sacrifice your last life? You will be out of the game."
    return f"{label}? As things stand, that takes your own last life."
