"""Turn a page of a PDF into a picture: an SVG if its shapes can be copied faithfully, and otherwise a raster.

Lengths are in points, and y goes up from the bottom of the page.
"""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

import pypdfium2
from pypdfium2 import raw

from rondelle.base import pdfium
from rondelle.base.errors import OwnOutputError, RondelleError
from rondelle.base.text import shorten, tidy
from rondelle.symbols.pictures.decode import pdf_to_svg, raster, svg_credits, svg_render

MOST_PAGES = 300
MOST_OBJECTS = 30_000  # on a page that is to stay a vector
PROOF_SIDE = 1000  # pixels, at which a copy is compared with its page
PROOF_EDGE = 2  # pixels that are left out of that, since each renderer rounds the page's edge its own way
RENDERED_SIDE = 1.5 * raster.KEPT_SIDE  # pixels on a page's longer side; its empty margins are cropped afterwards
LARGEST_SCAN_SIDE = 2 * raster.KEPT_SIDE  # likewise, for a page whose one image is smaller than the page
POINTS_AN_INCH = 72

# A page of text has no shapes and this many line breaks; or many letters, and few shapes that cover little of it.
FEWEST_PROSE_LINE_BREAKS = 5
PROSE_LETTERS = 300
PROSE_LETTERS_A_SHAPE = 10
MOST_PROSE_SHAPE_SHARE = 0.15  # of the page's area
BACKGROUND_SHARE = 0.9  # a shape that covers this much of the page's area is its background

SMALLEST_SHEET = 550  # points on the longer side, a little under A5's; a smaller page is cropped art without margins
MARGIN_SHARE = 0.14  # of a sheet's height, at its top and at its bottom


class _Bounds(NamedTuple):
    """The rectangle around a page, or around an object on it."""

    left: float
    bottom: float
    right: float
    top: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.top - self.bottom


def page_count(content: bytes) -> int:
    """Return the number of pages to make symbols from. Raise if there are too many, or the PDF is a deck."""
    with _open_pdf(content) as document:
        if document.get_metadata_value("Creator").startswith("Rondelle "):
            raise OwnOutputError("It is a deck that Rondelle made.", "Keep it apart from the pictures.")
        if len(document) > MOST_PAGES:
            raise RondelleError("It is over the limit of {limit} pages.", "Save those that you want.", limit=MOST_PAGES)
        if all(_is_prose(page) and not _flatten(page) for page in document):
            return 1  # so that a licence or a manual is refused just once
        return len(document)


def with_annotations(content: bytes, page_index: int) -> bytes:
    """Return the PDF with those of one page's annotations that would be printed made a part of the page."""
    with _open_pdf(content) as document:
        if not _flatten(document[page_index]):
            return content
        file = io.BytesIO()
        document.save(file)
    return file.getvalue()


def _flatten(page: Any) -> bool:
    """Draw a page's printable annotations into it, and return whether it had any. It shows them once it is reloaded."""
    if not raw.FPDFPage_GetAnnotCount(page):
        return False
    # Many annotations only describe their shape. pdfium draws those when it first renders the page.
    page.render(scale=1 / max(page.get_size()), draw_annots=True).close()
    return bool(raw.FPDFPage_Flatten(page, raw.FLAT_PRINT) == raw.FLATTEN_SUCCESS)


def remove_margin_text(content: bytes, page_index: int) -> tuple[bytes, str]:
    """Return the PDF without one page's title, page number and credit line; and the words of that credit, or ""."""
    with _open_pdf(content) as document:
        page = document[page_index]
        texts = _find_margin_text(page)
        if not texts:
            return content, ""
        lines = [tidy(text.extract()) for text in texts]
        for text in texts:
            raw.FPDFPage_RemoveObject(page, text)
            raw.FPDFPageObj_Destroy(text)
        page.gen_content()
        file = io.BytesIO()
        document.save(file)
    credit = " ".join(line for line in lines if svg_credits.is_credit(line))
    return file.getvalue(), shorten(credit, svg_credits.LONGEST_CREDIT)


def _find_margin_text(page: Any) -> list[Any]:
    """Return the text objects that lie in the top or bottom margin of a sheet, clear of all its shapes."""
    objects = list(page.get_objects(max_depth=1, textpage=page.get_textpage()))
    texts = [each for each in objects if _is_text(each)]
    shapes = [each for each in objects if not _is_text(each)]
    if max(page.get_size()) < SMALLEST_SHEET or not shapes or _is_prose(page):
        return []

    sheet = _Bounds(*page.get_bbox())
    margin = MARGIN_SHARE * sheet.height
    art_bottom = sheet.bottom + margin
    art_top = sheet.top - margin
    for shape in map(_bounds_of, shapes):
        is_background_or_frame = shape.height >= sheet.height - margin
        if not is_background_or_frame:
            art_bottom = min(art_bottom, shape.bottom)
            art_top = max(art_top, shape.top)
    return [text for text in texts if _bounds_of(text).top < art_bottom or _bounds_of(text).bottom > art_top]


def page_as_picture(content: bytes, page_index: int) -> bytes:
    """Return a page as an SVG, PNG or JPEG file. Raise if it is a page of text."""
    with _open_pdf(content) as document:
        page = document[page_index]
        if _is_prose(page):
            raise RondelleError("It is a page of text.", "For its words, paste them, or save them as .txt.")
        page_side = max(page.get_size())
        objects = list(page.get_objects())
        scan_side = _scan_side(objects, page_side)
        svg = _copy_as_svg(page, objects)
    if svg and _is_faithful(svg, content, page_index):
        return svg

    dpi = POINTS_AN_INCH * (scan_side or RENDERED_SIDE) / page_side
    image = pdfium.render(content, page_index, dpi=dpi, clear=True)
    image = image.crop(image.getbbox())
    if scan_side and image.getchannel("A").getextrema() == (255, 255):
        return raster.encode(image.convert("RGB"), "JPEG")
    return raster.encode(image, "PNG")


def _scan_side(objects: list[Any], page_side: float) -> float | None:
    """Return how many pixels to give the longer side of a page that is only one image; or None for any other page.

    The image gets no more pixels than it has, so that a blurred one is still warned of.
    """
    if len(objects) != 1 or not _is_image(objects[0]):
        return None
    image_pixels = min(max(objects[0].get_px_size()), raster.KEPT_SIDE)
    bounds = _bounds_of(objects[0])
    image_side = max(bounds.width, bounds.height, 1)
    return float(min(image_pixels * page_side / image_side, LARGEST_SCAN_SIDE))


def _copy_as_svg(page: Any, objects: list[Any]) -> bytes | None:
    """Return a page as an SVG, unless it has only images, has too many objects, or cannot be copied."""
    if len(objects) > MOST_OBJECTS or all(_is_image(each) for each in objects):
        return None
    try:
        return pdf_to_svg.page_to_svg(page)
    except (pypdfium2.PdfiumError, RondelleError):  # the second if the copy is over an SVG's limits
        return None


def _is_faithful(svg: bytes, content: bytes, page_index: int) -> bool:
    """Return whether an SVG looks like the page that it was copied from."""
    copy = svg_render.render(svg, PROOF_SIDE)
    original = pdfium.render(content, page_index, size=copy.size, clear=True)
    right = max(copy.width - PROOF_EDGE, PROOF_EDGE + 1)
    bottom = max(copy.height - PROOF_EDGE, PROOF_EDGE + 1)
    inside = (PROOF_EDGE, PROOF_EDGE, right, bottom)
    return svg_render.look_alike(original.crop(inside).reduce(2), copy.crop(inside).reduce(2))


def _is_prose(page: Any) -> bool:
    """Return whether a page is there to be read, like the licence that comes with a pack of clip art."""
    text = page.get_textpage()
    letter_count = text.count_chars()
    shapes = [each for each in page.get_objects() if not _is_text(each)]
    if letter_count <= PROSE_LETTERS:
        return not shapes and text.get_text_range().count("\n") >= FEWEST_PROSE_LINE_BREAKS
    if len(shapes) >= letter_count / PROSE_LETTERS_A_SHAPE:
        return False
    page_area = page.get_width() * page.get_height()
    areas = [bounds.width * bounds.height for bounds in map(_bounds_of, shapes)]
    covered_area = sum(area for area in areas if area < BACKGROUND_SHARE * page_area)
    return bool(covered_area < MOST_PROSE_SHAPE_SHARE * page_area)


@contextmanager
def _open_pdf(content: bytes) -> Iterator[Any]:
    """Open a PDF, and turn any failure of pdfium's while it is in use into an error for the user."""
    try:
        with pypdfium2.PdfDocument(content) as document:
            yield document
    except pypdfium2.PdfiumError as error:
        raise RondelleError("The PDF is damaged, or locked with a password.", "Save it again, unlocked.") from error


def _bounds_of(page_object: Any) -> _Bounds:
    return _Bounds(*page_object.get_bounds())


def _is_text(page_object: Any) -> bool:
    return bool(page_object.type == raw.FPDF_PAGEOBJ_TEXT)


def _is_image(page_object: Any) -> bool:
    return bool(page_object.type == raw.FPDF_PAGEOBJ_IMAGE)
