"""An image of each card, or of one face."""

import io
from collections.abc import Iterator, Sequence
from dataclasses import replace

from PIL import Image, PngImagePlugin

from rondelle.base import pdfium, units
from rondelle.base.errors import RondelleError
from rondelle.base.geometry import Placement
from rondelle.base.messages import Hint
from rondelle.base.progress import Progress
from rondelle.deck.model import Deck
from rondelle.export import bitmaps
from rondelle.export.drawing import Page
from rondelle.export.formats import pdf, svg
from rondelle.export.pages import cards
from rondelle.export.sheets import singles
from rondelle.symbols.art import Raster
from rondelle.symbols.model import Form, PictureForm
from rondelle.symbols.pictures.decode import raster

MOST_PIXELS = 200_000_000
SYMBOL_SIDE = 1000


def card_pngs(deck: Deck, progress: Progress) -> Iterator[tuple[str, bytes]]:
    named = _card_pages(deck)
    return zip((f"{name}.png" for name in named), pngs(deck, list(named.values()), progress))


def card_svgs(deck: Deck, progress: Progress) -> Iterator[tuple[str, bytes]]:
    named = _card_pages(deck)
    for done, (name, page) in enumerate(named.items()):
        progress("writing", done, len(named))
        yield f"{name}.svg", svg.paint(page, deck.settings.title, deck.credit)


def _card_pages(deck: Deck) -> dict[str, Page]:
    """Transparent beyond the cut if there is no bleed."""
    named: dict[str, Page] = {}
    for prefix, fronts, back in singles.pages(deck):
        named |= {prefix + name: page for name, page in (fronts | ({"back": back} if back else {})).items()}
    return named


def render_form(form: Form) -> Image.Image:
    """Trimmed, on nothing. A picture comes without its mark, and a plain raster keeps its own pixels."""
    if isinstance(form, PictureForm) and form.is_marked:
        form = replace(form, parts=form.parts[:-1])
    art = form.parts[0].art
    if len(form.parts) == 1 and isinstance(art, Raster):
        image = raster.pixels_of(art)
    else:
        page = Page(100, 100, (cards.draw_form(form, Placement(50, 50, 50)),))
        image = pdfium.render(pdf.paint([page]), size=(SYMBOL_SIDE, SYMBOL_SIDE), clear=True)
    return image.crop(image.getbbox())


def pngs(deck: Deck, pages: Sequence[Page], progress: Progress) -> Iterator[bytes]:
    dpi = deck.settings.dpi
    width, height = (round(side / units.INCH * dpi) for side in pages[0][:2])
    if width * height > MOST_PIXELS:
        raise RondelleError(
            "At {dpi} dpi an image would have {width} × {height} pixels.",
            "Choose a lower resolution{how}.",
            dpi=dpi,
            width=width,
            height=height,
            how=Hint("dpi"),
        )
    document = pdf.paint(pages, dpi=max(dpi, bitmaps.PRINT_DPI), progress=progress)
    about = PngImagePlugin.PngInfo()
    if credit := deck.credit:
        about.add_text("Copyright", credit)
    for number in range(len(pages)):
        progress("writing", number, len(pages))
        file = io.BytesIO()
        image = pdfium.render(document, number, size=(width, height), clear=True)
        image.save(file, "PNG", dpi=(dpi, dpi), pnginfo=about, compress_level=4)
        yield file.getvalue()
