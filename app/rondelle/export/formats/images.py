"""Images: a PNG or an SVG of each card, and the pixels of one form. A PNG is made by rendering a PDF."""

import io
from collections.abc import Iterable, Iterator, Sequence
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
from rondelle.export.sheets import single_cards
from rondelle.symbols.art import Raster
from rondelle.symbols.model import Form, PictureForm
from rondelle.symbols.pictures.decode import raster

MOST_PIXELS = 200_000_000  # in one image
FORM_PIXELS = 1000  # across the square in which a form is rendered
CREDITS_FILE = "CREDITS.txt"


def make_card_pngs(deck: Deck, progress: Progress) -> Iterator[tuple[str, bytes]]:
    """Return the name and the content of a PNG for each card, and for each back."""
    pages = _draw_named_pages(deck)
    names = [f"{name}.png" for name in pages]
    return zip(names, render_pngs(deck, list(pages.values()), progress))


def make_card_svgs(deck: Deck, progress: Progress) -> Iterator[tuple[str, bytes]]:
    """Yield the name and the content of an SVG for each card, and for each back."""
    pages = _draw_named_pages(deck)
    for done, (name, page) in enumerate(pages.items()):
        progress("writing", done, len(pages))
        yield f"{name}.svg", svg.paint(page, deck.settings.title, deck.credit)


def make_form_png(form: Form, credit: str) -> bytes:
    """Return a PNG of the form alone, with this credit among its properties."""
    file = io.BytesIO()
    render_form(form).save(
        file, "PNG", pnginfo=_describe(credit), compress_level=raster.PNG_COMPRESSION, icc_profile=None
    )
    return file.getvalue()


def make_credits_file(credits: Iterable[str]) -> Iterator[tuple[str, bytes]]:
    """Yield a file with each of these credits once, if there are any, for images that have no room to print them."""
    lines = [f"{credit}\n" for credit in dict.fromkeys(credits) if credit]
    if lines:
        yield CREDITS_FILE, "".join(lines).encode()


def render_form(form: Form) -> Image.Image:
    """Return the form alone, trimmed, on a transparent background.

    A picture comes without its mark, and a plain raster keeps its own pixels.
    """
    if isinstance(form, PictureForm) and form.is_marked:
        form = replace(form, parts=form.parts[:-1])
    art = form.parts[0].art
    if len(form.parts) == 1 and isinstance(art, Raster):
        image = raster.pixels_of(art)
    else:
        page = Page(100, 100, (cards.draw_form(form, Placement(50, 50, 50)),))
        image = pdfium.render(pdf.paint([page]), size=(FORM_PIXELS, FORM_PIXELS), clear=True)
    return image.crop(image.getbbox())


def render_pngs(deck: Deck, pages: Sequence[Page], progress: Progress) -> Iterator[bytes]:
    """Yield a PNG of each of these pages, all of one size, at the deck's resolution and with its credit."""
    dpi = deck.settings.dpi
    width = round(pages[0].width / units.INCH * dpi)
    height = round(pages[0].height / units.INCH * dpi)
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
    metadata = _describe(deck.credit)
    for index in range(len(pages)):
        progress("writing", index, len(pages))
        image = pdfium.render(document, index, size=(width, height), clear=True)
        file = io.BytesIO()
        image.save(file, "PNG", dpi=(dpi, dpi), pnginfo=metadata, compress_level=4)
        yield file.getvalue()


def _describe(credit: str) -> PngImagePlugin.PngInfo:
    metadata = PngImagePlugin.PngInfo()
    if credit:
        metadata.add_text("Copyright", credit)
    return metadata


def _draw_named_pages(deck: Deck) -> dict[str, Page]:
    """Return each front and back by the name of its file. With no bleed, they are transparent beyond the cut."""
    pages = {}
    for card_pages in single_cards.draw_pages(deck):
        for name, page in card_pages.fronts.items():
            pages[card_pages.prefix + name] = page
        for name, page in card_pages.reverses.items():
            pages[f"{card_pages.prefix}{name}-back"] = page
        if card_pages.back:
            pages[card_pages.prefix + "back"] = card_pages.back
    return pages
