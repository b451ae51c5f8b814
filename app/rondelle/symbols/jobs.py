"""The functions that the importer sends to the workers.

Each has its imports inside it, so that the parent process can name it without loading the heavy libraries.
"""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from rondelle.base import cache
from rondelle.base.blobs import Blob
from rondelle.symbols import Ink
from rondelle.symbols.art import Part
from rondelle.symbols.library.entries import LibraryPicture
from rondelle.symbols.model import BackFraming, Form, Imported, Inked, Original, Picture, PictureForm, Recipe, Word
from rondelle.symbols.sources.picture_search import PictureFile
from rondelle.symbols.treatment import Treatment

if TYPE_CHECKING:
    from PIL.Image import Image

MODULES = ("rondelle.symbols.picture_files",)  # a worker imports these before its time starts to count


def rehearse() -> None:
    """Prepare a photo for nothing, so that the first real ones need not wait for what is loaded on first use."""
    from PIL import Image

    from rondelle.symbols import prepare
    from rondelle.symbols.pictures import sketches
    from rondelle.symbols.pictures.decode import raster

    photo = raster.encode(Image.linear_gradient("L"), "JPEG")
    sketches.sketch_of(photo)
    prepare.picture_form(Picture(Original(Blob(photo), "JPEG"), Treatment("subject")))
    cache.code_digest()


def read_picture(source: PictureFile | bytes | LibraryPicture, treatment: Treatment, cache_folder: Path) -> Imported:
    """Return the form of a user's picture, or of one from the library."""
    from rondelle.symbols import picture_files

    if isinstance(source, LibraryPicture):
        return picture_files.read_library_picture(source, cache_folder)
    return picture_files.read_picture(source, treatment, cache_folder)


def sketch(file: PictureFile) -> "Image | None":
    """Return what a photo's tile shows until it has been read, if that can be had quickly."""
    from rondelle.symbols.pictures import sketches

    return sketches.sketch_of(file.read())


def count_pages(pdf: PictureFile) -> int:
    """Return the number of pages in a PDF."""
    from rondelle.symbols.pictures.decode import pdf_pages

    return pdf_pages.page_count(pdf.read())


def prepare_form(recipe: Recipe, marked: bool) -> Form:
    """Return the form that a recipe gives. If it is `marked`, it shows which way is up."""
    from rondelle.symbols import prepare

    if isinstance(recipe, Word):
        return prepare.word_form(recipe, marked)
    return prepare.picture_form(recipe, marked=marked)


def apply_ink(parts: tuple[Part, ...], ink: Ink, is_photo: bool, cache_folder: Path) -> Inked:
    """Return a form's parts redrawn for another ink, and keep them in the cache."""
    from rondelle.symbols.pictures import inks

    key = (parts, ink, is_photo)
    return cache.get_or_compute(cache_folder, key, lambda: inks.apply_ink(parts, ink, is_photo))


def preview(picture: Picture) -> "Image":
    """Return the picture as it is before its treatment."""
    from rondelle.symbols import prepare

    return prepare.preview(picture.original)


def kept_part(picture: Picture) -> "Image":
    """Return the opacity that the picture's treatment gives each pixel of its preview."""
    from rondelle.symbols import prepare

    return prepare.kept_part(picture)


def split(picture: Picture) -> list[Picture]:
    """Return a recipe for each separate drawing in the picture."""
    from rondelle.symbols import prepare

    return prepare.split(picture)


def analyse_back(form: PictureForm) -> BackFraming:
    """Return what decides how a picture is placed on the backs of the cards."""
    from rondelle.symbols.pictures import back_analysis, inks

    image = inks.render(form.main_art, 2 * back_analysis.SIDE)
    return back_analysis.analyse(image, form.parts[-1].box)


def find_undrawable(texts: Sequence[str], font: str) -> list[str]:
    """Return those of the texts that neither this font nor any other can draw."""
    from rondelle.symbols.words import typesetter

    return [text for text in texts if not typesetter.can_draw(text, font)]
