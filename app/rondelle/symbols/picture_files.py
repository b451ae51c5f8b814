"""Turn one picture file into one form. This runs in a worker process.

A PDF's page first becomes an SVG or pixels, and an SVG is cleaned. What is then made of the picture is cached by its
content, so a renamed or moved file is not prepared again.
"""

import hashlib
from dataclasses import replace
from functools import partial
from pathlib import Path

from rondelle.base import cache
from rondelle.base.blobs import Blob
from rondelle.base.errors import RondelleError
from rondelle.symbols.library.entries import LibraryPicture
from rondelle.symbols.model import Imported, Original, Picture, PictureForm
from rondelle.symbols.notes import Note
from rondelle.symbols.pictures.decode import raster, svg_credits, svg_sanitise
from rondelle.symbols.prepare import picture_form
from rondelle.symbols.sources.picture_search import PictureFile, is_pdf
from rondelle.symbols.treatment import Treatment

MOST_NOTES = 6  # for one form
RASTER_HEAD_BYTES = 64  # enough to tell a raster format by
SVG_HEAD_BYTES = 65536  # within which an SVG must show itself, after any comments


def read_picture(source: PictureFile | bytes, treatment: Treatment, cache_folder: Path, key: str = "") -> Imported:
    """Return the form of a file or of pasted bytes, with any credit line that was taken off the picture.

    A picture from the library comes with its `key`.
    """
    content = source if isinstance(source, bytes) else source.read()
    if not content:
        raise RondelleError("The file is empty.", "Copy or save it again.")
    notes: list[Note] = []
    credit = ""
    removes_credit = treatment.cutout != "none"

    if is_pdf(content):
        page = source.page if isinstance(source, PictureFile) else 0
        content, credit = _read_pdf_page(content, page, removes_credit, notes)

    if _is_svg(source, content):
        content = svg_sanitise.clean(content, partial(_read_linked_file, source), notes)
        if removes_credit and not credit:
            content, credit = svg_credits.remove_credit(content)
        make_form = partial(_svg_form, content, treatment, key)
    else:
        make_form = partial(_raster_form, content, treatment)

    cache_key = (hashlib.sha256(content).hexdigest(), treatment, key)
    form = cache.get_or_compute(cache_folder, cache_key, make_form)
    distinct_notes = tuple(dict.fromkeys([*notes, *form.notes]))
    return Imported(replace(form, notes=distinct_notes[:MOST_NOTES]), credit)


def read_library_picture(picture: LibraryPicture, cache_folder: Path) -> Imported:
    """Return the form of a library picture. The treatment that the user chose for their own does not apply."""
    is_figure = picture.key.startswith("{")  # as in {clock 3:30}; all of a figure is meant to be there
    treatment = Treatment("none" if is_figure else "auto")
    form = read_picture(picture.svg, treatment, cache_folder, picture.key).form
    return Imported(form, picture.credit)


def _read_pdf_page(pdf: bytes, page: int, removes_credit: bool, notes: list[Note]) -> tuple[bytes, str]:
    """Return a page as the content of a picture file, and the credit found in its margin. It may add to `notes`."""
    from rondelle.symbols.pictures.decode import pdf_pages

    pdf = pdf_pages.with_annotations(pdf, page)
    if not removes_credit:
        return pdf_pages.page_as_picture(pdf, page), ""
    trimmed, credit = pdf_pages.remove_margin_text(pdf, page)
    if trimmed != pdf and not credit:
        notes.append(Note("small-print"))
    return pdf_pages.page_as_picture(trimmed, page), credit


def _is_svg(source: PictureFile | bytes, content: bytes) -> bool:
    """Return whether to read the content as SVG. A raster format's signature counts for more than the file's name."""
    if raster.format_of(content[:RASTER_HEAD_BYTES]):
        return False
    if isinstance(source, PictureFile) and source.file.lower().endswith((".svg", ".svgz")):
        return True
    return svg_sanitise.looks_like_svg(content[:SVG_HEAD_BYTES])


def _read_linked_file(source: PictureFile | bytes, name: str) -> bytes | None:
    """Return the content of a file that an SVG links to, if it lies beside the SVG."""
    if not isinstance(source, PictureFile):
        return None
    neighbour = source.neighbour(name)
    return neighbour.read() if neighbour else None


def _svg_form(svg: bytes, treatment: Treatment, key: str) -> PictureForm:
    original = Original(Blob(svg), "SVG")
    return picture_form(Picture(original, treatment, key=key))


def _raster_form(content: bytes, treatment: Treatment) -> PictureForm:
    """Return the form of a raster file. Its recipe holds a copy of the file without the metadata."""
    decoded = raster.decode(content)
    copy, copy_format = raster.clean_copy(content, decoded)
    original = Original(Blob(copy), copy_format)
    return picture_form(Picture(original, treatment), decoded)
