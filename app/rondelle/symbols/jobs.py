"""What the workers do for this layer. Each imports late, so that only workers load the heavy libraries."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from rondelle.base.errors import RondelleError
from rondelle.base.text import shortened
from rondelle.symbols import Ink
from rondelle.symbols.art import Part
from rondelle.symbols.library.entries import Stock
from rondelle.symbols.model import BackFraming, Form, Imported, Inked, Picture, PictureForm, Recipe, Treatment, Word
from rondelle.symbols.sources.picture_search import PictureFile

if TYPE_CHECKING:
    from PIL.Image import Image

MODULES = ("rondelle.symbols.picture_files",)


def read_picture(source: PictureFile | bytes | Stock, treatment: Treatment, cache_folder: Path) -> Imported:
    from rondelle.symbols import picture_files

    with costing_only_itself():
        if isinstance(source, Stock):
            return picture_files.read_stock(source, cache_folder)
        return picture_files.read_picture(source, treatment, cache_folder)


def page_count(pdf: PictureFile) -> int:
    from rondelle.symbols.pictures.decode import pdf_pages

    with costing_only_itself():
        return pdf_pages.page_count(content) if (content := pdf.read()).startswith(b"%PDF") else 1


def prepare(recipe: Recipe, marked: bool) -> Form:
    from rondelle.symbols import prepare

    with costing_only_itself():
        if isinstance(recipe, Word):
            return prepare.word_form(recipe, marked)
        return prepare.picture_form(recipe, marked=marked)


def ink(parts: tuple[Part, ...], ink: Ink, is_photo: bool, cache_folder: Path) -> Inked:
    from rondelle.base import cache
    from rondelle.symbols.pictures import inks

    with costing_only_itself():
        return cache.get_or_compute(cache_folder, (parts, ink, is_photo), lambda: inks.apply_ink(parts, ink, is_photo))


def preview(picture: Picture) -> "Image":
    from rondelle.symbols import prepare

    return prepare.preview(picture.original)


def kept_part(picture: Picture) -> "Image":
    from rondelle.symbols import prepare

    return prepare.kept_part(picture)


def split(picture: Picture) -> list[Picture]:
    from rondelle.symbols import prepare

    return prepare.split(picture)


def study(form: PictureForm) -> BackFraming:
    from rondelle.symbols.pictures import back_analysis, inks

    with costing_only_itself():
        return back_analysis.analyse(inks.render(form.main_art, 2 * back_analysis.SIDE), form.parts[-1].box)


def undrawable(texts: Sequence[str], font: str) -> list[str]:
    from rondelle.symbols.words import typesetter

    return [text for text in texts if not typesetter.can_draw(text, font)]


@contextmanager
def costing_only_itself() -> Iterator[None]:
    """The log gets the whole trace."""
    try:
        yield
    except RondelleError:
        raise
    except Exception as error:
        raise RondelleError(
            "It could not be prepared ({detail}).", "Save it again as PNG.", detail=shortened(repr(error))
        ) from error
