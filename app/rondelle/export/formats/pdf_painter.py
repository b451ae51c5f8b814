"""Draw pages with reportlab. Art is only named here; `pdf_objects.py` adds it afterwards."""

import io
from collections.abc import Iterable, Sequence

from reportlab import rl_config
from reportlab.lib import colors
from reportlab.pdfgen.canvas import Canvas

from rondelle.base import units
from rondelle.base.geometry import Box, Curve
from rondelle.base.progress import Progress
from rondelle.export.drawing import DASH, Artwork, Group, Item, Page, Shape, Text
from rondelle.export.formats import pdf_objects
from rondelle.export.text import font_lock, page_font
from rondelle.symbols.art import Art, Lettering

rl_config.useA85 = 0  # streams stay binary, which is smaller

XOBJECT_REACH = 2000  # mm each way: a shared group is clipped to this, so it must exceed any page

# PDF's operators that end a path.
_FILL = "f"
_STROKE = "S"
_FILL_AND_STROKE = "B"
_CLIP = "W n"
_INVISIBLE_TEXT_MODE = 3


class Painter:
    """Paints one document."""

    def __init__(self, art_names: dict[Art, str]) -> None:
        """Start a document in which each piece of art goes by the given name."""
        self.spot_name = ""  # of the spot colour, once a shape has used one
        self._art_names = art_names
        self._shared_names: dict[int, str] = {}  # by the id of a group
        # Any other first font would be listed on every page, unembedded.
        first_font = page_font("Regular").fontName
        self._canvas = Canvas(io.BytesIO(), invariant=1, pageCompression=0, initialFontName=first_font)

    def paint(self, pages: Sequence[Page], progress: Progress) -> bytes:
        """Return the PDF, whose pages name art that is not in it yet."""
        for group in _find_repeated_groups(pages):
            self._share(group)
        for done, page in enumerate(pages):
            progress("writing", done, len(pages))
            self._paint_page(page)
        with font_lock:
            return bytes(self._canvas.getpdfdata())

    def _share(self, group: Group) -> None:
        """Paint a group once, as an XObject that each appearance refers to. A back is on every card, for one."""
        name = f"G{len(self._shared_names)}"
        self._canvas.beginForm(name, -XOBJECT_REACH, -XOBJECT_REACH, XOBJECT_REACH, XOBJECT_REACH)
        self._paint_items([group])
        self._canvas.endForm()
        self._shared_names[id(group)] = name

    def _paint_page(self, page: Page) -> None:
        canvas = self._canvas
        canvas.setPageSize((page.width / units.POINT, page.height / units.POINT))
        canvas.setTrimBox(_to_pdf_box(page.trim, page.height))
        canvas.setBleedBox(_to_pdf_box(page.bleed, page.height))
        # From here on, lengths are in mm and y points down.
        self._transform(1 / units.POINT, 0, 0, -1 / units.POINT, 0, page.height / units.POINT)
        self._paint_items(page.items)
        canvas.showPage()

    def _paint_items(self, items: Iterable[Item]) -> None:
        for item in items:
            self._canvas.saveState()
            match item:
                case Group() if id(item) in self._shared_names:
                    self._canvas.doForm(self._shared_names[id(item)])
                case Group():
                    self._paint_group(item)
                case Artwork():
                    self._paint_artwork(item)
                case Shape():
                    self._paint_shape(item)
                case Text():
                    self._paint_text(item)
            self._canvas.restoreState()

    def _paint_group(self, group: Group) -> None:
        placement = group.placement
        across, down = (placement.factor * stretch for stretch in group.stretch)
        self._transform(across.real, across.imag, -down.imag, down.real, placement.x, placement.y)
        if group.clip:
            self._add_path(group.clip, _CLIP)
        self._paint_items(group.items)

    def _paint_artwork(self, artwork: Artwork) -> None:
        art = artwork.art
        box = artwork.box
        self._transform(box.width, 0, 0, box.height, box.left, box.top)
        if isinstance(art, Lettering):
            self._canvas.setFillColor(colors.HexColor(artwork.colour))
        self._canvas.addLiteral(f"/{self._art_names[art]} Do")
        if isinstance(art, Lettering) and art.text:  # a mark is lettering too, but has no text
            self._add_invisible_text(art.text)

    def _add_invisible_text(self, words: str) -> None:
        """Lay invisible type over the unit square, so that outlined words can be searched, copied and read aloud."""
        font = page_font("Regular")
        # The page font may lack these letters, so the true text goes in an ActualText span around a stand-in.
        stand_in = "".join(letter if ord(letter) in font.face.charToGlyph else "?" for letter in words)
        self._canvas.addLiteral(f"/Span <</ActualText <FEFF{words.encode('utf-16-be').hex()}>>> BDC")
        self._transform(1 / max(font.stringWidth(stand_in, 1), 0.1), 0, 0, -1, 0, 0.8)
        self._canvas.setFont(font.fontName, 1)
        self._canvas.drawString(0, 0, stand_in, mode=_INVISIBLE_TEXT_MODE)
        self._canvas.addLiteral("EMC")

    def _paint_shape(self, shape: Shape) -> None:
        canvas = self._canvas
        if shape.fill:
            canvas.setFillColor(colors.HexColor(shape.fill))
        if shape.spot:
            # reportlab's own spot colours break on names with spaces or accents, so this one is added afterwards.
            self.spot_name = shape.spot
            canvas.addLiteral(f"/{pdf_objects.SPOT_RESOURCE} CS 1 SCN")
            canvas.setStrokeOverprint(True)
        elif shape.stroke:
            canvas.setStrokeColor(colors.HexColor(shape.stroke))
        if shape.stroke:
            canvas.setLineWidth(shape.width)
            canvas.setDash(list(DASH) if shape.dashed else [])

        if shape.fill and shape.stroke:
            self._add_path(shape.path, _FILL_AND_STROKE)
        elif shape.fill:
            self._add_path(shape.path, _FILL)
        else:
            self._add_path(shape.path, _STROKE)

    def _paint_text(self, line: Text) -> None:
        self._transform(1, 0, 0, -1, line.x, line.y)  # a font's y points up
        self._canvas.setFillColor(colors.HexColor(line.colour))
        self._canvas.setFont(page_font(line.weight).fontName, line.size)
        self._canvas.drawString(0, 0, line.text)

    def _transform(self, *matrix: float) -> None:
        """Apply a PDF matrix of six numbers to all that follows in the current state."""
        numbers = " ".join(f"{value:.6f}".rstrip("0").rstrip(".") for value in matrix)
        self._canvas.addLiteral(f"{numbers} cm")

    def _add_path(self, path: Curve, operator: str) -> None:
        self._canvas.addLiteral(f"{pdf_objects.path_operators(path)} {operator}")


def _to_pdf_box(box: Box | None, page_height: float) -> list[float] | None:
    """Return a box as PDF gives it: left, bottom, right and top, in points from the bottom left of the page."""
    if box is None:
        return None
    bottom = page_height - box.top - box.height
    return [edge / units.POINT for edge in (box.left, bottom, box.left + box.width, bottom + box.height)]


def _find_repeated_groups(pages: Sequence[Page]) -> list[Group]:
    """Return the outermost groups that appear more than once, as the same object."""
    seen: set[int] = set()
    repeated: dict[int, Group] = {}
    waiting = [item for page in pages for item in page.items]
    while waiting:
        item = waiting.pop()
        if not isinstance(item, Group):
            continue
        if id(item) in seen:
            repeated[id(item)] = item
        else:
            seen.add(id(item))
            waiting += item.items
    return list(repeated.values())
