"""Send the pages of the real PDF to a printer, at true size."""

import zlib
from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QRectF, QSizeF
from PySide6.QtGui import QImage, QPageLayout, QPageSize, QPainter
from PySide6.QtPrintSupport import QPrinter

from rondelle.base import pdfium, units
from rondelle.base.blobs import Blob
from rondelle.base.errors import RondelleError
from rondelle.base.messages import Hint
from rondelle.base.progress import Progress, silent
from rondelle.deck.model import Deck

DPI = 450
MM_PER_POINT = units.INCH / 72
PAPER_TOLERANCE_MM = 2  # drivers round their papers' sizes


class RenderedPage(NamedTuple):
    """One page as pixels, waiting to be sent."""

    size_mm: QSizeF
    size_pixels: tuple[int, int]
    compressed_rgb: Blob


def printer_for(deck: Deck) -> QPrinter:
    """Return the default printer, set to the deck's paper and to both sides if it has backs."""
    from rondelle.export.sheets import document

    printer = QPrinter(QPrinter.PrinterMode.HighResolution)
    printer.setDocName(deck.settings.title or "Rondelle")
    printer.setFullPage(True)
    if deck.settings.paper.size:
        _set_paper(printer, *deck.settings.paper.size)
    if document.is_two_sided(deck):
        if deck.settings.duplex == "long":
            printer.setDuplex(QPrinter.DuplexMode.DuplexLongSide)
        else:
            printer.setDuplex(QPrinter.DuplexMode.DuplexShortSide)
    return printer


def render_pages(
    pdf: bytes, printer: QPrinter, progress: Progress = silent, on_labels: bool = False
) -> list[RenderedPage]:
    """Render the pages that the print dialog asked for, or raise if they do not suit the printer's paper.

    All are rendered before any is sent, since Windows and macOS print what they have even of a cancelled job.
    """
    sizes = [QSizeF(*points) * MM_PER_POINT for points in pdfium.page_sizes(pdf)]
    indices = _chosen_pages(printer, len(sizes))
    for index in indices:
        _require_suitable_paper(sizes[index], _paper_size(printer), on_labels)
    pages = []
    for done, index in enumerate(indices):
        progress("writing", done, len(indices))
        image = pdfium.render(pdf, index, dpi=DPI)
        compressed = zlib.compress(image.tobytes("raw", "RGB"), level=1)
        pages.append(RenderedPage(sizes[index], image.size, Blob(compressed)))
    return pages


def send(pages: Sequence[RenderedPage], printer: QPrinter) -> None:
    """Print the pages as one job."""
    printer.setFullPage(True)
    painter = QPainter()
    if not painter.begin(printer):
        raise RondelleError("The printer could not be started.", "Export a PDF, and print that at actual size.")
    try:
        for index, page in enumerate(pages):
            if index > 0:
                printer.newPage()
            _paint_page(painter, page, printer)
    except BaseException:
        printer.abort()
        raise
    finally:
        painter.end()


def _set_paper(printer: QPrinter, width: float, height: float) -> None:
    # Size and orientation are set apart. Windows and macOS refuse a whole page layout if they dislike its margins.
    upright = QSizeF(min(width, height), max(width, height))
    printer.setPageSize(QPageSize(upright, QPageSize.Unit.Millimeter))
    if width > height:
        printer.setPageOrientation(QPageLayout.Orientation.Landscape)
    else:
        printer.setPageOrientation(QPageLayout.Orientation.Portrait)


def _chosen_pages(printer: QPrinter, page_count: int) -> range:
    """Return the indices of the pages to print. Qt counts pages from 1, and gives 0 where no limit was set."""
    first = max(printer.fromPage(), 1)
    last = min(printer.toPage() or page_count, page_count)
    if first > last:
        raise RondelleError("The deck has no page {number}.", "Choose other pages.", number=printer.fromPage())
    return range(first - 1, last)


def _paint_page(painter: QPainter, page: RenderedPage, printer: QPrinter) -> None:
    """Paint a page centred on the paper and never scaled, so that backs stay behind their fronts."""
    width, height = page.size_pixels
    rgb = zlib.decompress(page.compressed_rgb.read())
    image = QImage(rgb, width, height, 3 * width, QImage.Format.Format_RGB888)

    dots_per_mm = printer.resolution() / units.INCH
    painter.resetTransform()
    painter.translate(printer.paperRect(QPrinter.Unit.DevicePixel).center())
    painter.scale(dots_per_mm, dots_per_mm)
    if not _fits_within(page.size_mm, _paper_size(printer)):
        painter.rotate(-90)
    place = QRectF(0, 0, page.size_mm.width(), page.size_mm.height())
    painter.drawImage(place.translated(-place.center()), image)


def _paper_size(printer: QPrinter) -> QSizeF:
    return printer.paperRect(QPrinter.Unit.Millimeter).size()


def _fits_within(inner: QSizeF, outer: QSizeF) -> bool:
    return inner.width() <= outer.width() + PAPER_TOLERANCE_MM and inner.height() <= outer.height() + PAPER_TOLERANCE_MM


def _require_suitable_paper(page: QSizeF, paper: QSizeF, on_labels: bool) -> None:
    """Raise unless the page fits the paper either way round. For labels, the paper must not be larger either.

    The dialog may have changed the paper, and a printer may not have the one that was asked for.
    """
    for turned in (page, page.transposed()):
        is_paper_larger = not _fits_within(paper, turned)
        if _fits_within(turned, paper) and not (on_labels and is_paper_larger):
            return
    raise RondelleError(
        "Nothing was printed: the printer is set to paper of {paper} mm, and the deck needs {page} mm.",
        "Choose that size in the print dialog, or give the deck the printer's paper{how}.",
        paper=f"{paper.width():.0f} × {paper.height():.0f}",
        page=f"{page.width():.0f} × {page.height():.0f}",
        how=Hint("paper"),
    )
