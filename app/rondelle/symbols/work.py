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
from rondelle.symbols.model import Face, Framing, Imported, Inked, Picture, PictureFace, Recipe, Treatment, Word
from rondelle.symbols.sources.finding import Found

if TYPE_CHECKING:
    from PIL.Image import Image

MODULES = ("rondelle.symbols.importing",)


def read_picture(source: Found | bytes | Stock, treatment: Treatment, cache_folder: Path) -> Imported:
    from rondelle.symbols import importing

    with _costing_only_itself():
        if isinstance(source, Stock):
            return importing.read_stock(source, cache_folder)
        return importing.read_picture(source, treatment, cache_folder)


def page_count(pdf: Found) -> int:
    from rondelle.symbols.pictures import pdf_drawing

    with _costing_only_itself():
        return pdf_drawing.page_count(content) if (content := pdf.read()).startswith(b"%PDF") else 1


def prepare(recipe: Recipe, marked: bool) -> Face:
    from rondelle.symbols import preparing

    with _costing_only_itself():
        if isinstance(recipe, Word):
            return preparing.word_face(recipe, marked)
        return preparing.picture_face(recipe, marked=marked)


def ink(parts: tuple[Part, ...], ink: Ink, is_photo: bool, cache_folder: Path) -> Inked:
    from rondelle.symbols import cache
    from rondelle.symbols.pictures import inks

    with _costing_only_itself():
        return cache.remembered(cache_folder, (parts, ink, is_photo), lambda: inks.inked(parts, ink, is_photo))


def preview(picture: Picture) -> "Image":
    from rondelle.symbols import preparing

    return preparing.preview(picture.original)


def kept_part(picture: Picture) -> "Image":
    from rondelle.symbols import preparing

    return preparing.kept_part(picture)


def split(picture: Picture) -> list[Picture]:
    from rondelle.symbols import preparing

    return preparing.split(picture)


def cut_out(picture: Picture, models: Path, threads: int, cache_folder: Path) -> PictureFace:
    from rondelle.symbols import cache, preparing
    from rondelle.symbols.pictures.photos.networks import Networks

    with _costing_only_itself():
        networks = Networks(models, threads)
        return cache.remembered(cache_folder, cut_out_key(picture), lambda: preparing.surveyed_face(picture, networks))


def cut_out_key(picture: Picture) -> tuple:
    return "cut out", picture


def heads(picture: Picture, models: Path) -> list[Picture]:
    """The models are needed only if it has no survey."""
    from rondelle.symbols import preparing
    from rondelle.symbols.pictures.photos.networks import Networks

    with _costing_only_itself():
        return preparing.heads(picture, Networks(models, 1))


def study(face: PictureFace) -> Framing:
    from rondelle.symbols.pictures import inks, studying

    with _costing_only_itself():
        return studying.study(inks.pixels_of(face.main_art, 2 * studying.SIDE), face.parts[-1].box)


def heads_on(face: PictureFace, models: Path) -> tuple[tuple[float, float, float], ...]:
    from rondelle.symbols import preparing
    from rondelle.symbols.pictures import rasters, studying
    from rondelle.symbols.pictures.photos import people
    from rondelle.symbols.pictures.photos.networks import Networks

    with _costing_only_itself():
        photo = rasters.on_white(preparing.preview(face.recipe.original))
        return studying.heads_of(people.find(photo, Networks(models, 1)), face.parts[-1].box)


def undrawable(texts: Sequence[str], font: str) -> list[str]:
    from rondelle.symbols.words import typesetter

    return [text for text in texts if not typesetter.can_draw(text, font)]


@contextmanager
def _costing_only_itself() -> Iterator[None]:
    """The log gets the whole trace."""
    try:
        yield
    except RondelleError:
        raise
    except Exception as error:
        raise RondelleError(
            "It could not be prepared ({detail}).", "Save it again as PNG.", detail=shortened(repr(error))
        ) from error
