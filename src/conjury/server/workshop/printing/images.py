"""Cards as PNG files: one for each card, or deck sheets for Tabletop Simulator."""

import io
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import replace
from functools import lru_cache
from itertools import pairwise
from math import ceil
from typing import TYPE_CHECKING
from zipfile import ZipFile

from PIL import Image

from conjury.cardfiles.export import as_csv
from conjury.server.workshop.printing.layout import ONE_CARD, layout_for
from conjury.server.workshop.printing.order import PrintOrder
from conjury.server.workshop.printing.pdf import document_of
from conjury.server.workshop.printing.sheets import card_pages

if TYPE_CHECKING:
    from pypdfium2 import PdfDocument

DPI = 300
# Tabletop Simulator's templates are 10 by 7, and it advises images of at most 4,096 pixels a side.
MOST_ACROSS, MOST_DOWN, MOST_PIXELS = 10, 7, 4096
_DECK_COLUMNS = ("face", "back", "unique backs", "width", "height", "number")


class CardPainter:
    """Draws by page number: the order's designs come first, and `back_pages` has the backs."""

    def __init__(self, order: PrintOrder, document: "PdfDocument", width: int) -> None:
        self._document = document
        self.size = (width, round(width * order.layout.height / order.layout.width))
        backs = dict.fromkeys(design.back for design in order.designs)
        self.back_pages = {back: page for page, back in enumerate(backs, len(order.designs))}
        self.draw = lru_cache(maxsize=8)(self._draw)

    def _draw(self, number: int) -> Image.Image:
        with closing(self._document[number]) as page:
            image: Image.Image = page.render(scale=self.size[0] / page.get_width()).to_pil()
        return image.convert("RGB").crop((0, 0, *self.size))


@contextmanager
def _painter(order: PrintOrder, has_bleed: bool, width: int = 0) -> Iterator[CardPainter]:
    """With no `width` in pixels, it draws at `DPI`."""
    order = replace(order, layout=layout_for(ONE_CARD, has_bleed))
    with closing(document_of(card_pages(order), order.layout)) as document:
        yield CardPainter(order, document, width or round(order.layout.width / 25.4 * DPI))


def card_images(order: PrintOrder) -> bytes:
    """A zip with each face and each back once, and a list of their copies and pairs."""
    file, rows = io.BytesIO(), []
    with _painter(order, bool(order.layout.bleed)) as painter, ZipFile(file, "w") as archive:
        backs = {
            back: f"backs/{number}-{_file_name(f'{back.pile} {back.note}', 'deck')}.png"
            for number, back in enumerate(painter.back_pages if order.backs else (), 1)
        }
        for back, name in backs.items():
            archive.writestr(name, _png(painter.draw(painter.back_pages[back])))
        for page, design in enumerate(order.designs):
            name = f"faces/{page + 1:03}-{_file_name(design.title, 'card')}.png"
            archive.writestr(name, _png(painter.draw(page)))
            row = {"card": design.title, "copies": str(design.copies), "face": name}
            rows.append(row | {"back": backs.get(design.back, "")})
        archive.writestr("copies.csv", as_csv(rows, list(rows[0])).encode("utf-8-sig"))
    return file.getvalue()


def deck_sheets(order: PrintOrder) -> bytes:
    """A zip with each pile's sheets and backs, and the settings for each as a custom deck."""
    piles: dict[str, list[int]] = defaultdict(list)
    for page, design in enumerate(order.designs):
        piles[design.back.pile] += [page] * design.copies
    file = io.BytesIO()
    rows: list[dict[str, str]] = []
    with _painter(order, False, MOST_PIXELS // MOST_ACROSS) as painter, ZipFile(file, "w") as zip_:
        for pile, cards in piles.items():
            for faces in _shared_out(cards):
                name = f"{len(rows) + 1:02}-{_file_name(pile, 'deck')}"
                backs = [painter.back_pages[order.designs[page].back] for page in faces]
                grid, is_unique = grid_for(len(faces)), len(set(backs)) > 1
                back = _sheet(painter, backs, backs[0]) if is_unique else painter.draw(backs[0])
                zip_.writestr(f"{name}-faces.png", _png(_sheet(painter, faces, backs[0])))
                zip_.writestr(f"{name}-back.png", _png(back))
                files = (f"{name}-faces.png", f"{name}-back.png")
                cells = (*files, "yes" if is_unique else "no", *grid, len(faces))
                rows.append(dict(zip(_DECK_COLUMNS, map(str, cells), strict=True)))
        zip_.writestr("decks.csv", as_csv(rows, _DECK_COLUMNS).encode("utf-8-sig"))
    return file.getvalue()


def grid_for(cards: int) -> tuple[int, int]:
    """Places across and down, at least two each way. The last is for a card that is hidden."""
    down = max(2, ceil((cards + 1) / MOST_ACROSS))
    return max(2, ceil((cards + 1) / down)), down


def _shared_out(cards: list[int]) -> list[list[int]]:
    """Evenly, so that no sheet is left with a single card."""
    sheets = ceil(len(cards) / (MOST_ACROSS * MOST_DOWN - 1))
    ends = [len(cards) * number // sheets for number in range(sheets + 1)]
    return [cards[start:end] for start, end in pairwise(ends)]


def _sheet(painter: CardPainter, pages: Sequence[int], hidden: int) -> Image.Image:
    (across, down), (width, height) = grid_for(len(pages)), painter.size
    sheet = Image.new("RGB", (across * width, down * height))
    for place, page in [*enumerate(pages), (across * down - 1, hidden)]:
        sheet.paste(painter.draw(page), (place % across * width, place // across * height))
    return sheet


def _png(image: Image.Image) -> bytes:
    file = io.BytesIO()
    image.save(file, "PNG", dpi=(DPI, DPI), compress_level=3)
    return file.getvalue()


def _file_name(title: str, fallback: str) -> str:
    words = re.findall(r"[^\W_]+", title.lower().replace("\N{MINUS SIGN}", "minus "))
    return "-".join(words)[:40] or fallback
