"""The sheets as a PDF, with pages of exactly the paper's size."""

import io
from contextlib import closing
from typing import TYPE_CHECKING

from conjury.server.workshop.printing.chromium import printed_by_browser
from conjury.server.workshop.printing.layout import ONE_CARD, SheetLayout
from conjury.server.workshop.printing.order import PrintOrder
from conjury.server.workshop.printing.sheets import standalone_sheets

if TYPE_CHECKING:
    from pypdfium2 import PdfDocument

POINTS_PER_MM = 72 / 25.4
_SPARE = 2  # millimetres


def pdf_of(order: PrintOrder) -> bytes:
    file = io.BytesIO()
    with closing(document_of(standalone_sheets(order, oversized=True), order.layout)) as document:
        document.save(file)
    return file.getvalue()


def document_of(html: str, layout: SheetLayout) -> "PdfDocument":
    """A browser rounds a page's size, which would shift the backs, so it prints on larger ones."""
    content = printed_by_browser(html, layout.width + _SPARE, layout.height + _SPARE)
    from pypdfium2 import PdfDocument

    document = PdfDocument(content)
    width, height, bleed = (
        mm * POINTS_PER_MM for mm in (layout.width, layout.height, layout.bleed)
    )
    for page in document:
        top = page.get_mediabox()[3]
        page.set_mediabox(0, top - height, width, top)
        if layout.paper == ONE_CARD:
            page.set_bleedbox(0, top - height, width, top)
            page.set_trimbox(bleed, top - height + bleed, width - bleed, top - bleed)
        page.close()
    return document
