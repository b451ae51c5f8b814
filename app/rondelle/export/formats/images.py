"""Files for a folder: an image of each card, or a cutting machine's sheets."""

import io
from collections.abc import Iterator, Sequence

from PIL import Image, PngImagePlugin

from rondelle.base import pdfium, units
from rondelle.base.errors import RondelleError
from rondelle.base.geometry import Curve, Placement, flattened, moved
from rondelle.base.progress import Progress
from rondelle.deck.model import Deck
from rondelle.export import bitmaps
from rondelle.export.drawing import Page, Shape
from rondelle.export.formats import pdf, svg
from rondelle.export.pages import backs, cards
from rondelle.export.sheets import imposing
from rondelle.export.sheets.fitting import Sheet, sheet_for
from rondelle.symbols.model import Face, Raster
from rondelle.symbols.pictures import rasters

MOST_PIXELS = 200_000_000
SYMBOL_SIDE = 1000

Files = Iterator[tuple[str, bytes]]


def of_cards(deck: Deck, kind: str, progress: Progress) -> Files:
    """Each card with its bleed, and no cut line; transparent beyond the cut if there is no bleed."""
    if deck.settings.paper.card:
        sheet_for(deck.settings)  # refuses a card that is not the shop's
    settings = deck.settings.changed(paper="card", cut="none", duplex="long")
    deck = Deck(deck.symbols, settings, deck.dealt, deck.back_picture)
    sheet, digits = sheet_for(settings), max(2, len(str(len(deck.kept))))
    named = {
        f"card-{number:0{digits}}" if card else "rules": imposing.front_items(deck, sheet, [(number, card)])
        for number, card in imposing.chosen_cards(deck)
    }
    if settings.back != "none":
        named["back"] = imposing.back_items(settings, sheet, sheet.slots, backs.design(deck))
    pages = [imposing.page(settings, sheet, items) for items in named.values()]
    contents = _pngs(deck, pages, progress) if kind == "png" else _svgs(deck, pages, progress)
    return ((f"{name}.{kind}", content) for name, content in zip(named, contents))


def for_cutters(deck: Deck, progress: Progress) -> Files:
    """For each sheet: its art on nothing, and its cuts as SVG and DXF, all the size of the paper."""
    sheet = sheet_for(deck.settings)
    batches = imposing.batches(deck, sheet)
    pages = [imposing.page(deck.settings, sheet, imposing.front_items(deck, sheet, batch)) for batch in batches]
    if deck.settings.back != "none":
        back = backs.design(deck)
        behind = [imposing.backs_behind(deck.settings, sheet, sheet.slots[: len(batch)], back) for batch in batches]
        for number, image in enumerate(
            _pngs(deck, [imposing.page(deck.settings, sheet, [b]) for b in behind], progress), 1
        ):
            yield f"sheet-{number:02}-backs.png", image
    for number, (batch, image) in enumerate(zip(batches, _pngs(deck, pages, progress)), 1):
        outlines = [moved(deck.settings.card.outline(), slot) for slot in sheet.slots[: len(batch)]]
        cuts = Page(sheet.width, sheet.height, tuple(Shape(path, stroke="#ff0000", width=0.1) for path in outlines))
        yield f"sheet-{number:02}.png", image
        yield f"sheet-{number:02}-cut.svg", svg.paint(cuts, f"Cuts of sheet {number}")
        yield f"sheet-{number:02}-cut.dxf", _dxf(deck, sheet, outlines)


def of_face(face: Face) -> Image.Image:
    """Trimmed, on nothing. A plain raster keeps its own pixels."""
    art = face.parts[0].art
    if len(face.parts) == 1 and isinstance(art, Raster):
        image = rasters.pixels_of(art)
    else:
        page = Page(100, 100, (cards.face(face, Placement(50, 50, 50)),))
        image = pdfium.render(pdf.paint([page]), size=(SYMBOL_SIDE, SYMBOL_SIDE), clear=True)
    return image.crop(image.getbbox())


def _svgs(deck: Deck, pages: Sequence[Page], progress: Progress) -> Iterator[bytes]:
    for done, page in enumerate(pages):
        progress("writing", done, len(pages))
        yield svg.paint(page, deck.settings.title, imposing.credit(deck))


def _pngs(deck: Deck, pages: Sequence[Page], progress: Progress) -> Iterator[bytes]:
    dpi = deck.settings.dpi
    width, height = (round(side / units.INCH * dpi) for side in pages[0][:2])
    if width * height > MOST_PIXELS:
        raise RondelleError(f"At {dpi} dpi an image would have {width} × {height} pixels.", "Choose a lower --dpi.")
    document = pdf.paint(pages, dpi=max(dpi, bitmaps.PRINT_DPI), progress=progress)
    about = PngImagePlugin.PngInfo()
    if credit := imposing.credit(deck):
        about.add_text("Copyright", credit)
    for number in range(len(pages)):
        progress("writing", number, len(pages))
        file = io.BytesIO()
        image = pdfium.render(document, number, size=(width, height), clear=True)
        image.save(file, "PNG", dpi=(dpi, dpi), pnginfo=about, compress_level=4)
        yield file.getvalue()


def _dxf(deck: Deck, sheet: Sheet, outlines: Sequence[Curve]) -> bytes:
    """In mm, from the paper's bottom left corner. Release 2000 is the oldest that states its units."""
    import ezdxf

    ezdxf.options.write_fixed_meta_data_for_testing = True  # no dates or random ids: same deck, same bytes
    drawing = ezdxf.new("R2000", units=ezdxf.units.MM)
    drawing.header["$LIMMAX"] = sheet.width, sheet.height
    space = drawing.modelspace()
    for slot, outline in zip(sheet.slots, outlines):
        if deck.settings.shape == "circle":
            space.add_circle((slot.x, sheet.height - slot.y), deck.settings.diameter / 2)
        else:
            space.add_lwpolyline([(p.real, sheet.height - p.imag) for p in flattened(outline, 8)[0]], close=True)
    file = io.StringIO()
    drawing.write(file)
    return file.getvalue().encode("ascii", "replace")
