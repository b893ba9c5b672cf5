"""The balance report's tables of Goodies and Baddies."""

from conjury.engine.survey import Family, Watch
from conjury.games.first_class.balance import FirstClassSurvey, ModuleSurvey
from conjury.games.first_class.modules.magician.rules.goodies import use_of
from conjury.games.first_class.modules.magician.rules.state import DROP, MagicianState, magician_in
from conjury.games.first_class.rules.state import FirstClassState


class MagicianSurvey(ModuleSurvey):
    """The hand with the Goodies has a number of its own, since it is drawn in place of a Baddy."""

    def __init__(self, survey: FirstClassSurvey) -> None:
        super().__init__(survey)
        module = survey.game.modules["G"]
        assert isinstance(module, MagicianState)
        self.lucky_hand = survey.add_numbers(1)
        self.picks = (module.props.pick, module.props.pick + 1)
        survey.watched |= set(self.picks)
        for use, block in enumerate(module.props.uses):
            moves = {block.move(card): card for card in block.cards}
            survey.watched |= set(moves)
            if use != DROP:
                survey.uses |= moves
        survey.families += [
            Family(
                id="goodies",
                title="Goodies",
                items=survey.of_kind("goody"),
                used="Kept or shared",
                of="times drawn",
                subject="The Goody {}",
                getting="Drawing {}",
                instead="in place of an average Goody",
                should_be_used=True,
            ),
            Family(
                id="baddies",
                title="Baddies",
                items=survey.of_kind("baddy"),
                used="Drawn",
                of="picks with it on top of the pile",
                getting="Drawing {}",
                instead="in place of three Goodies",
                may_lead=False,
            ),
        ]

    def before(self, watch: Watch, state: FirstClassState, seat: int, move: int) -> None:
        module = magician_in(state)
        if move in self.picks:
            hands = (module.pile[0], self.lucky_hand)
            found = hands[move - self.picks[0] == module.hand]
            watch.draw(seat, (found,), hands)
            watch.had.append(hands[0])
            watch.used.append(found)
        elif use_of(module, move) >= 0 and max(module.uses) < 0:
            watch.draw(seat, module.drawn, module.props.goodies)
            watch.had += module.drawn
