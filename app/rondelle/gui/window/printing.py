"""Send the real PDF to a printer, at true size."""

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
PAPER_WITHIN = 2  # mm: drivers round their papers' sizes


class Printout(NamedTuple):
    """One page, drawn and waiting."""

    size: QSizeF  # in mm
    pixels: tuple[int, int]
    rgb: Blob  # deflated


def printer_for(deck: Deck) -> QPrinter:
    from rondelle.export.sheets import document

    printer = QPrinter(QPrinter.PrinterMode.HighResolution)
    printer.setDocName(deck.settings.title or "Rondelle")
    printer.setFullPage(True)
    # Not as one layout, which Windows and macOS refuse whole if they dislike its margins.
    if size := deck.settings.paper.size:
        printer.setPageSize(QPageSize(QSizeF(*sorted(size)), QPageSize.Unit.Millimeter))
        way = QPageLayout.Orientation
        printer.setPageOrientation(way.Landscape if size[0] > size[1] else way.Portrait)
    if document.is_two_sided(deck):
        mode = QPrinter.DuplexMode
        printer.setDuplex(mode.DuplexLongSide if deck.settings.duplex == "long" else mode.DuplexShortSide)
    return printer


def drawn(pdf: bytes, printer: QPrinter, progress: Progress = silent, on_labels: bool = False) -> list[Printout]:
    """All is drawn before anything is sent, since Windows and macOS print what they have even of a cancelled job."""
    sizes = [QSizeF(*points) * (units.INCH / 72) for points in pdfium.page_sizes(pdf)]
    numbers = range(len(sizes))[max(printer.fromPage(), 1) - 1 : printer.toPage() or None]
    if not numbers:
        raise RondelleError("The deck has no page {number}.", "Choose other pages.", number=printer.fromPage())
    for number in numbers:
        _require_room(sizes[number], _paper(printer), on_labels)
    pages = []
    for done, number in enumerate(numbers):
        progress("writing", done, len(numbers))
        image = pdfium.render(pdf, number, dpi=DPI)
        pages.append(Printout(sizes[number], image.size, Blob(zlib.compress(image.tobytes("raw", "RGB"), 1))))
    return pages


def send(pages: Sequence[Printout], printer: QPrinter) -> None:
    """Each page is centred on the paper and never scaled, so backs stay behind their fronts."""
    printer.setFullPage(True)
    painter = QPainter()
    if not painter.begin(printer):
        raise RondelleError("The printer could not be started.", "Export a PDF, and print that at actual size.")
    try:
        for done, (size, (width, height), rgb) in enumerate(pages):
            if done:
                printer.newPage()
            content = zlib.decompress(rgb.read())
            place = QRectF(0, 0, size.width(), size.height())
            painter.resetTransform()
            painter.translate(printer.paperRect(QPrinter.Unit.DevicePixel).center())
            painter.scale(*[printer.resolution() / units.INCH] * 2)
            painter.rotate(0 if _fits(size, _paper(printer)) else -90)
            image = QImage(content, width, height, 3 * width, QImage.Format.Format_RGB888)
            painter.drawImage(place.translated(-place.center()), image)
    except BaseException:
        printer.abort()
        raise
    finally:
        painter.end()


def _paper(printer: QPrinter) -> QSizeF:
    return printer.paperRect(QPrinter.Unit.Millimeter).size()


def _fits(page: QSizeF, paper: QSizeF) -> bool:
    return page.width() <= paper.width() + PAPER_WITHIN and page.height() <= paper.height() + PAPER_WITHIN


def _require_room(page: QSizeF, paper: QSizeF, on_labels: bool) -> None:
    """The dialog may have changed the paper, and a printer may not have the one that was asked for."""
    if not any(_fits(way, paper) and (not on_labels or _fits(paper, way)) for way in (page, page.transposed())):
        raise RondelleError(
            "Nothing was printed: the printer is set to paper of {paper} mm, and the deck needs {page} mm.",
            "Choose that size in the print dialog, or give the deck the printer's paper{how}.",
            paper=f"{paper.width():.0f} × {paper.height():.0f}",
            page=f"{page.width():.0f} × {page.height():.0f}",
            how=Hint("paper"),
        )
