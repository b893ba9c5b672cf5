"""What is to be printed, and how."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from conjury.cardfiles import CardSheet, format_of
from conjury.cardfiles.design import Design
from conjury.engine import Json
from conjury.engine.box import Box
from conjury.engine.errors import CardFileError
from conjury.server.workshop.faces import design_of
from conjury.server.workshop.printing.layout import SheetLayout


@dataclass(frozen=True)
class PrintOrder:
    """`pictures` are the designer's own, cleaned, by their `art` cells. `plain` saves ink."""

    box: Box
    designs: Sequence[Design]
    layout: SheetLayout
    backs: bool = False
    plain: bool = False
    pictures: Mapping[str, bytes] = field(default_factory=dict)

    @property
    def cards(self) -> int:
        return sum(design.copies for design in self.designs)

    @property
    def sheets(self) -> int:
        return -(-self.cards // self.layout.cards)


def printed_cards(box: Box, sheet: CardSheet, options: Json | None = None) -> list[Design]:
    """The set's cards, and the others that the game needs with these options, or with any.

    The set need not be playable, so that a few new cards can be printed by themselves.
    """
    pairs = zip(format_of(box).read(sheet), sheet.check(), strict=True)
    # A sound row that gives no card is a heading.
    cards = [(card, design_of(box, card, cells)) for card, cells in pairs if card is not None]
    designs = box.components(cards, options or {}) if box.components else [d for _, d in cards]
    if not any(design.copies for design in designs):
        raise CardFileError(f"{sheet.name} has nothing to print: every row has 0 copies.")
    return [design for design in designs if design.copies]
