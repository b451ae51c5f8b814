"""One file to one face, in a worker process."""

import hashlib
from dataclasses import replace
from pathlib import Path

from rondelle.base.blobs import Blob
from rondelle.base.errors import RondelleError
from rondelle.symbols import cache
from rondelle.symbols.model import Original, Picture, PictureFace, Treatment
from rondelle.symbols.notes import Note
from rondelle.symbols.pictures import rasters, svg_cleaning
from rondelle.symbols.preparing import picture_face
from rondelle.symbols.sources.finding import Found


def read_picture(source: Found | bytes, treatment: Treatment, cache_folder: Path) -> PictureFace:
    content = source if isinstance(source, bytes) else source.read()
    if not content:
        raise RondelleError("The file is empty.", "Copy or save it again.")
    notes: list[Note] = []
    named_svg = isinstance(source, Found) and source.file.lower().endswith((".svg", ".svgz"))
    is_svg = not rasters.format_of(content[:64]) and (named_svg or svg_cleaning.looks_like_svg(content[:65536]))
    if is_svg:
        content = svg_cleaning.clean(content, lambda name: _neighbour(source, name), notes)

    def compute() -> PictureFace:
        if is_svg:
            return picture_face(Picture(Original(Blob(content), "SVG"), treatment))
        decoded = rasters.decode(content)
        copy, format = rasters.clean_copy(content, decoded)
        return picture_face(Picture(Original(Blob(copy), format), treatment), decoded)

    face = cache.remembered(cache_folder, (hashlib.sha256(content).hexdigest(), treatment), compute)
    return replace(face, notes=tuple(dict.fromkeys(notes)))


def _neighbour(source: Found | bytes, name: str) -> bytes | None:
    found = source.neighbour(name) if isinstance(source, Found) else None
    return found.read() if found else None
