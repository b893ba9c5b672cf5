"""What the balance report counts in Wands: opening hands, draws and plays."""

from dataclasses import replace

from conjury.engine import Event, State
from conjury.engine.survey import Family, Item, Survey, Watch
from conjury.games.wands.rules.game import Wands
from conjury.games.wands.rules.state import WandsState
from conjury.games.wands.table.faces import KIND_NAMES, face_of


class WandsSurvey(Survey):
    length_unit = "turns"
    score_unit = "life"
    stalled = "turn limit"

    def __init__(self, game: Wands) -> None:
        super().__init__(game)
        self.size = len(game.cards)
        self.numbers = {card.id: card.number for card in game.cards}
        self.played = [card.number for card in game.moves.card_played]
        in_play = [card for card in game.cards if card.copies]
        cards = Family(
            id="cards",
            title="Each card",
            items=[
                Item(c.id, c.name, (c.number,), f"{KIND_NAMES[c.kind]}. {face_of(c).text}")
                for c in in_play
            ],
            used="Played",
            of="copies drawn",
            getting="Being dealt {}",
            instead="in place of an average card",
            should_be_used=True,
        )
        kinds = [
            Item(kind.value, name, numbers)
            for kind, name in KIND_NAMES.items()
            if (numbers := tuple(card.number for card in in_play if card.kind is kind))
        ]
        by_kind = replace(
            cards,
            id="kinds",
            title="Kinds of card",
            items=kinds,
            subject="The average {}",
            getting="Being dealt a {}",
            instead="in place of a card of another kind",
        )
        self.families = [cards, by_kind]

    def watch(self, state: State) -> Watch:
        assert isinstance(state, WandsState)
        return _WandsWatch(self, state)


class _WandsWatch(Watch):
    """The opening hands are the draws. The first player's includes their first turn's card."""

    def __init__(self, survey: WandsSurvey, state: WandsState) -> None:
        super().__init__(state.turn)
        self.survey = survey
        self.opening = state.clone()
        for seat, hand in enumerate(self.opening.hands):
            self.draw(seat, hand, state.rules.full_deck)

    def finish(self, state: State, moves: list[int]) -> None:
        assert isinstance(state, WandsState)
        played, plays = self.survey.played, len(self.survey.played)
        self.length = state.turns_begun
        self.used = [played[move] for move in moves if move < plays]
        if state.rebuilt_from:
            self._recount_draws(moves)
        else:
            self.had = state.discards + [casting.card.number for casting in state.stack]
            for hand in state.hands:
                self.had += hand
        if any(state.rules.recalls):  # a card taken back is one more chance to play it
            first = state.rules.moves.first_take
            self.had += [move - first for move in moves if move >= first]

    def _recount_draws(self, moves: list[int]) -> None:
        """Once the deck has been rebuilt, only a replay shows what was drawn."""
        state = self.opening.clone()
        self.had = [card for hand in state.hands for card in hand]
        for move in moves:
            state.apply(move, self._hear)

    def _hear(self, event: Event, _: State) -> None:
        if event.kind == "draw" and event.secret:
            self.had += [self.survey.numbers[card] for card in event.secret["cards"]]
