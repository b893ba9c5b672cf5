"""A set as files for a printer or a virtual table, all drawn from the faces of the Cards page."""

from collections.abc import Callable

from conjury.server.workshop.printing.images import card_images, deck_sheets
from conjury.server.workshop.printing.order import PrintOrder
from conjury.server.workshop.printing.pdf import pdf_of
from conjury.server.workshop.printing.sheets import standalone_sheets

HTML, PDF, IMAGES, DECK_SHEETS = ".html", ".pdf", ".zip", ".tts.zip"

# By the ending of the file's name.
PRINT_FORMATS: dict[str, Callable[[PrintOrder], bytes]] = {
    HTML: lambda order: standalone_sheets(order).encode(),
    PDF: pdf_of,
    IMAGES: card_images,
    DECK_SHEETS: deck_sheets,
}
