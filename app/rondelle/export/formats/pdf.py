"""Paint pages as a PDF, in two steps.

First reportlab draws the pages and embeds the font (`pdf_painter.py`). It only names each piece of art. Then pikepdf
adds each piece once, however many pages show it (`pdf_objects.py`), and converts the colours if there is a press.
"""

import io
from collections.abc import Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager

from pikepdf import Dictionary, Name, Pdf, Stream

from rondelle.base import units
from rondelle.base.pool import cores
from rondelle.base.profiles import Profile
from rondelle.base.progress import Progress, silent
from rondelle.base.version import VERSION
from rondelle.deck.model import Deck
from rondelle.export.bitmaps import PRINT_DPI
from rondelle.export.drawing import Page, find_art
from rondelle.export.formats import pdf_objects
from rondelle.export.formats.pdf_objects import CompressedRaster
from rondelle.export.formats.pdf_painter import Painter
from rondelle.export.pages import titles
from rondelle.export.sheets import document
from rondelle.export.text import page_font
from rondelle.symbols.art import Art, Raster, Vector

MOST_THREADS = 4
KEPT_BLOCK_BYTES = 2**24

_Compressions = dict[Art, Future[CompressedRaster]]


def warm_up() -> None:
    """Load what painting will need. Call this while the workers are still packing."""
    page_font("Regular")


def paint_deck(deck: Deck, progress: Progress = silent) -> bytes:
    """Return the PDF of the whole deck, with its extras."""
    return paint_pages_of(deck, document.draw_pages(deck), progress, document.is_two_sided(deck))


def paint_pages_of(deck: Deck, pages: Sequence[Page], progress: Progress = silent, is_two_sided: bool = False) -> bytes:
    """Return a PDF of these pages, with the deck's title and credit, and for its press if it has one."""
    settings = deck.settings
    if not is_two_sided:
        duplex = "Simplex"
    elif settings.duplex == "long":
        duplex = "DuplexFlipLongEdge"
    else:
        duplex = "DuplexFlipShortEdge"
    title = settings.title or titles.title_of(deck)
    return paint(pages, title, deck.credit, duplex, press=settings.press, progress=progress)


def paint(
    pages: Sequence[Page],
    title: str = "",
    credit: str = "",
    duplex: str = "Simplex",
    dpi: float = PRINT_DPI,
    press: Profile | None = None,
    progress: Progress = silent,
) -> bytes:
    """Return a PDF of any pages. `duplex` is PDF's own name for what a print dialog should offer."""
    widths = _find_greatest_widths(pages)
    art_names = {art: f"A{number}" for number, art in enumerate(widths)}
    painter = Painter(art_names)
    with _compress_in_background(widths, dpi) as compressions:
        without_art = painter.paint(pages, progress)
        with Pdf.open(io.BytesIO(without_art)) as pdf:
            xobjects = _embed_art(pdf, art_names, compressions, progress)
            pdf_objects.link_resources(pdf, xobjects, painter.spot_name)
            _describe(pdf, title, credit)
            if press:
                from rondelle.export.formats import cmyk, pdf_x

                cmyk.convert_document(pdf, press, progress)
                pdf_x.conform(pdf, press)
                version = pdf_x.PDF_VERSION
            else:
                # These two came with PDF 1.7, which PDF/X-4 does not allow.
                pdf.Root.ViewerPreferences.Duplex = Name(f"/{duplex}")
                pdf.Root.ViewerPreferences.PickTrayByPDFSize = True
                version = "1.7"
            file = io.BytesIO()
            pdf.save(file, min_version=version, deterministic_id=True, fix_metadata_version=False)
    return file.getvalue()


def _find_greatest_widths(pages: Sequence[Page]) -> dict[Art, float]:
    """Return each piece of art on the pages, with the width of its largest appearance."""
    widths: dict[Art, float] = {}
    for page in pages:
        for art, width in find_art(page.items):
            widths[art] = max(widths.get(art, 0), width)
    return widths


@contextmanager
def _compress_in_background(widths: dict[Art, float], dpi: float) -> Iterator[_Compressions]:
    """Start compressing each raster, as sharp as its width needs, so that the pages can be drawn meanwhile."""
    _keep_freed_memory()
    threads = ThreadPoolExecutor(min(cores(), MOST_THREADS))
    try:
        compressions: _Compressions = {}
        for art, width in widths.items():
            if isinstance(art, Raster):
                compressions[art] = threads.submit(pdf_objects.compress, art, width / units.INCH * dpi)
        yield compressions
    finally:
        threads.shutdown(cancel_futures=True)


def _keep_freed_memory() -> None:
    """Stop glibc from handing each image's memory back to the system, only to fault it in again for the next.

    It keeps blocks as large as the largest that was ever freed (see M_MMAP_THRESHOLD in mallopt's manual). This
    block is never written to, so it costs nothing, there or on any other system.
    """
    bytes(KEPT_BLOCK_BYTES)


def _embed_art(
    pdf: Pdf, art_names: dict[Art, str], compressions: _Compressions, progress: Progress
) -> dict[str, Stream]:
    """Add each piece of art to the PDF, and return the new objects by name."""
    xobjects = {}
    for done, (art, name) in enumerate(art_names.items()):
        progress("writing", done, len(art_names))
        if isinstance(art, Raster):
            # It is popped, so that its bytes are not kept twice.
            xobjects[name] = pdf_objects.embed_raster(pdf, compressions.pop(art).result())
        elif isinstance(art, Vector):
            xobjects[name] = pdf_objects.embed_vector(pdf, art)
        else:
            xobjects[name] = pdf_objects.embed_outlines(pdf, art.curve())
    return xobjects


def _describe(pdf: Pdf, title: str, credit: str) -> None:
    """Set the document's properties, and ask viewers to print it at its true size."""
    pdf.docinfo["/Title"] = title
    pdf.docinfo["/Subject"] = credit
    pdf.docinfo["/Creator"] = f"Rondelle {VERSION}"  # by which the importer knows it for no picture
    pdf.docinfo["/Author"] = ""
    pdf.Root.ViewerPreferences = Dictionary(PrintScaling=Name("/None"), DisplayDocTitle=True)
