"""What the balance report counts of Magic: artifacts and potions."""

from conjury.engine import State
from conjury.engine.survey import Family, Item, Watch
from conjury.games.claim.balance import ExpansionSurvey
from conjury.games.claim.expansions.magic.artifacts.windows import artifacts_of
from conjury.games.claim.expansions.magic.potions import POTION, potions_of
from conjury.games.claim.expansions.magic.rules import MagicRules
from conjury.games.claim.rules.game import Claim
from conjury.games.claim.rules.state import ClaimState
from conjury.games.claim.table.faces import signed


class MagicSurvey(ExpansionSurvey):
    def __init__(self, game: Claim, first: int) -> None:
        super().__init__(game, first)
        magic = game.expansion(MagicRules)
        self.artifacts = range(first, first + len(magic.artifacts))
        values = sorted(set(magic.potions))
        self.potions = {value: self.artifacts.stop + place for place, value in enumerate(values)}
        self.size = len(self.artifacts) + len(values)
        self.watched = frozenset([game.moves.first[POTION]])
        artifacts = Family(
            id="artifacts",
            title="Artifacts",
            items=[Item(a.id, a.name, (first + a.number,), a.text) for a in magic.artifacts],
            used="Used",
            of="times dealt",
            subject="The {}",
            getting="Being dealt the {}",
            instead="in place of an average artifact",
            should_be_used=True,
        )
        potions = Family(
            id="potions",
            title="Potions",
            items=[
                Item(f"potion{value:+}", f"{signed(value)} potion", (number,))
                for value, number in self.potions.items()
            ],
            used="Drunk",
            of="times taken",
            subject="The {}",
            getting="Taking a {}",
            instead="in place of an average potion",
        )
        self.families = [artifacts, potions]

    def watch(self, state: State) -> Watch:
        assert isinstance(state, ClaimState)
        return _MagicWatch(self, state)


class _MagicWatch(Watch):
    """Every potion that is taken is either drunk or still held at the end."""

    def __init__(self, survey: MagicSurvey, state: ClaimState) -> None:
        super().__init__(state.leader)
        self.survey = survey
        self.pile = [survey.potions[value] for value in potions_of(state).face_down]
        self.face_down = list(range(len(self.pile)))  # places in that pile
        for seat, held in enumerate(artifacts_of(state).held):
            if artifacts := [survey.first + number for number in held]:
                self.draw(seat, artifacts, survey.artifacts)
                self.had += artifacts

    def before(self, state: State, seat: int, move: int) -> None:
        assert isinstance(state, ClaimState)
        if move in self.survey.watched:
            oldest = potions_of(state).owners.index(seat)
            self.used.append(self._take_potion(seat, self.face_down.pop(oldest)))

    def finish(self, state: State, moves: list[int]) -> None:
        assert isinstance(state, ClaimState)
        self.used += [self.survey.first + number for _, number, _ in artifacts_of(state).used]
        for seat, place in zip(potions_of(state).owners, self.face_down, strict=False):
            self._take_potion(seat, place)

    def _take_potion(self, seat: int, place: int) -> int:
        pile = self.pile[place:]
        self.draw(seat, pile[:1], pile)
        self.had.append(pile[0])
        return pile[0]
