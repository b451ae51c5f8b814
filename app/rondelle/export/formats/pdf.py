"""Paint pages as a PDF."""

import io
from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor

from reportlab import rl_config
from reportlab.lib import colors
from reportlab.pdfgen.canvas import Canvas

from rondelle.base import units
from rondelle.base.geometry import Box
from rondelle.base.pool import cores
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
    import pypdf  # noqa: F401

    text.font("Regular")


def of_deck(deck: Deck, progress: Progress = silent) -> bytes:
    settings, pages = deck.settings, document.pages(deck)
    duplex = "Simplex"
    if document.is_two_sided(deck):
        duplex = "DuplexFlipLongEdge" if settings.duplex == "long" else "DuplexFlipShortEdge"
    return paint(pages, settings.title or backs.title_of(deck), deck.credit, duplex, progress=progress)


def paint(
    pages: Sequence[Page],
    title: str = "",
    credit: str = "",
    duplex: str = "Simplex",
    dpi: float = PRINT_DPI,
    progress: Progress = silent,
) -> bytes:
    file = io.BytesIO()
    # Any other first font would be listed on every page, unembedded.
    canvas = Canvas(file, invariant=1, pdfVersion=(1, 7), initialFontName=text.font("Regular").fontName)
    canvas.setTitle(title)
    canvas.setAuthor("")
    canvas.setSubject(credit)
    canvas.setCreator(f"Rondelle {VERSION}")
    pdf_objects.set_duplex(canvas, duplex)
    painter = _Painter(canvas, _embed(canvas, pages, dpi, progress))
    painter.share(_repeated(item for page in pages for item in page.items))
    for done, page in enumerate(pages):
        progress("writing", done, len(pages))
        painter.page(page)
    with text.lock:
        canvas.save()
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


def _embed(canvas: Canvas, pages: Sequence[Page], dpi: float, progress: Progress) -> dict[Art, str]:
    """Each piece of art once, as sharp as its largest appearance needs."""
    widest: dict[Art, float] = {}
    for art, width in pictures(item for page in pages for item in page.items):
        widest[art] = max(widest.get(art, 0), width)
    names = {art: f"A{n}" for n, art in enumerate(widest)}
    threads = ThreadPoolExecutor(min(cores(), MOST_THREADS))
    try:
        rasters = {
            art: threads.submit(pdf_objects.compress, art, width / units.INCH * dpi)
            for art, width in widest.items()
            if isinstance(art, Raster)
        }
        for done, (art, name) in enumerate(names.items()):
            progress("writing", done, len(names))
            if isinstance(art, Raster):
                pdf_objects.add_image(canvas, name, rasters[art].result())
            elif isinstance(art, Vector):
                pdf_objects.add_vector(canvas, name, art)
            else:
                pdf_objects.add_outlines(canvas, name, art.curve())
    finally:
        threads.shutdown(cancel_futures=True)
    return names


class _Painter:
    def __init__(self, canvas: Canvas, names: dict[Art, str]) -> None:
        self.canvas, self.names = canvas, names
        self._forms: dict[int, str] = {}

    def share(self, groups: Iterable[Group]) -> None:
        """Draw these once, as forms: a back is on every card."""
        for group in groups:
            name = f"G{len(self._forms)}"
            self.canvas.beginForm(name, -2000, -2000, 2000, 2000)
            self._items([group])
            self.canvas.endForm()
            self._forms[id(group)] = name

    def page(self, page: Page) -> None:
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
            self.canvas.doForm(self.names[art])
            return
        self.canvas.setFillColor(colors.HexColor(picture.colour))
        self.canvas.doForm(self.names[art])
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
            pdf_objects.stroke_in_spot_colour(self.canvas, shape.spot)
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
