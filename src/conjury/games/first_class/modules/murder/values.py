"""What evidence is worth to the bots: the fear of arrest, in points."""

from __future__ import annotations

from math import exp, log, sqrt
from typing import Final

from conjury.engine.core.assessor import FigureWriter
from conjury.games.first_class.bots.appraisal import NEVER, UNKNOWN, Appraisal, ModuleValues
from conjury.games.first_class.modules.murder.rules.evidence import can_move_token
from conjury.games.first_class.modules.murder.rules.state import (
    DESTROYED,
    EVIDENCE,
    FACES,
    MURDERERS_REWARD,
    MURDERERS_TOKENS,
    PILE,
    UNSEEN,
    MurderState,
    murder_in,
)
from conjury.games.first_class.rules.state import NOBODY, ROUNDS, FirstClassState

# The points that multiply a seat's chance of the highest score by e. They turn a chance of going
# free into points. The murderer's 20 multiply it by about 1.4.
POINTS_PER_LOG_CHANCE: Final = 60.0
# The tokens that a player gains or loses in a round.
TOKENS_PER_ROUND: Final = 0.4
# How far above the average of a hand its worst token is.
WORST_TOKEN: Final = 0.8
# What a rival's arrest is worth, for each point by which that rival leads the other rivals.
GRUDGE: Final = 0.4


class Suspicion:
    """Everyone's fingerprints at the arrest, as a mean and a variance, less the murderer's two."""

    def __init__(self, state: FirstClassState) -> None:
        self.props = murder_in(state).props
        self.means = [0.0] * len(state.boards)
        rounds_left = ROUNDS - state.round + 1 - state.turns_done / (3.0 * len(state.boards))
        drift = TOKENS_PER_ROUND * (self.props.variance + self.props.mean * self.props.mean)
        self.variances = [0.05 + drift * max(0.0, rounds_left)] * len(state.boards)

    def risk(self, seat: int, murderer: int) -> float:
        """The chance that the seat is arrested, if that is the murderer."""
        lead, spread = self._final(seat, murderer)
        lead += 0.5 if seat == murderer else -0.5  # a tie goes against the murderer alone
        chance = 1.0
        for other in range(len(self.means)):
            if other != seat:
                mean, variance = self._final(other, murderer)
                gap = 1.7 * (lead - mean) / sqrt(spread + variance)  # logistic, for the normal
                chance /= 1.0 + exp(min(30.0, -gap))
        return chance

    def _final(self, seat: int, murderer: int) -> tuple[float, float]:
        extra = MURDERERS_TOKENS if seat == murderer else 0
        return (
            self.means[seat] + extra * self.props.mean,
            self.variances[seat] + extra * self.props.variance,
        )


class OwnSuspicion(Suspicion):
    """As one seat judges it, from the tokens that it has seen."""

    def __init__(self, appraisal: Appraisal) -> None:
        super().__init__(appraisal.state)
        module, seat = murder_in(appraisal.state), appraisal.seat
        self.appraisal = appraisal
        self.seat = seat
        self.is_murderer = module.murderer == seat
        self._follow_the_tokens(module)

    def _follow_the_tokens(self, module: MurderState) -> None:
        held = [0] * len(self.means)
        for each in module.history:
            seen = each.prints_for(self.seat)
            prints = self.props.mean if seen == UNSEEN else float(seen)
            if each.source != PILE:
                if seen == UNSEEN:
                    prints = _worst_of(self.means[each.source], held[each.source])
                held[each.source] -= 1
                left = self.means[each.source] - prints
                self.means[each.source] = max(0.0, left) if held[each.source] else 0.0
            if each.target != DESTROYED:
                held[each.target] += 1
                self.means[each.target] += prints
        for other in range(len(held)):
            if other != self.seat:
                self.variances[other] += 0.8 * held[other] * self.props.variance

    def _risk_of(self, seat: int) -> float:
        if self.is_murderer:
            return self.risk(seat, self.seat)
        chance = 0.0
        for murderer in range(len(self.means)):
            if murderer != self.seat:
                chance += self.risk(seat, murderer)
        return chance / (len(self.means) - 1)

    def _safety(self) -> float:
        return POINTS_PER_LOG_CHANCE * log(1.03 - self._risk_of(self.seat))

    def gain(self, prints: float, target: int) -> float:
        """Of getting rid of so many fingerprints, to a seat or not. Drawing is the opposite."""
        before, means = self._safety(), self.means
        self.means = means.copy()
        self.means[self.seat] -= prints
        if target >= 0:
            self.means[target] += prints
        gain = self._safety() - before
        self.means = means
        return gain

    def grudge(self, prints: float, target: int) -> float:
        """Fingerprints do more good on the rival who would otherwise win."""
        state, rivals = self.appraisal.state, len(self.means) - 1
        lead = 0.0
        for other in range(len(self.means)):
            if other != self.seat:
                trains = state.train_points(other, 0) + state.train_points(other, 1)
                standing = state.boards[other].points + self.appraisal.scorings * trains
                lead += standing * ((1.0 if other == target else 0.0) - 1.0 / rivals)
        before = self._risk_of(target)
        self.means[target] += prints
        added = self._risk_of(target) - before
        self.means[target] -= prints
        return GRUDGE * lead * added


def _worst_of(prints: float, tokens: int) -> float:
    return min(prints, FACES - 1.0, prints / tokens + (WORST_TOKEN if tokens > 1 else 0.0))


class MurderValues(ModuleValues):
    def card(self, appraisal: Appraisal, card: int) -> float:
        state, seat = appraisal.state, appraisal.seat
        face = state.rules.cards[card]
        if face.kind != EVIDENCE:
            return UNKNOWN
        worth = appraisal.effects(face.effects, False)
        if not can_move_token(state, seat, face.sign):
            return worth
        module, suspicion = murder_in(state), OwnSuspicion(appraisal)
        if face.sign == "take":
            return worth + suspicion.gain(-module.props.mean, PILE)
        worst = float(module.hands[seat][-1])
        if face.sign == "destroy":
            return worth + suspicion.gain(worst, DESTROYED)
        rivals = [other for other in range(len(state.boards)) if other != seat]
        return worth + max([suspicion.gain(worst, other) for other in rivals])

    def move(self, appraisal: Appraisal, move: int) -> float:
        module = murder_in(appraisal.state)
        if not module.props.plant <= move < module.props.destroy + FACES:
            return UNKNOWN
        target, prints = divmod(move - module.props.plant, FACES)
        if prints < module.hands[appraisal.seat][-1]:
            return NEVER
        if module.props.is_destroy(move):
            return 0.0
        suspicion = OwnSuspicion(appraisal)
        return suspicion.gain(float(prints), target) + suspicion.grudge(float(prints), target)

    def total(self, appraisal: Appraisal, worth: float) -> float:
        """The reward counts in full, since the score of an arrested murderer does not matter."""
        is_murderer = murder_in(appraisal.state).murderer == appraisal.seat
        return worth + MURDERERS_REWARD if is_murderer else worth

    def describe(self, appraisal: Appraisal, figures: FigureWriter) -> None:
        module = murder_in(appraisal.state)
        figures.flag("murderer", module.murderer == appraisal.seat)
        figures.put("tokens", float(len(module.hands[appraisal.seat])))
        figures.put("fingerprints", float(sum(module.hands[appraisal.seat])))

    def chance_of_bar(self, state: FirstClassState, seat: int) -> float:
        module = murder_in(state)
        if module.murderer == NOBODY:
            return 0.0
        suspicion = Suspicion(state)
        suspicion.means = [float(sum(hand)) for hand in module.hands]
        return suspicion.risk(seat, module.murderer)
