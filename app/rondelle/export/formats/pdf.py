"""Paint pages as a PDF. reportlab draws them and embeds the font; pikepdf adds the art that they name."""

import io
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager

from pikepdf import Dictionary, Name, Pdf, Stream
from reportlab import rl_config
from reportlab.lib import colors
from reportlab.pdfgen.canvas import Canvas

from rondelle.base import units
from rondelle.base.geometry import Box
from rondelle.base.pool import cores
from rondelle.base.profiles import Profile
from rondelle.base.progress import Progress, silent
from rondelle.base.version import VERSION
from rondelle.deck.model import Deck
from rondelle.export import text
from rondelle.export.bitmaps import PRINT_DPI
from rondelle.export.drawing import DASH, Artwork, Group, Item, Page, Shape, Text, pictures
from rondelle.export.formats import pdf_objects
from rondelle.export.pages import backs
from rondelle.export.sheets import document
from rondelle.symbols.art import Art, Lettering, Raster, Vector

rl_config.useA85 = 0
MOST_THREADS = 4


def warm_up() -> None:
    """Load what painting will need, while the workers are still packing."""
    text.font("Regular")


def paint_deck(deck: Deck, progress: Progress = silent) -> bytes:
    return of_pages(deck, document.pages(deck), progress, document.is_two_sided(deck))


def of_pages(deck: Deck, pages: Sequence[Page], progress: Progress = silent, is_two_sided: bool = False) -> bytes:
    settings, duplex = deck.settings, "Simplex"
    if is_two_sided:
        duplex = "DuplexFlipLongEdge" if settings.duplex == "long" else "DuplexFlipShortEdge"
    return paint(
        pages, settings.title or backs.title_of(deck), deck.credit, duplex, press=settings.press, progress=progress
    )


def paint(
    pages: Sequence[Page],
    title: str = "",
    credit: str = "",
    duplex: str = "Simplex",
    dpi: float = PRINT_DPI,
    press: Profile | None = None,
    progress: Progress = silent,
) -> bytes:
    widest: dict[Art, float] = {}
    for art, width in pictures(item for page in pages for item in page.items):
        widest[art] = max(widest.get(art, 0), width)
    painter = _Painter({art: f"A{n}" for n, art in enumerate(widest)})
    with _compressing(widest, dpi) as rasters, Pdf.open(io.BytesIO(painter.document(pages, progress))) as pdf:
        xobjects = dict(zip(painter.names.values(), _embedded(pdf, list(widest), rasters, progress), strict=True))
        pdf_objects.link(pdf, xobjects, pdf_objects.spot_colour(painter.spot) if painter.spot else None)
        told = {"/Title": title, "/Subject": credit, "/Creator": f"Rondelle {VERSION}", "/Author": ""}
        for key, value in told.items():
            pdf.docinfo[key] = value
        pdf.Root.ViewerPreferences = preferences = Dictionary(PrintScaling=Name("/None"), DisplayDocTitle=True)
        if press:
            from rondelle.export.formats import cmyk, pdf_x

            cmyk.separate(pdf, press, progress)
            pdf_x.conform(pdf, press)
            version = pdf_x.VERSION
        else:  # these came with version 1.7
            preferences.Duplex, preferences.PickTrayByPDFSize, version = Name(f"/{duplex}"), True, "1.7"
        pdf.save(file := io.BytesIO(), min_version=version, deterministic_id=True, fix_metadata_version=False)
    return file.getvalue()


def _repeated(items: Iterable[Item]) -> list[Group]:
    """The outermost groups that appear more than once."""
    seen: set[int] = set()
    repeated: dict[int, Group] = {}
    waiting = list(items)
    while waiting:
        if isinstance(group := waiting.pop(), Group):
            if id(group) in seen:
                repeated[id(group)] = group
            else:
                seen.add(id(group))
                waiting += group.items
    return list(repeated.values())


@contextmanager
def _compressing(widest: dict[Art, float], dpi: float) -> Iterator[dict[Art, Future[pdf_objects.Pixels]]]:
    """Each raster, as sharp as its largest appearance needs, while the pages are drawn."""
    threads = ThreadPoolExecutor(min(cores(), MOST_THREADS))
    try:
        yield {
            art: threads.submit(pdf_objects.compress, art, width / units.INCH * dpi)
            for art, width in widest.items()
            if isinstance(art, Raster)
        }
    finally:
        threads.shutdown(cancel_futures=True)


def _embedded(
    pdf: Pdf, arts: Sequence[Art], rasters: dict[Art, Future[pdf_objects.Pixels]], progress: Progress
) -> Iterator[Stream]:
    for done, art in enumerate(arts):
        progress("writing", done, len(arts))
        if isinstance(art, Raster):
            yield pdf_objects.image(pdf, rasters.pop(art).result())
        elif isinstance(art, Vector):
            yield pdf_objects.vector(pdf, art)
        else:
            yield pdf_objects.outlines(pdf, art.curve())


class _Painter:
    def __init__(self, names: dict[Art, str]) -> None:
        # Any other first font would be listed on every page, unembedded.
        first_font = text.font("Regular").fontName
        self.canvas = Canvas(io.BytesIO(), invariant=1, pageCompression=0, initialFontName=first_font)
        self.names, self.spot = names, ""
        self._forms: dict[int, str] = {}

    def document(self, pages: Sequence[Page], progress: Progress) -> bytes:
        self._share(_repeated(item for page in pages for item in page.items))
        for done, page in enumerate(pages):
            progress("writing", done, len(pages))
            self._page(page)
        with text.lock:
            return bytes(self.canvas.getpdfdata())

    def _share(self, groups: Iterable[Group]) -> None:
        """Draw these once, as forms: a back is on every card."""
        for group in groups:
            name = f"G{len(self._forms)}"
            self.canvas.beginForm(name, -2000, -2000, 2000, 2000)
            self._items([group])
            self.canvas.endForm()
            self._forms[id(group)] = name

    def _page(self, page: Page) -> None:
        def in_points(box: Box | None) -> list[float] | None:
            if box is None:
                return None
            bottom = page.height - box.top - box.height
            return [edge / units.POINT for edge in (box.left, bottom, box.left + box.width, bottom + box.height)]

        canvas = self.canvas
        canvas.setPageSize((page.width / units.POINT, page.height / units.POINT))
        canvas.setTrimBox(in_points(page.trim))
        canvas.setBleedBox(in_points(page.bleed))
        self._transform(1 / units.POINT, 0, 0, -1 / units.POINT, 0, page.height / units.POINT)
        self._items(page.items)
        canvas.showPage()

    def _transform(self, *matrix: float) -> None:
        self.canvas.addLiteral(" ".join(f"{value:.6f}".rstrip("0").rstrip(".") for value in matrix) + " cm")

    def _path(self, path: tuple, operator: str) -> None:
        self.canvas.addLiteral(f"{pdf_objects.operators(path)} {operator}")

    def _items(self, items: Iterable[Item]) -> None:
        for item in items:
            self.canvas.saveState()
            match item:
                case Group() if id(item) in self._forms:
                    self.canvas.doForm(self._forms[id(item)])
                case Group():
                    self._group(item)
                case Artwork():
                    self._picture(item)
                case Shape():
                    self._shape(item)
                case Text():
                    self._text(item)
            self.canvas.restoreState()

    def _group(self, group: Group) -> None:
        across, down = (group.placement.factor * stretch for stretch in group.stretch)
        self._transform(across.real, across.imag, -down.imag, down.real, group.placement.x, group.placement.y)
        if group.clip:
            self._path(group.clip, "W n")
        self._items(group.items)

    def _picture(self, picture: Artwork) -> None:
        art, (left, top, width, height) = picture.art, picture.box
        self._transform(width, 0, 0, height, left, top)
        if not isinstance(art, Lettering):
            self.canvas.addLiteral(f"/{self.names[art]} Do")
            return
        self.canvas.setFillColor(colors.HexColor(picture.colour))
        self.canvas.addLiteral(f"/{self.names[art]} Do")
        if not art.text:  # a mark
            return
        # Invisible type over the outlines, so that the word can be searched, copied and read aloud.
        self.canvas.addLiteral(f"/Span <</ActualText <FEFF{art.text.encode('utf-16-be').hex()}>>> BDC")
        font = text.font("Regular")
        stand_in = "".join(letter if ord(letter) in font.face.charToGlyph else "?" for letter in art.text)
        self._transform(1 / max(font.stringWidth(stand_in, 1), 0.1), 0, 0, -1, 0, 0.8)
        self.canvas.setFont(font.fontName, 1)
        self.canvas.drawString(0, 0, stand_in, mode=3)
        self.canvas.addLiteral("EMC")

    def _shape(self, shape: Shape) -> None:
        if shape.fill:
            self.canvas.setFillColor(colors.HexColor(shape.fill))
        if shape.spot:
            self.spot = shape.spot  # reportlab's own spot colours break on names with spaces or accents
            self.canvas.addLiteral(f"/{pdf_objects.SPOT} CS 1 SCN")
            self.canvas.setStrokeOverprint(True)
        elif shape.stroke:
            self.canvas.setStrokeColor(colors.HexColor(shape.stroke))
        if shape.stroke:
            self.canvas.setLineWidth(shape.width)
            self.canvas.setDash(list(DASH) if shape.dashed else [])
        self._path(shape.path, "B" if shape.fill and shape.stroke else "f" if shape.fill else "S")

    def _text(self, line: Text) -> None:
        self._transform(1, 0, 0, -1, line.x, line.y)
        self.canvas.setFillColor(colors.HexColor(line.colour))
        self.canvas.setFont(text.font(line.weight).fontName, line.size)
        self.canvas.drawString(0, 0, line.text)
