"""The functions that the photo service sends to its workers.

Each has its imports inside it, so that the parent process can name it without loading the heavy libraries.
"""

from pathlib import Path

from rondelle.base import cache
from rondelle.symbols.model import Circle, Picture, PictureForm
from rondelle.symbols.photos.models.roles import Runtime

MODULES = ("rondelle.symbols.photos.analyse",)  # a worker imports these before its time starts to count


def cut_out(picture: Picture, runtime: Runtime, cache_folder: Path) -> PictureForm:
    """Return the form of the analysed photo, and keep it in the cache."""
    from rondelle.symbols.photos import analyse

    return cache.get_or_compute(cache_folder, cut_out_key(picture), lambda: analyse.analysed_form(picture, runtime))


def cut_out_key(picture: Picture) -> tuple:
    """Return the key under which `cut_out` keeps its result."""
    return "cut out", picture


def heads(picture: Picture, runtime: Runtime) -> list[Picture]:
    """Return a recipe for each person in the front of a photo."""
    from rondelle.symbols.photos import analyse

    return analyse.heads(picture, runtime)


def heads_on(form: PictureForm, runtime: Runtime) -> tuple[Circle, ...]:
    """Return circles around the heads in a photo that is used whole."""
    from rondelle.symbols.photos import analyse

    return analyse.heads_on(form, runtime)
