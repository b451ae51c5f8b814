"""One file to one face, in a worker process."""

import hashlib
from dataclasses import replace
from pathlib import Path

from rondelle.base import cache
from rondelle.base.blobs import Blob
from rondelle.base.errors import RondelleError
from rondelle.symbols.library.entries import Stock
from rondelle.symbols.model import Imported, Original, Picture, PictureForm, Treatment
from rondelle.symbols.notes import Note
from rondelle.symbols.pictures.decode import raster, svg_credits, svg_sanitise
from rondelle.symbols.prepare import picture_form
from rondelle.symbols.sources.picture_search import PictureFile

MOST_NOTES = 6


def read_picture(source: PictureFile | bytes, treatment: Treatment, cache_folder: Path) -> Imported:
    content = source if isinstance(source, bytes) else source.read()
    if not content:
        raise RondelleError("The file is empty.", "Copy or save it again.")
    notes: list[Note] = []
    credit = ""
    if content.startswith(b"%PDF"):
        from rondelle.symbols.pictures.decode import pdf_pages

        page = source.page if isinstance(source, PictureFile) else 0
        if treatment.cutout != "none":
            whole, (content, credit) = content, pdf_pages.remove_margin_text(content, page)
            notes += [Note("small-print")] if content != whole and not credit else []
        content = pdf_pages.page_as_picture(content, page)
    named_svg = isinstance(source, PictureFile) and source.file.lower().endswith((".svg", ".svgz"))
    is_svg = not raster.format_of(content[:64]) and (named_svg or svg_sanitise.looks_like_svg(content[:65536]))
    if is_svg:
        content = svg_sanitise.clean(content, lambda name: _neighbour(source, name), notes)
        if treatment.cutout != "none" and not credit:
            content, credit = svg_credits.remove_credit(content)

    def compute() -> PictureForm:
        if is_svg:
            return picture_form(Picture(Original(Blob(content), "SVG"), treatment))
        decoded = raster.decode(content)
        copy, format = raster.clean_copy(content, decoded)
        return picture_form(Picture(Original(Blob(copy), format), treatment), decoded)

    form = cache.get_or_compute(cache_folder, (hashlib.sha256(content).hexdigest(), treatment), compute)
    return Imported(replace(form, notes=tuple(dict.fromkeys((*notes, *form.notes)))[:MOST_NOTES]), credit)


def read_stock(stock: Stock, cache_folder: Path) -> Imported:
    """What the user asked for their own pictures does not apply to it."""
    form = read_picture(stock.svg, Treatment("none" if stock.key.startswith("{") else "auto"), cache_folder).form
    return Imported(replace(form, recipe=replace(form.recipe, key=stock.key)), stock.credit)


def _neighbour(source: PictureFile | bytes, name: str) -> bytes | None:
    found = source.neighbour(name) if isinstance(source, PictureFile) else None
    return found.read() if found else None
