"""Which figures are clear: those whose interval, widened for every comparison in the report,
still excludes the value at which there is nothing to say."""

from collections.abc import Iterator

from conjury.lab.balance.batch_job import BatchJob, Totals
from conjury.lab.balance.estimates import RISK, Estimator
from conjury.lab.balance.measures import SPREADS, MeasureKey, Measures

RARELY_USED = 0.05
_OFTEN_STALLED = 0.01


class Significance:
    """With nothing to find, at most `RISK` of reports call anything clear (Bonferroni).

    `nulls` has each set's tested measures, and `compared` those whose change is tested.
    """

    def __init__(self, job: BatchJob, totals: Totals) -> None:
        self.measures = job.measures
        self.nulls = [dict(_nulls(measures)) for measures in job.measures]
        self.compared = [] if totals.paired is None else list(filter(self._compares, job.shared))
        self.comparisons = sum(map(len, self.nulls)) + len(self.compared)
        self.usual = Estimator(job, totals, RISK)
        self.strict = Estimator(job, totals, RISK / self.comparisons)

    def margin(self, which: int, key: MeasureKey) -> float:
        """How far the widened interval lies beyond the null. It is above 0 if clear."""
        null, wide = self.nulls[which].get(key), self.strict.of(which, key)
        if null is None or wide is None:
            return 0.0
        if key.measure == "rate":
            return null - wide.high
        return wide.low - null if key.measure == "stalled" else wide.beyond(null)

    def change_margin(self, key: MeasureKey) -> float:
        change = self.strict.change(key)
        return 0.0 if change is None else change.beyond(0)

    def _compares(self, key: MeasureKey) -> bool:
        if key.measure in ("wins", "effect", "stalled"):
            return key in self.nulls[0]
        return key.measure in ("uses", "shared", *SPREADS)


def _nulls(measures: Measures) -> Iterator[tuple[MeasureKey, float]]:
    survey = measures.survey
    for place in range(1 if survey.sides == 2 else survey.sides):
        yield MeasureKey("wins", item=str(place)), 1 / survey.sides
    if survey.stalled:
        yield MeasureKey("stalled"), _OFTEN_STALLED
    for family, item in measures.items:
        if family.getting:
            yield MeasureKey("effect", family.id, item.id), 0.0
        if family.should_be_used:
            yield MeasureKey("rate", family.id, item.id), RARELY_USED
