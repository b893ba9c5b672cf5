"""Rendering for a server: in another process, one file at a time, within the host's limits."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial

from conjury.cardfiles import format_of
from conjury.engine import ConjuryError
from conjury.engine.catalog import find_box
from conjury.server.jobs import JobFailure, JobQueue
from conjury.server.refusal import Refusal
from conjury.server.settings import Limits
from conjury.server.workshop.printing import PRINT_FORMATS
from conjury.server.workshop.printing.layout import layout_for
from conjury.server.workshop.printing.order import PrintOrder, printed_cards


@dataclass(frozen=True)
class PrintRequest:
    """An order as plain data, which can go to another process. It skips the groups `left_out`."""

    game: str
    rows: list[object]
    paper: str
    bleed: bool
    backs: bool
    plain: bool
    left_out: Sequence[str]
    pictures: Mapping[str, bytes] = field(default_factory=dict)

    def order(self) -> PrintOrder:
        box, layout = find_box(self.game), layout_for(self.paper, self.bleed)
        designs = printed_cards(box, format_of(box).open(self.rows))
        designs = [design for design in designs if design.group not in self.left_out]
        if not designs:
            raise Refusal(422, "Every group of cards is left out, so there is nothing to print.")
        return PrintOrder(box, designs, layout, self.backs, self.plain, self.pictures)


class Printer:
    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self._jobs = JobQueue("printing", 1)

    async def render(self, request: PrintRequest, ending: str, cards: int, person: str) -> bytes:
        limits = self._limits
        if cards > limits.print_cards:
            raise Refusal(
                413,
                f"That is {cards} cards, and this server prints {limits.print_cards} at a time.",
            )
        if self._jobs.waiting_for(person):
            raise Refusal(429, "Another file is being made for you. Wait until that one is done.")
        if self._jobs.waiting >= limits.print_queue:
            raise Refusal(429, f"The server is at its limit of {limits.print_queue} print jobs.")
        try:
            job = partial(_render, request, ending)
            outcome = await self._jobs.run(job, limits.print_seconds, person)
        except JobFailure as failure:
            raise Refusal(503, f"The file was not made: {failure}. Try fewer cards.") from None
        if isinstance(outcome, str):
            raise Refusal(503, outcome)
        return outcome

    def close(self) -> None:
        self._jobs.close()


def _render(request: PrintRequest, ending: str) -> bytes | str:
    """The file, or why there is none: a queue passes on no error's message."""
    try:
        return PRINT_FORMATS[ending](request.order())
    except ConjuryError as error:
        return str(error)
