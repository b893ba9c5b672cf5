"""Wands for people: prompts, gestures and the terminal's picture."""

from collections import Counter

from conjury.cardfiles.looks import look_of
from conjury.engine import Game, Json, Perspective
from conjury.engine.player_names import PlayerNames
from conjury.engine.presenter import Gesture, Moment, Offer, Presenter, Regions
from conjury.engine.wording import counted
from conjury.games.wands.rules.game import Wands
from conjury.games.wands.rules.moves import NOBODY
from conjury.games.wands.rules.state import WandsState
from conjury.games.wands.table.card_text import POISON_RULE, SHIELD_RULE, reminders
from conjury.games.wands.table.drawings import DRAWINGS
from conjury.games.wands.table.events import EVENTS
from conjury.games.wands.table.faces import face_of
from conjury.games.wands.table.regions import WandsRegions
from conjury.games.wands.table.rehearsal import fatal_moves
from conjury.games.wands.table.wording import (
    aim_words,
    card_names,
    changes,
    face_as_cast,
    seen_groups,
    waiting_groups,
)

_MOMENTS = {"turn": Moment.TURN, "respond": Moment.RESPONSE}


class WandsPresenter(Presenter):
    score_name = "Life"
    has_responses = True
    events = EVENTS
    moments = _MOMENTS

    # For the templates.
    seen_groups = staticmethod(seen_groups)
    waiting_groups = staticmethod(waiting_groups)
    copies = Counter
    shield_rule = SHIELD_RULE
    poison_rule = POISON_RULE

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        assert isinstance(game, Wands)
        self.rules = game
        self.faces = {card.id: face_of(card) for card in game.cards}
        self.looks = {row["id"]: look_of(row, DRAWINGS) for row in game.card_rows}
        self.reminders = sorted({rule for card in game.cards for rule in reminders(card)})
        self._regions = WandsRegions(self.faces)

    def waiting(self, view: Json, cast: PlayerNames) -> str:
        seat, kind = view["asked"]["seat"], view["asked"]["kind"]
        if kind == "respond":
            return f"{cast.who(seat)} may answer {self.faces[view['stack'][-1]['card']].name}."
        if kind == "discard":
            return f"{cast.who(seat)} must discard {self._discards_due(view)}."
        if kind == "take":
            return f"{cast.who(seat)} must take back {counted(view['to_take'], 'card')}."
        return f"It is {cast.whose(seat)} turn."

    def _discards_due(self, view: Json) -> str:
        cards = counted(view["to_discard"], "card")
        if "paying" in view:
            return f"{cards} to pay for {self.faces[view['stack'][-1]['card']].name}"
        return cards

    def label(self, move: str, view: Json, cast: PlayerNames) -> str:
        verb, *rest = move.split()
        if not rest:
            return "Sacrifice 1 life" if verb == "sacrifice" else "Pass"
        name = self.faces[rest[0]].name
        if verb == "discard":
            return f"Discard {name}"
        if verb == "take":
            return f"Take back {name}"
        option, target = self._way(move)
        words = f"Cast {name}"
        if target != NOBODY:
            words += f" at {'yourself' if cast.is_you(target) else cast.whom(target)}"
        return f"{words}: {self.faces[rest[0]].as_cast(option).offered}" if option else words

    def _way(self, move: str) -> tuple[int, int]:
        """The option and the seat that a move chooses: 0 and `NOBODY` for none."""
        space, number = self.rules.moves, self.game.parse_move(move)
        if not space.is_play(number):
            return 0, NOBODY
        return space.card_played[number].option, space.seat_chosen[number]

    def offer(
        self, seen: Perspective, view: Json, cast: PlayerNames, prefs: frozenset[str]
    ) -> Offer:
        names = [self.game.move_name(move) for move in seen.legal_moves()]
        world = seen.sample(0)
        assert isinstance(world, WandsState)
        fatal = set(map(self.game.move_name, fatal_moves(world, view["seat"])))
        ways: dict[str, list[tuple[int, int]]] = {}  # by card
        for name in names:
            if " " in name:
                ways.setdefault(name.split()[1], []).append(self._way(name))
        aimed = {c for c in ways if len({seat for _, seat in ways[c]} - {NOBODY}) > 1}

        def gesture(name: str) -> Gesture:
            label, (verb, *words) = self.label(name, view, cast), name.split()
            question = _last_life_question(name, label) if name in fatal else ""
            if not words:
                tone = "quiet" if name == "sacrifice" and ways else "main"
                return Gesture(label, [name], tone=tone, question=question)
            if verb == "take":
                return Gesture(label, [name], [f"discarded:{words[0]}"])
            _, seat = self._way(name)
            aim = [f"seat:{seat}"] if words[0] in aimed and seat != NOBODY else []
            return Gesture(label, [name], [f"card:{words[0]}", *aim], question=question)

        first_play = dict(zip(self.rules.ids, self.rules.moves.first_play, strict=True))
        barred = [] if view["asked"]["kind"] == "take" else sorted(set(view["hand"]) - set(ways))
        return Offer(
            self._prompt(view, cast, bool(ways)),
            [gesture(name) for name in sorted(names, key=lambda name: " " in name)],
            {f"card:{card}": world.why_not(first_play[card]) for card in barred},
            self._follow_ups(ways, aimed),
            automatic=names if names == ["pass"] else (),
            decline=["pass"] if "pass" in names else (),
        )

    def _follow_ups(
        self, ways: dict[str, list[tuple[int, int]]], aimed: set[str]
    ) -> dict[str, str]:
        prompts = {}
        for card, open_ways in ways.items():
            name, seats = self.faces[card].name, Counter(seat for _, seat in open_ways)
            if card in aimed:
                other = " Or choose another option." * (NOBODY in seats)
                prompts[f"card:{card}"] = f"Aim {name} at whom?{other}"
                prompts |= {f"seat:{s}": "Which option?" for s in seats if seats[s] > 1}
            elif len(open_ways) > 1:
                prompts[f"card:{card}"] = f"Which option of {name}?"
        return prompts

    def _prompt(self, view: Json, cast: PlayerNames, can_play: bool) -> str:
        kind = view["asked"]["kind"]
        if kind == "discard":
            return f"Discard {self._discards_due(view)}."
        if kind == "take":
            return f"Take {counted(view['to_take'], 'card')} back from the discards."
        if kind == "turn":
            if can_play:
                return "Your turn: cast a Blast or a Spell."
            if any(self.faces[card].kind != "counter" for card in view["hand"]):
                return "Your turn, but you cannot pay for any Blast or Spell."
            return "Your turn, but you hold no Blast or Spell."
        top = view["stack"][-1]
        threat = f"{cast.whose(top['caster'], opening=True)} {self.faces[top['card']].name}"
        if len(view["stack"]) > 1:
            threat += f" answers {self.faces[view['stack'][-2]['card']].name}"
        elif top["targets"] == [top["caster"]]:
            threat += " is about to resolve"
        else:
            threat += f" aims at {aim_words(top, cast)}"
        if can_play:
            return f"{threat}. Counter it?"
        if any(self.faces[card].kind == "counter" for card in view["hand"]):
            return f"{threat}. You hold no counter that you can play."
        return f"{threat}. You hold no counter."

    def board_regions(self, view: Json, cast: PlayerNames, event: Json | None) -> Regions:
        return self._regions.of(view, cast, event)

    def text(self, view: Json, cast: PlayerNames) -> list[str]:
        order = "rising" if view["direction"] > 0 else "falling"
        lines = [f"Turn {view['turn_number']}, in {order} seat order. Deck: {view['deck_size']}."]
        for seat, life in enumerate(view["life"]):
            standing = f"{life} life, {counted(view['hand_sizes'][seat], 'card')}"
            for word, key in (("shield", "shields"), ("poison", "poison")):
                if key in view and view[key][seat]:
                    standing += f", {view[key][seat]} {word}"
            if skips := view["skips"][seat]:
                standing += f", misses {counted(skips, 'turn')}"
            if extra := view["extra_turns"][seat]:
                standing += f", gets {counted(extra, 'extra turn')}"
            lines.append(f"  [{seat}] {cast.names[seat]}: {standing if life else 'out'}")
            for card, words in (
                waiting_groups(view["waiting"][seat], seat, cast) if "waiting" in view else ()
            ):
                lines.append(f"      {self.faces[card].name}: {words}")
        if last := view.get("last_spell"):
            face = face_as_cast(last, self.faces)
            lines.append(f"Last Spell: {face.name}. {face.chosen or face.text}")
        for caption, _, cards in seen_groups(view["seen"], cast):
            lines.append(f"You know that {caption} {card_names(cards, self.faces)}.")
        if view["stack"]:
            lines.append("Stack, top first:")
        for casting in reversed(view["stack"]):
            name = self.faces[casting["card"]].name
            chosen = [face_as_cast(casting, self.faces).chosen] * ("option" in casting)
            notes = [words.rstrip(".") for words in chosen + changes(casting)]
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
