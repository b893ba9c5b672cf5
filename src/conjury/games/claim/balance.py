"""What the balance report counts in Claim: hands, blind draws, and what expansions add."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace

from conjury.engine import State
from conjury.engine.survey import Family, Item, Survey, Watch
from conjury.games.claim.rules.game import Claim
from conjury.games.claim.rules.journal import DREW, PEEKED, TURNED, entry
from conjury.games.claim.rules.model import Verdict
from conjury.games.claim.rules.state import ClaimState
from conjury.games.claim.rules.votes import as_counted


class ExpansionSurvey(Survey):
    """An expansion's part of the survey. Its `size` numbers begin at `first`."""

    def __init__(self, game: Claim, first: int) -> None:
        super().__init__(game)
        self.first = first


class ClaimSurvey(Survey):
    """Its numbers run through the cards in a hand, the cards as followers, and then its `parts`.

    A card is counted twice because it has two lives: one in the opening hand fights for followers,
    and one drawn as a follower fights for votes. One whose rank is hidden counts as what shows of
    it, since that is all that a player is dealt.
    """

    score_unit = "votes"

    def __init__(self, game: Claim, parts: Sequence[type[ExpansionSurvey]]) -> None:
        super().__init__(game)
        cards = game.cards
        self.sides = game.sides
        self.follower = cards.count
        self.size = 2 * cards.count
        self.all_followers = [self.follower + card for card in cards.dealt]
        self.watched = frozenset(range(cards.count))
        self.as_dealt = {card: cards.veil_of.get(card, card) for card in cards.deck}
        self.shown_as = {cards.ids[card]: cards.ids[own] for card, own in self.as_dealt.items()}
        self.parts: list[ExpansionSurvey] = []
        for kind in parts:
            part = kind(game, self.size)
            self.parts.append(part)
            self.size += part.size
            self.watched |= part.watched
        self.deck_entries = {
            entry(deed, seat, card): (deed, seat, self.follower + card)
            for deed in (TURNED, DREW, PEEKED)
            for seat in range(game.players)
            for card in range(cards.count)
        }
        in_hand = Family(
            id="cards",
            title="Cards in the opening hand",
            items=_cards(game, 0),
            used="Wins a trick",
            of="times played",
            subject="{} in the opening hand",
            getting="Being dealt {}",
            instead="in place of an average card",
        )
        followers = Family(
            id="followers",
            title="Cards as followers",
            items=_cards(game, self.follower),
            used="Scored",
            of="copies in the deck",
            subject="{} as a follower",
            getting="Drawing {} as a blind follower",
            instead="in place of an average card",
        )
        self.families = [
            _by_faction(game, in_hand, 0, "factions", "Factions in the opening hand"),
            _by_faction(
                game, followers, self.follower, "follower-factions", "Factions as followers"
            ),
            *(family for part in self.parts for family in part.families),
            in_hand,
            followers,
        ]

    def item_of(self, card: str) -> str:
        return self.shown_as.get(card, card)

    def watch(self, state: State) -> Watch:
        assert isinstance(state, ClaimState)
        return _Contest(self, state)


def _cards(game: Claim, first: int) -> list[Item]:
    cards = game.cards
    return [Item(cards.ids[n], cards.title(n), (first + n,)) for n in sorted(set(cards.dealt))]


def _by_faction(game: Claim, family: Family, first: int, key: str, title: str) -> Family:
    cards, dealt = game.cards, sorted(set(game.cards.dealt))
    items = [
        Item(each.id, each.name, tuple(first + c for c in cards.of_faction(dealt, n)), each.text)
        for n, each in enumerate(cards.factions)
    ]
    return replace(
        family,
        id=key,
        title=title,
        items=items,
        subject=family.subject.format("The average {}"),
        getting=family.getting.format("one more {}"),
        instead="in place of another faction's card",
    )


def _voting_cards(state: ClaimState) -> list[int]:
    """The scored cards that count in their own faction's vote, once powers have had their say."""
    cards, counted = state.rules.cards, as_counted(state, state.piles)
    voting = [
        card
        for pile in counted
        for card in pile
        if card < cards.count and cards.power[card].weight(state, card, pile) > 0
    ]
    if counted is state.piles:
        return voting
    # A card that has changed sides lies in the count as one more copy of another.
    scored = Counter(card for pile in state.piles for card in pile)
    return [card for card, n in Counter(voting).items() for _ in range(min(n, scored[card] or n))]


class _Contest(Watch):
    def __init__(self, survey: ClaimSurvey, state: ClaimState) -> None:
        super().__init__(state.leader)
        self.survey = survey
        self.deck = [survey.follower + card for card in state.deck + state.prizes]
        self.counted: Verdict | None = None
        for seat, player in enumerate(state.seats):
            self.draw(seat, player.hand, state.rules.cards.dealt)
        self.parts = [part.watch(state) for part in survey.parts]

    def before(self, state: State, seat: int, move: int) -> None:
        assert isinstance(state, ClaimState)
        if move >= state.rules.cards.count:
            for part in self.parts:
                part.before(state, seat, move)
        elif state.verdict is not self.counted:
            self._count_trick(state)

    def finish(self, state: State, moves: list[int]) -> None:
        assert isinstance(state, ClaimState)
        super().finish(state, moves)
        survey = self.survey
        if state.verdict is not self.counted:
            self._count_trick(state)
        self.had += survey.all_followers
        scored = self._as_dealt(_voting_cards(state))
        self.used += [survey.follower + card for card in scored]
        for part in self.parts:
            part.finish(state, moves)
            self.had += part.had
            self.used += part.used
            self.draws += part.draws
        self._find_blind_draws(state)

    def _count_trick(self, state: ClaimState) -> None:
        verdict = self.counted = state.verdict
        assert verdict is not None
        plays = verdict.plays
        self.had += self._as_dealt(play.card for play in plays)
        self.used += self._as_dealt([plays[verdict.best].card])

    def _as_dealt(self, cards: Iterable[int]) -> list[int]:
        """Without tokens, and cards from a side pile."""
        as_dealt = self.survey.as_dealt
        return [as_dealt[card] for card in cards if card in as_dealt]

    def _find_blind_draws(self, state: ClaimState) -> None:
        """A card that its taker was shown is chosen or declined, so not chance.

        One that was discarded unseen stays in the pool: to the players, it might still be drawn.
        """
        deck, shown = self.deck, False
        for deed, seat, card in filter(None, map(self.survey.deck_entries.get, state.journal)):
            if deed == PEEKED:
                shown = True
                continue
            if deed == DREW and not shown:
                self.draw(seat, (card,), deck.copy())
            deck.remove(card)
            shown = False
