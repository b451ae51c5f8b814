"""One file to one face, in a worker process."""

import hashlib
from dataclasses import replace
from pathlib import Path

from rondelle.base.blobs import Blob
from rondelle.base.errors import RondelleError
from rondelle.symbols import cache
from rondelle.symbols.library.entries import Stock
from rondelle.symbols.model import Imported, Original, Picture, PictureFace, Treatment
from rondelle.symbols.notes import Note
from rondelle.symbols.pictures import rasters, svg_cleaning, svg_credits
from rondelle.symbols.preparing import picture_face
from rondelle.symbols.sources.finding import Found

MOST_NOTES = 6


def read_picture(source: Found | bytes, treatment: Treatment, cache_folder: Path) -> Imported:
    content = source if isinstance(source, bytes) else source.read()
    if not content:
        raise RondelleError("The file is empty.", "Copy or save it again.")
    notes: list[Note] = []
    credit = ""
    if content.startswith(b"%PDF"):
        from rondelle.symbols.pictures import pdf_drawing

        page = source.page if isinstance(source, Found) else 0
        if treatment.cutout != "none":
            whole, (content, credit) = content, pdf_drawing.without_margin_text(content, page)
            notes += [Note("small-print")] if content != whole and not credit else []
        content = pdf_drawing.picture(content, page)
    named_svg = isinstance(source, Found) and source.file.lower().endswith((".svg", ".svgz"))
    is_svg = not rasters.format_of(content[:64]) and (named_svg or svg_cleaning.looks_like_svg(content[:65536]))
    if is_svg:
        content = svg_cleaning.clean(content, lambda name: _neighbour(source, name), notes)
        if treatment.cutout != "none" and not credit:
            content, credit = svg_credits.taken_out(content)

    def compute() -> PictureFace:
        if is_svg:
            return picture_face(Picture(Original(Blob(content), "SVG"), treatment))
        decoded = rasters.decode(content)
        copy, format = rasters.clean_copy(content, decoded)
        return picture_face(Picture(Original(Blob(copy), format), treatment), decoded)

    face = cache.remembered(cache_folder, (hashlib.sha256(content).hexdigest(), treatment), compute)
    return Imported(replace(face, notes=tuple(dict.fromkeys((*notes, *face.notes)))[:MOST_NOTES]), credit)


def read_stock(stock: Stock, cache_folder: Path) -> Imported:
    """What the user asked for their own pictures does not apply to it."""
    face = read_picture(stock.svg, Treatment("none" if stock.key.startswith("{") else "auto"), cache_folder).face
    return Imported(replace(face, recipe=replace(face.recipe, key=stock.key)), stock.credit)


def _neighbour(source: Found | bytes, name: str) -> bytes | None:
    found = source.neighbour(name) if isinstance(source, Found) else None
    return found.read() if found else None
