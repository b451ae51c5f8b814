"""Send the real PDF to a printer, at true size."""

from PySide6.QtCore import QMarginsF, QRectF, QSizeF
from PySide6.QtGui import QPageLayout, QPageSize, QPainter
from PySide6.QtPrintSupport import QPrinter

from rondelle.base import pdfium
from rondelle.base.errors import RondelleError
from rondelle.base.progress import Progress, silent
from rondelle.deck.model import Deck
from rondelle.gui.widgets import painting

DPI = 450


def printer_for(deck: Deck) -> QPrinter:
    from rondelle.export.sheets import document

    printer = QPrinter(QPrinter.PrinterMode.HighResolution)
    printer.setDocName(deck.settings.title or "Rondelle")
    if size := deck.settings.paper.size:
        orientation = QPageLayout.Orientation.Landscape if size[0] > size[1] else QPageLayout.Orientation.Portrait
        printer.setPageLayout(
            QPageLayout(QPageSize(QSizeF(*sorted(size)), QPageSize.Unit.Millimeter), orientation, QMarginsF())
        )
    if document.is_two_sided(deck):
        mode = QPrinter.DuplexMode
        printer.setDuplex(mode.DuplexLongSide if deck.settings.duplex == "long" else mode.DuplexShortSide)
    return printer


def print_pdf(pdf: bytes, printer: QPrinter, progress: Progress = silent) -> None:
    """Each page is centred on the paper and never scaled, so backs stay behind their fronts."""
    sizes = pdfium.page_sizes(pdf)
    pages = range(len(sizes))[max(printer.fromPage(), 1) - 1 : printer.toPage() or None]
    printer.setFullPage(True)
    painter = QPainter()
    if not painter.begin(printer):
        raise RondelleError("The printer could not be started.", "Export a PDF, and print that at actual size.")
    try:
        for done, number in enumerate(pages):
            progress("writing", done, len(pages))
            if done:
                printer.newPage()
            place = QRectF(0, 0, *(points / 72 * printer.resolution() for points in sizes[number]))
            place.moveCenter(printer.paperRect(QPrinter.Unit.DevicePixel).center())
            painter.drawImage(place, painting.to_qt(pdfium.render(pdf, number, dpi=DPI)))
    except BaseException:
        printer.abort()
        raise
    finally:
        painter.end()
