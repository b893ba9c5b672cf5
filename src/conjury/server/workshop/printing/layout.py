"""Where the cards lie on a sheet. All lengths are in millimetres, and sheets.css has them too."""

from dataclasses import dataclass

from conjury.engine.errors import OptionError
from conjury.engine.wording import unknown

CARD_WIDTH, CARD_HEIGHT = 63, 88
BLEED = 3
ONE_CARD = "card"
PAPERS = {"a4": "A4", "letter": "Letter", ONE_CARD: "One card a page"}

_SIZES = {"a4": (210, 297), "letter": (215.9, 279.4)}
_MARGIN = 7  # for the marks, and for what a printer cannot reach


@dataclass(frozen=True)
class SheetLayout:
    """The cards are centred, so that mirrored rows of backs lie behind their faces."""

    paper: str
    width: float
    height: float
    bleed: int
    across: int = 1
    down: int = 1
    is_sideways: bool = False

    @property
    def cards(self) -> int:
        return self.across * self.down

    @property
    def upright_cuts(self) -> list[float]:
        return self._cuts(self.width, CARD_HEIGHT if self.is_sideways else CARD_WIDTH, self.across)

    @property
    def level_cuts(self) -> list[float]:
        return self._cuts(self.height, CARD_WIDTH if self.is_sideways else CARD_HEIGHT, self.down)

    def _cuts(self, paper: float, card: int, cards: int) -> list[float]:
        step = card + 2 * self.bleed
        first = (paper - cards * step) / 2 + self.bleed
        return sorted({round(first + n * step + at, 2) for n in range(cards) for at in (0, card)})


def layout_for(paper: str, has_bleed: bool = False) -> SheetLayout:
    """Upright cards, unless more fit sideways."""
    paper, bleed = paper.strip().lower(), BLEED if has_bleed else 0
    if paper not in PAPERS:
        raise OptionError(unknown(paper, "a size of paper", PAPERS))
    short, long = CARD_WIDTH + 2 * bleed, CARD_HEIGHT + 2 * bleed
    if paper == ONE_CARD:
        return SheetLayout(paper, short, long, bleed)
    width, height = _SIZES[paper]

    def filled(wide: int, high: int) -> SheetLayout:
        across, down = int((width - 2 * _MARGIN) // wide), int((height - 2 * _MARGIN) // high)
        return SheetLayout(paper, width, height, bleed, across, down, wide > high)

    return max(filled(short, long), filled(long, short), key=lambda layout: layout.cards)
