"""Send the pages of the real PDF to a printer, at true size."""

import itertools
import sys
import zlib
from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QRectF, QSizeF
from PySide6.QtGui import QImage, QPageLayout, QPageSize, QPainter
from PySide6.QtPrintSupport import QPrintEngine, QPrinter

from rondelle.base import pdfium, units
from rondelle.base.blobs import Blob
from rondelle.base.errors import RondelleError
from rondelle.base.files import portable_name
from rondelle.base.messages import Hint
from rondelle.base.progress import Progress, silent
from rondelle.deck.model import Deck

DPI = 450
MM_PER_POINT = units.INCH / 72
PAPER_TOLERANCE_MM = 2  # drivers round their papers' sizes
CUPS_OPTIONS = QPrintEngine.PrintEnginePropertyKey(0xFE00)  # PPK_CupsOptions in Qt's source


class RenderedPage(NamedTuple):
    """One page as pixels, waiting to be sent."""

    size_mm: QSizeF
    size_pixels: tuple[int, int]
    compressed_rgb: Blob


def printer_for(deck: Deck) -> QPrinter:
    """Return the default printer, set to the deck's paper and to both sides if it has backs."""
    from rondelle.export.sheets import document

    printer = QPrinter(QPrinter.PrinterMode.HighResolution)
    printer.setDocName(portable_name(deck.settings.title or "Rondelle"))  # macOS names the file for Preview so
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


def send(pages: Sequence[RenderedPage], printer: QPrinter, is_two_sided: bool = False) -> None:
    """Print the pages as one job. `is_two_sided` tells how they are meant, for a file, which has no such setting."""
    if printer.outputFormat() == QPrinter.OutputFormat.NativeFormat:
        is_two_sided = printer.duplex() != QPrinter.DuplexMode.DuplexNone
    printer.setFullPage(True)
    if _is_reversed(printer) and _is_chosen_by_cups(printer):  # reversed here, the wrong pages would be picked
        options = _cups_options(printer) | {"outputorder": "reverse"}
        printer.printEngine().setProperty(CUPS_OPTIONS, list(itertools.chain(*options.items())))
    painter = QPainter()
    if not painter.begin(printer):
        raise RondelleError("The printer could not be started.", "Export a PDF, and print that at actual size.")
    try:
        for index, page in enumerate(_put_in_order(pages, printer, sides=2 if is_two_sided else 1)):
            if index > 0:
                printer.newPage()
            if page:
                _paint_page(painter, page, printer)
    except BaseException:
        printer.abort()
        raise
    finally:
        painter.end()


def has_all_pages(printer: QPrinter) -> bool:
    """Return whether the dialog asked for the whole document."""
    return printer.pageRanges().isEmpty() and not _is_chosen_by_cups(printer)


def is_opened_at_once(printer: QPrinter) -> bool:
    """Return whether the job must be written before the event loop runs again.

    For "Open in Preview", Qt's dialog on macOS names a file, and has it opened on the loop's next pass.
    """
    return sys.platform == "darwin" and bool(printer.outputFileName())


def _set_paper(printer: QPrinter, width: float, height: float) -> None:
    # Size and orientation are set apart. Windows and macOS refuse a whole page layout if they dislike its margins.
    upright = QSizeF(min(width, height), max(width, height))
    printer.setPageSize(QPageSize(upright, QPageSize.Unit.Millimeter))
    if width > height:
        printer.setPageOrientation(QPageLayout.Orientation.Landscape)
    else:
        printer.setPageOrientation(QPageLayout.Orientation.Portrait)


def _chosen_pages(printer: QPrinter, page_count: int) -> list[int]:
    """Return the indices of the pages to send. Qt counts pages from 1."""
    ranges = printer.pageRanges()
    if ranges.isEmpty() or "page-ranges" in _cups_options(printer):
        return list(range(page_count))
    indices = [index for index in range(page_count) if ranges.contains(index + 1)]
    if not indices:
        raise RondelleError("The deck has no page {number}.", "Choose other pages.", number=printer.fromPage())
    return indices


def _put_in_order(pages: Sequence[RenderedPage], printer: QPrinter, sides: int) -> list[RenderedPage | None]:
    """Return the pages in the order and with the copies that the dialog asked for. None is a blank side.

    Qt leaves the order to the program, and the copies too when it writes a file. Whole sheets are moved, so that each
    back stays behind its front. On Windows and macOS the driver reverses a job, and Qt never asks for that.
    """
    sheets = list(itertools.zip_longest(*(pages[side::sides] for side in range(sides))))
    if _is_reversed(printer) and not _is_chosen_by_cups(printer):
        sheets.reverse()
    copies = 1 if printer.supportsMultipleCopies() else printer.copyCount()
    if printer.collateCopies():
        sheets *= copies
    else:
        sheets = [sheet for sheet in sheets for _ in range(copies)]
    in_order = [page for sheet in sheets for page in sheet]
    return in_order if in_order[-1] else in_order[:-1]


def _is_reversed(printer: QPrinter) -> bool:
    return printer.pageOrder() == QPrinter.PageOrder.LastPageFirst


def _cups_options(printer: QPrinter) -> dict[str, str]:
    """Return what Qt's dialog has left for CUPS to do. There is nothing on another system, or for a file."""
    names_and_values = printer.printEngine().property(CUPS_OPTIONS) or []
    return dict(zip(names_and_values[::2], names_and_values[1::2]))


def _is_chosen_by_cups(printer: QPrinter) -> bool:
    """Return whether CUPS picks some of the pages that are sent, such as the even ones, by their places in the job."""
    options = _cups_options(printer)
    return "page-ranges" in options or options.get("page-set", "all") != "all"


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
