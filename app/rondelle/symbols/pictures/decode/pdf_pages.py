"""A page of a PDF as a picture: an SVG if its shapes can be copied faithfully, and else a PNG."""

import io
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

import pypdfium2
from pypdfium2 import raw

from rondelle.base import pdfium
from rondelle.base.errors import OwnOutputError, RondelleError
from rondelle.base.text import shortened, tidy
from rondelle.symbols.pictures.decode import raster, svg_credits, svg_render
from rondelle.symbols.pictures.decode.pdf_to_svg import Copier

MOST_PAGES = 300
MOST_OBJECTS = 30_000
PROOF_SIDE = 1000
PROSE_LETTERS = 300  # a page with more, and fewer shapes than a tenth of them, is there to be read
PROSE_LINES = 5  # likewise, of a page with no shapes
SMALLEST_SHEET = 550  # points: A5
MARGIN = 0.14  # of its height


def page_count(content: bytes) -> int:
    with _opened(content) as document:
        if document.get_metadata_value("Creator").startswith("Rondelle "):
            raise OwnOutputError("It is a deck that Rondelle made.", "Keep it apart from the pictures.")
        if len(document) > MOST_PAGES:
            raise RondelleError("It is over the limit of {limit} pages.", "Save those that you want.", limit=MOST_PAGES)
        pictures = not all(_is_prose(page) for page in document)
        return len(document) if pictures else 1  # so that a licence or a manual is refused just once


def remove_margin_text(content: bytes, number: int) -> tuple[bytes, str]:
    """A sheet of paper without its title, page number and credit line; and the words of that."""
    with _opened(content) as document:
        page = document[number]
        (_, bottom, _, top), parts = page.get_bbox(), list(page.get_objects(max_depth=1, textpage=page.get_textpage()))
        margin, texts = MARGIN * (top - bottom), [part for part in parts if part.type == raw.FPDF_PAGEOBJ_TEXT]
        if max(page.get_size()) < SMALLEST_SHEET or len(texts) == len(parts) or _is_prose(page):
            return content, ""
        shapes = [
            box
            for part in parts
            if part not in texts and (box := part.get_bounds())[3] - box[1] < top - bottom - margin
        ]
        lowest = min(bottom + margin, *(box[1] for box in shapes), top)
        highest = max(top - margin, *(box[3] for box in shapes), bottom)
        if not (aside := [text for text in texts if text.get_bounds()[3] < lowest or text.get_bounds()[1] > highest]):
            return content, ""
        words = [tidy(text.extract()) for text in aside]
        for text in aside:
            raw.FPDFPage_RemoveObject(page, text)
            raw.FPDFPageObj_Destroy(text)
        page.gen_content()
        document.save(file := io.BytesIO())
    return file.getvalue(), shortened(" ".join(filter(svg_credits.is_credit, words)), svg_credits.LONGEST_CREDIT)


def page_as_picture(content: bytes, number: int) -> bytes:
    svg = b""
    with _opened(content) as document:
        page = document[number]
        if _is_prose(page):
            raise RondelleError("It is a page of text.", "For its words, paste them, or save them as .txt.")
        size, parts = page.get_size(), list(page.get_objects())
        scans = [part for part in parts if part.type == raw.FPDF_PAGEOBJ_IMAGE]
        side = min(max(*scans[0].get_px_size()), raster.KEPT_SIDE) if len(parts) == len(scans) == 1 else 0
        if side:  # no more pixels than it has, so that a blurred one is warned of
            left, bottom, right, top = scans[0].get_bounds()
            side = min(side * max(size) / max(right - left, top - bottom, 1), 2 * raster.KEPT_SIDE)
        elif len(parts) <= MOST_OBJECTS and any(part.type != raw.FPDF_PAGEOBJ_IMAGE for part in parts):
            with suppress(pypdfium2.PdfiumError):
                svg = Copier(page).svg()
    if svg:
        copy = svg_render.render(svg, PROOF_SIDE)
        proof = pdfium.render(content, number, size=copy.size, clear=True)
        inside = 2, 2, max(copy.width - 2, 3), max(copy.height - 2, 3)  # each rounds the page's edge its own way
        if svg_render.look_alike(proof.crop(inside).reduce(2), copy.crop(inside).reduce(2)):
            return svg
    image = pdfium.render(content, number, dpi=72 * (side or 1.5 * raster.KEPT_SIDE) / max(size), clear=True)
    image = image.crop(image.getbbox())
    is_scan = side and image.getchannel("A").getextrema() == (255, 255)
    return raster.encode(image.convert("RGB"), "JPEG") if is_scan else raster.encode(image, "PNG")


@contextmanager
def _opened(content: bytes) -> Iterator[Any]:
    try:
        with pypdfium2.PdfDocument(content) as document:
            yield document
    except pypdfium2.PdfiumError as error:
        raise RondelleError("The PDF is damaged, or locked with a password.", "Save it again, unlocked.") from error


def _is_prose(page: Any) -> bool:
    text = page.get_textpage()
    letters, parts = text.count_chars(), [part for part in page.get_objects() if part.type != raw.FPDF_PAGEOBJ_TEXT]
    if letters <= PROSE_LETTERS:
        return not parts and text.get_text_range().count("\n") >= PROSE_LINES
    areas = ((right - left) * (top - bottom) for left, bottom, right, top in (part.get_bounds() for part in parts))
    page_area = page.get_width() * page.get_height()
    return len(parts) < letters / 10 and sum(area for area in areas if area < 0.9 * page_area) < 0.15 * page_area
